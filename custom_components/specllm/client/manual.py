"""Relays the engine's manual, since a browser may not reach the engine as Home Assistant does.

An app has an internal host name, a container may have one too, and the user may be away from home.
A link cannot carry Home Assistant's token, so each engine's pages are under a key that cannot be
guessed. The engine's own token is never sent.
"""

import re
import secrets
from http import HTTPStatus

import aiohttp
from aiohttp import web
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.http import KEY_HASS, HomeAssistantView
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN
from .api import ANSWER_SECONDS

_ROOT = f"/api/{DOMAIN}/manual"
_KEYS: HassKey[dict[str, str]] = HassKey(f"{DOMAIN}_manual")  # By the engine's address.
_PAGE = re.compile(r"(\w[\w.-]*/)*(\w[\w.-]*)?", re.ASCII)
# The pages come from Home Assistant's own origin, where no script of another server's may run.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "sandbox allow-same-origin allow-popups allow-popups-to-escape-sandbox"
    ),
    "X-Content-Type-Options": "nosniff",
}
_TYPES = ("text/html", "text/css", "text/plain", "image/png", "image/svg+xml")


@callback
def async_manual_url(hass: HomeAssistant, engine_url: str) -> str:
    """Give the path, at Home Assistant, of the integration's page in an engine's manual."""
    if _KEYS not in hass.data:
        hass.http.register_view(ManualView)
    key = hass.data.setdefault(_KEYS, {}).setdefault(engine_url, secrets.token_urlsafe(16))
    return f"{_ROOT}/{key}/home-assistant"


class ManualView(HomeAssistantView):
    """Gives what an engine has under /manual/, and nothing else."""

    url = _ROOT + "/{key}/{page:.*}"
    name = f"api:{DOMAIN}:manual"
    requires_auth = False

    async def get(self, request: web.Request, key: str, page: str) -> web.Response:
        """Fetch a page, a stylesheet or an image."""
        hass = request.app[KEY_HASS]
        engine = {known: url for url, known in hass.data[_KEYS].items()}.get(key)
        if engine is None or not _PAGE.fullmatch(page):
            raise web.HTTPNotFound(text="This link has expired. Open it again from the dialog.")
        try:
            async with async_get_clientsession(hass).get(
                f"{engine}/manual/{page}",
                timeout=aiohttp.ClientTimeout(total=ANSWER_SECONDS),
                allow_redirects=False,
            ) as response:
                kind = response.content_type
                if response.status != HTTPStatus.OK or kind not in _TYPES:
                    raise web.HTTPNotFound(text="This engine's manual has no such page.")
                body = await response.read()
        except (aiohttp.ClientError, TimeoutError) as err:
            raise web.HTTPBadGateway(
                text="The engine has the manual, and does not answer."
            ) from err
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=_HEADERS)
