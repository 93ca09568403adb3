"""Serves the page's files, and keeps it in the sidebar while any engine is loaded."""

import asyncio
from hashlib import sha256
from pathlib import Path

from homeassistant.components import frontend, panel_custom
from homeassistant.components.http import StaticPathConfig
from homeassistant.core import HomeAssistant, callback
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN
from ..coordinator import SpecLLMConfigEntry

PATH = f"{DOMAIN}-corrections"
_FOLDER = Path(__file__).parent / "static"
# Home Assistant translates no custom panel's title, so it goes by the home's language.
_TITLES = {"en": "Voice corrections", "ja": "音声の訂正"}


class _Sidebar:
    """Engines are set up side by side, and a route can be neither added twice nor removed."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass, self._lock = hass, asyncio.Lock()
        self._entry_ids: set[str] = set()
        self._url = ""

    async def async_add(self, entry_id: str) -> None:
        async with self._lock:
            self._url = self._url or await self._async_serve()
            if not self._entry_ids:
                await panel_custom.async_register_panel(
                    self._hass,
                    frontend_url_path=PATH,
                    webcomponent_name="specllm-review",
                    sidebar_title=_TITLES.get(self._hass.config.language, _TITLES["en"]),
                    sidebar_icon="mdi:comment-edit-outline",
                    module_url=f"{self._url}/panel.js",
                    require_admin=True,
                )
            self._entry_ids.add(entry_id)

    @callback
    def async_remove(self, entry_id: str) -> None:
        self._entry_ids.discard(entry_id)
        if not self._entry_ids:
            frontend.async_remove_panel(self._hass, PATH)

    async def _async_serve(self) -> str:
        """The address changes with the files, so that no cache mixes two releases' modules."""
        url = f"/{DOMAIN}_static/{await self._hass.async_add_executor_job(_digest)}"
        await self._hass.http.async_register_static_paths([StaticPathConfig(url, str(_FOLDER))])
        return url


_SIDEBAR: HassKey[_Sidebar] = HassKey(f"{DOMAIN}_sidebar")


async def async_show_panel(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    """A Home Assistant with no frontend has nowhere to show it."""
    if frontend.DOMAIN in hass.config.components:
        sidebar = hass.data.setdefault(_SIDEBAR, _Sidebar(hass))
        await sidebar.async_add(entry.entry_id)
        entry.async_on_unload(lambda: sidebar.async_remove(entry.entry_id))


def _digest() -> str:
    files = sorted(_FOLDER.glob("*.js"))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]
