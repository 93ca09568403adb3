"""Runs Home Assistant, under its own Python, without letting it leave this machine."""

import ipaddress
import sys
from typing import Any

from aiohttp import ThreadedResolver
from homeassistant.__main__ import main
from homeassistant.helpers import aiohttp_client


class PlainResolver(ThreadedResolver):
    """Stands in for Home Assistant's resolver, which starts multicast DNS."""

    async def real_close(self) -> None:
        await self.close()


def refuse_other_hosts(event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook: any host but this one is unreachable, as with the cable out."""
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    try:
        local = host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        local = False
    if not local:
        raise OSError(f"This Home Assistant stays on loopback, so it cannot reach {host}")


if __name__ == "__main__":
    aiohttp_client._async_make_resolver = lambda hass: PlainResolver()  # type: ignore[assignment,return-value]
    sys.addaudithook(refuse_other_hosts)
    sys.exit(main())
