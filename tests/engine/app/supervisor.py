"""A loopback stand-in for Supervisor: the API that an app may call, and ingress."""

import asyncio
import threading
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import voluptuous as vol
import yaml
from aiohttp import web

ROOT = Path(__file__).parents[3]
MANIFEST = yaml.safe_load((ROOT / "addon/config.yaml").read_text())
ADDRESS = "127.0.0.2"  # Apart from the clients' address, as the real one is.
TOKEN = "token-from-supervisor"
INGRESS_PATH = "/api/hassio_ingress/a-session"

_DISCOVERY = vol.Schema({"service": vol.In(MANIFEST["discovery"]), "config": dict}, required=True)
_OPTIONS = vol.Schema({"watchdog": bool, "ingress_panel": bool})


class StandIn:
    def __init__(self):
        self.url = None
        self.app_url = None  # Where ingress sends requests.
        self.not_ready_for = 0  # Calls to refuse, as Supervisor does while it starts.
        self.calls = []
        self.discoveries = []
        self.options = {"watchdog": False, "ingress_panel": False}

    @property
    def environment(self):
        return {"SUPERVISOR_TOKEN": TOKEN, "SPECLLM_SUPERVISOR_URL": self.url}

    async def api(self, request):
        self.calls.append(request.path)
        if len(self.calls) <= self.not_ready_for:
            return _error("System is not ready with state: setup")
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            raise web.HTTPUnauthorized
        try:
            match request.method, request.path:
                case "GET", "/addons/self/info":
                    data = {"hostname": "local-specllm", **self.options}
                case "POST", "/addons/self/options":
                    self.options |= _OPTIONS(await request.json())
                    data = {}
                case "POST", "/discovery":
                    self.discoveries.append(_DISCOVERY(await request.json())["config"])
                    data = {"uuid": "0" * 32}
                case _:
                    raise web.HTTPForbidden
        except vol.Invalid as error:
            return _error(str(error))
        return web.json_response({"result": "ok", "data": data})

    async def ingress(self, request):
        headers = {key: value for key, value in request.headers.items() if key != "Content-Length"}
        async with (
            aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(local_addr=(ADDRESS, 0))
            ) as client,
            client.request(
                request.method,
                f"{self.app_url}/{request.match_info['path']}",
                headers=headers | {"X-Ingress-Path": INGRESS_PATH},
                data=await request.read(),
            ) as answer,
        ):
            kept = {key: value for key, value in answer.headers.items() if "Content-" in key}
            response = web.StreamResponse(status=answer.status, headers=kept)
            await response.prepare(request)
            async for chunk in answer.content.iter_any():
                await response.write(chunk)
        return response


def _error(message):
    return web.json_response({"result": "error", "message": message}, status=400)


@contextmanager
def standing_in():
    stand_in, app = StandIn(), web.Application()
    app.router.add_route("*", INGRESS_PATH + "/{path:.*}", stand_in.ingress)
    app.router.add_route("*", "/{path:.*}", stand_in.api)
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    def run(coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result()

    async def listen():
        await runner.setup()
        await web.TCPSite(runner, ADDRESS, 0).start()

    try:
        run(listen())
        stand_in.url = f"http://{ADDRESS}:{runner.addresses[0][1]}"
        yield stand_in
    finally:
        run(runner.cleanup())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
