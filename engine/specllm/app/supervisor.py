"""What the app tells Supervisor. Every call is open to an app with the default role."""

import asyncio
import logging
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import aiohttp
from yarl import URL

from specllm.errors import SpecLLMError, StorageError
from specllm.server.run import Listening
from specllm.storage import write_json

_LOGGER = logging.getLogger(__name__)

_URL = "http://supervisor"
_INGRESS_PEER = "172.30.32.2"
_FIRST_START_FILE = "app.json"
_FORMAT_VERSION = 1
_LONGEST_WAIT = 300


class _CallError(SpecLLMError):
    """Supervisor could not be reached, or said no."""


@dataclass(frozen=True)
class Supervisor:
    url: str
    ingress_peer: str | None
    token: str = field(repr=False)

    @classmethod
    def from_environment(cls) -> Self | None:
        """None outside Supervisor. SPECLLM_SUPERVISOR_URL names a stand-in, for ingress too."""
        token = os.environ.get("SUPERVISOR_TOKEN")
        if not token:
            return None
        if stand_in := os.environ.get("SPECLLM_SUPERVISOR_URL"):
            return cls(stand_in.rstrip("/"), URL(stand_in).host, token)
        return cls(_URL, _INGRESS_PEER, token)

    async def register(self, server: Listening) -> None:
        """Keep trying: at boot, Supervisor may not be ready yet. The engine serves meanwhile."""
        wait = 1
        while True:
            try:
                await self._announce(server)
                await self._set_up_once(server.engine.settings.data_dir / _FIRST_START_FILE)
            except _CallError as error:
                _LOGGER.warning("%s Trying again in %d s.", error, wait)
                await asyncio.sleep(wait)
                wait = min(2 * wait, _LONGEST_WAIT)
            else:
                _LOGGER.info("Home Assistant can now discover the engine.")
                return

    async def _announce(self, server: Listening) -> None:
        info = await self._call("GET", "/addons/self/info")
        config = {"host": info["hostname"], "port": server.port, "token": server.token}
        await self._call("POST", "/discovery", {"service": "specllm", "config": config})

    async def _set_up_once(self, marker: Path) -> None:
        """Only at the first start, so that what the user switches off stays off."""
        if await asyncio.to_thread(marker.exists):
            return
        await self._call("POST", "/addons/self/options", {"watchdog": True, "ingress_panel": True})
        try:
            await asyncio.to_thread(write_json, marker, _FORMAT_VERSION, {"set_up": True})
        except StorageError as error:
            _LOGGER.warning("%s", error)

    async def _call(self, method: str, path: str, body: object = None) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {self.token}"}
        timeout = aiohttp.ClientTimeout(total=30)
        try:
            async with aiohttp.request(
                method, self.url + path, json=body, headers=headers, timeout=timeout
            ) as response:
                # Refusals for want of access are plain text.
                answer = await response.json() if response.content_type.endswith("json") else {}
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            raise _CallError(
                f"Supervisor did not answer {path}: {type(error).__name__}."
            ) from error
        if answer.get("result") != "ok":
            cause = answer.get("message") or f"status {response.status}"
            raise _CallError(f"Supervisor refused {path}: {cause}.")
        return dict(answer.get("data") or {})
