"""Announces the engine on the local network, so that Home Assistant finds it."""

import asyncio
import ipaddress
import logging
import socket
from collections.abc import Mapping, Sequence
from typing import Any

import psutil
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

_LOGGER = logging.getLogger(__name__)

SERVICE_TYPE = "_specllm._tcp.local."
# Addresses on these are of no use to another machine.
_CONTAINER_BRIDGES = ("docker", "br-", "veth", "hassio", "virbr", "podman", "cni")


def reachable_addresses(bound: Sequence[str]) -> list[str]:
    """The addresses at which other machines reach sockets bound to `bound`."""
    own = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family in (socket.AF_INET, socket.AF_INET6)
        and not name.startswith(_CONTAINER_BRIDGES)
    ]
    found = []
    for address in map(ipaddress.ip_address, bound):
        wildcard = address.is_unspecified
        found += [a for a in own if a.version == address.version] if wildcard else [address]
    return [str(a) for a in found if not a.is_loopback and not a.is_link_local]


async def announce(bound: Sequence[str], port: int, status: Mapping[str, Any]) -> None:
    """Answer mDNS queries until cancelled. A failure only costs the automatic discovery."""
    addresses = reachable_addresses(bound)
    if not addresses:
        return
    engine_id = status["engine_id"]
    service = AsyncServiceInfo(
        SERVICE_TYPE,
        f"SpecLLM {engine_id[:8]}.{SERVICE_TYPE}",
        port=port,
        server=f"specllm-{engine_id}.local.",
        parsed_addresses=addresses,
        properties={
            "id": engine_id,
            "version": status["version"],
            "api_version": str(status["api_version"]),
        },
    )
    try:
        async with AsyncZeroconf(interfaces=addresses) as responder:
            await responder.async_register_service(service, allow_name_change=True)
            await asyncio.Future()
    except (OSError, RuntimeError, ZeroconfError) as error:
        _LOGGER.warning("Cannot announce the engine (%r). Add it by its address.", error)
