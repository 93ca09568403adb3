"""Benchmark runs inside the live engine."""

import asyncio

from aiohttp import web

from specllm.bench.experiment import parse_experiment
from specllm.bench.job import BenchJob
from specllm.bench.report import render_html
from specllm.bench.store import SUMMARY_FIELDS, Record, RunStore
from specllm.errors import RequestError
from specllm.runtime.engine import Engine
from specllm.server.http.body import read_body


def add_routes(app: web.Application, engine: Engine) -> None:
    runs = _Runs(engine)
    app.router.add_post("/api/bench", runs.start)
    app.router.add_get("/api/bench", runs.index)
    app.router.add_get("/api/bench/{id}", runs.show)
    app.router.add_post("/api/bench/{id}/cancel", runs.cancel)
    app.router.add_get("/api/bench/{id}/report", runs.report)
    app.on_shutdown.append(runs.stop)


class _Runs:
    """The stored runs, and the latest one, which stays in memory in case the disk is full."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._store = RunStore(engine.settings.data_dir)
        self._job: BenchJob | None = None
        self._finishing: asyncio.Task[Record] | None = None

    async def start(self, request: web.Request) -> web.Response:
        experiment = parse_experiment(await read_body(request, "BenchRequest"))
        if self._job and self._job.record["state"] == "running":
            raise RequestError("A benchmark is already running.", code="conflict")
        self._job = job = BenchJob(self._engine, experiment)
        self._finishing = asyncio.create_task(asyncio.to_thread(job.finish, self._store))
        return web.json_response({"id": job.record["id"], "state": "running"}, status=202)

    async def index(self, request: web.Request) -> web.Response:
        stored = await asyncio.to_thread(self._store.runs)
        latest = [self._job.snapshot()] if self._job else []
        runs = {run["id"]: {key: run[key] for key in SUMMARY_FIELDS} for run in stored + latest}
        newest_first = sorted(runs.values(), key=lambda run: run["time"], reverse=True)
        return web.json_response({"runs": newest_first})

    async def show(self, request: web.Request) -> web.Response:
        return web.json_response(await self._find(request))

    async def cancel(self, request: web.Request) -> web.Response:
        if (await self._find(request))["state"] == "running":
            await self.stop(request.app)
        return await self.show(request)

    async def report(self, request: web.Request) -> web.Response:
        record = await self._find(request)
        if record["state"] != "done":
            message = "Only a run that has finished measuring has a report."
            raise RequestError(message, code="conflict")
        page = await asyncio.to_thread(render_html, record)
        return web.Response(text=page, content_type="text/html")

    async def stop(self, app: web.Application) -> None:
        if self._job and self._finishing:
            self._job.handle.cancel()
            await asyncio.shield(self._finishing)

    async def _find(self, request: web.Request) -> Record:
        run_id = request.match_info["id"]
        if self._job and self._job.record["id"] == run_id:
            return self._job.snapshot()
        if record := await asyncio.to_thread(self._store.get, run_id):
            return record
        raise RequestError("There is no benchmark run with that ID.", code="not_found")
