"""Serves the manual. A request picks a file by its name in the contents, never by a path."""

import asyncio
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from specllm.server.manual.contents import contents, documents_folder
from specllm.server.manual.render import render_missing, render_page

_HERE = Path(__file__).parent
_ASSETS = (_HERE / "manual.css", _HERE.parent / "panel/theme.css", _HERE.parent / "panel/icon.svg")
# The integration relays the manual alone, so there a link to the panel would lead nowhere.
_RELAY_AGENT = "HomeAssistant/"


def _missing(name: str, root: str) -> web.Response:
    page = render_missing(name, contents(documents_folder()), root)
    return web.Response(status=404, text=page, content_type="text/html")


@web.middleware
async def answer_mistyped(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Give a page, and not JSON, to a browser at an address that is neither ours nor the API's."""
    is_unknown = isinstance(request.match_info.http_exception, web.HTTPNotFound)
    is_browser = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    if not (is_unknown and is_browser) or request.path.startswith(("/api/", "/v1/")):
        return await handler(request)
    depth = request.rel_url.raw_path.count("/") - 1
    return await asyncio.to_thread(_missing, request.rel_url.name, "../" * depth + "manual/")


def add_routes(app: web.Application) -> None:
    files = contents(documents_folder()) | {path.name: path for path in _ASSETS}

    async def manual(request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"].removesuffix(".md")
        if (path := files.get(name)) is None:
            depth = request.rel_url.raw_path.partition("/manual/")[2].count("/")
            return await asyncio.to_thread(_missing, name, "../" * depth or "./")
        headers = {"Cache-Control": "no-cache"}
        if path.suffix not in (".md", ""):
            return web.FileResponse(path, headers=headers)
        has_panel = not request.headers.get("User-Agent", "").startswith(_RELAY_AGENT)
        page = await asyncio.to_thread(render_page, path, files, has_panel)
        return web.Response(text=page, content_type="text/html", headers=headers)

    async def add_slash(request: web.Request) -> web.StreamResponse:
        return web.Response(status=302, headers={"Location": "manual/"})

    app.router.add_get("/manual", add_slash, name="manual_without_slash")
    app.router.add_get("/manual/{name:.*}", manual, name="manual")
