"""A scriptable stand-in for the engine: a real HTTP server on loopback that follows docs/api.md."""

import asyncio
import json
from collections import deque

from aiohttp import web

from tests.integration.scripted import Call, objections, rated

TOKEN = "s3cret-token"
SMALL, LARGE, HUGE = "maker/small", "maker/large", "maker/huge"
HANG_UP, CUT_OFF = object(), object()
FIGURES = {
    "id": "chatcmpl-1",
    "model": SMALL,
    "finish_reason": "stop",
    "mode": "speculative",
    "prompt_tokens": 200,
    "cached_tokens": 150,
    "output_tokens": 12,
    "ttft_ms": 180.0,
    "total_ms": 640.0,
    "draft_ms": 60.0,
    "verify_ms": 390.0,
    "tokens_per_second": 26.126,
    "acceptance_rate": 0.75,
    "accepted_length": 2.4,
    "speedup": 1.8,
}


def error(status, message, code=None):
    body = {"error": {"message": message, "type": "error", "param": None, "code": code}}
    return web.json_response(body, status=status)


def _listing(model, gigabytes, status):
    return {
        "id": model,
        "name": model.removeprefix("maker/").title(),
        "download_mb": gigabytes * 2048,
        "memory_mb": gigabytes * 1024,
        "fits": model != HUGE,
        "command_seconds": gigabytes * 1.25,
        "weak_at_control": model == SMALL,
        "on_disk": model in status["models"],
        "default": model == status["model"],
    }


class StandIn:
    """Script it with `reply`, `update` and `answers`; read what it was sent with `sent`."""

    def __init__(self, engine_id="engine-one"):
        self.token = TOKEN
        self.port = 0
        self.log = []  # (method, path, body)
        self.answers = {}  # path -> function that gives a response, in place of the usual one
        self.replies = deque()
        self.responder = None  # A function from a request to a reply, in place of `replies`.
        self.impossible = []  # Why scripted replies could not have come from the real engine.
        self.thawed = asyncio.Event()  # Cleared, it answers nothing, like a stopped process.
        self.thawed.set()
        self.figures = dict(FIGURES)
        self.finishes_loads = True
        self.run = {"id": "run-1", "state": "done", "verdict": "1.8x as fast.", "error": None}
        self.settings = {
            "mode": "auto",
            "memory_reserve": None,
            "give_way_to": [],
            "lookup_learning": True,
            "idle_training": False,
            "train_on_requests": False,
        }
        self.status = {
            "api_version": 1,
            "version": "0.1.0",
            "engine_id": engine_id,
            "state": "ready",
            "error": None,
            "error_code": None,
            "model": SMALL,
            "models": [SMALL],
            "context": 8192,
            "slow_path": None,
            "logprobs": True,
            "draft_loaded": True,
            "mode": "speculative",
            "reason": "faster",
            "reason_text": "Speculation is 1.8x as fast.",
            "memory_pressure": False,
            "queue_length": 0,
            "memory": {"free_mb": 3100, "engine_mb": 2300, "peak_mb": 2400},
            "totals": {"requests": 3, "prompt_tokens": 900, "output_tokens": 40},
            "last_reply": None,
            "jobs": [],
            "settings": self.settings,
        }
        self._listeners = set()
        self._runner = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def start(self):
        """Listen; after a stop, on the same port as before."""
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, handler_cancellation=True, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]

    async def stop(self):
        """Die, cutting every connection."""
        if runner := self._runner:
            self._runner = None
            for connection in runner.server.connections:
                if connection.transport:
                    connection.transport.abort()
            await runner.cleanup()

    def reply(self, *pieces):
        """Queue a reply of text, calls, events to wait for, errors, HANG_UP or CUT_OFF."""
        self.replies.append(pieces)

    def update(self, **status):
        self.status.update(status)
        self.push("status", self.status)

    def push(self, name, data):
        for queue in self._listeners:
            queue.put_nowait(f"event: {name}\ndata: {json.dumps(data)}\n\n")

    def job(self, model, stage, progress=None, error=None):
        job = {"kind": "load", "model": model, "stage": stage, "progress": progress}
        self.update(jobs=[job | {"error": error, "error_code": None}])

    def sent(self, path, method=None):
        """The bodies of the requests to a route, oldest first."""
        return [body for verb, to, body in self.log if to == path and method in (None, verb)]

    async def _handle(self, request):
        path, body = request.path, await request.json() if request.can_read_body else None
        self.log.append((request.method, path, body or dict(request.query) or body))
        await self.thawed.wait()
        if path in self.answers:
            return self.answers[path]()
        if self.token and request.headers.get("Authorization") != f"Bearer {self.token}":
            return error(401, "The token is wrong.", "invalid_api_key")
        if path == "/api/events":
            return await self._events(request)
        if path == "/v1/chat/completions":
            return await self._chat(request, body)
        if path == "/api/models/load":
            return self._load(body)
        if request.method == "PATCH":
            self.settings.update(body)
            self.update()
        if path == "/api/models/unload":
            self.update(models=[each for each in self.status["models"] if each != body["model"]])
        sizes = {HUGE: 8, LARGE: 2, SMALL: 1}
        models = [_listing(model, size, self.status) for model, size in sizes.items()]
        answers = {
            "/health": {},
            "/api/status": self.status,
            "/api/settings": self.settings,
            "/api/requests": {"requests": [self.figures]},
            "/api/prefixes": {"name": "", "tokens": 100, "cached_tokens": 0},
            "/api/models": {"recommended": LARGE, "models": models},
            "/api/bench": {"id": "run-1", "state": "running"},
            "/api/bench/run-1": self.run,
        } | {f"/api/{route}": {} for route in ("lookup", "apps", "models/pin", "models/unload")}
        return web.json_response(answers[path]) if path in answers else error(404, "No such route.")

    def _load(self, body):
        model = body["model"]
        if model == HUGE:
            return error(409, "It needs 8,192 MB, and 3,100 MB are free.", "does_not_fit")
        self.job(model, "downloading", 0.0)
        response = web.json_response(self.status["jobs"][0], status=202)
        if self.finishes_loads:
            default = model if body["default"] else self.status["model"]
            models = sorted({*self.status["models"], model})
            self.status.update(state="ready", model=default, models=models)
            self.job(model, "done", 1.0)
        return response

    async def _stream(self, request):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        return response

    async def _events(self, request):
        queue = asyncio.Queue()
        queue.put_nowait(f": hello\n\nevent: status\ndata: {json.dumps(self.status)}\n\n")
        self._listeners.add(queue)
        try:
            response = await self._stream(request)
            while True:
                await response.write((await queue.get()).encode())
        finally:
            self._listeners.discard(queue)

    async def _chat(self, request, body):
        if self.status["state"] != "ready":
            return error(503, "The model is loading.", "not_ready")
        response, calls = await self._stream(request), 0

        async def send(data):
            await response.write(f"data: {json.dumps(data)}\n\n".encode())

        def chunk(delta, finish=None):
            return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}

        await send(chunk({"role": "assistant"}))
        queued = self.replies.popleft() if self.replies else ["Hello."]
        pieces = self.responder(body) if self.responder else queued
        self.impossible += objections(body, pieces)
        finish = None
        for piece in pieces:
            if piece is HANG_UP:
                return response
            if isinstance(piece, Exception):
                await send({"error": {"message": str(piece), "code": None}})
                return response
            if isinstance(piece, asyncio.Event):
                await piece.wait()
                continue
            if piece is CUT_OFF:
                finish = "length"
                break
            if isinstance(piece, Call):
                function = {"name": piece.name, "arguments": json.dumps(piece.arguments)}
                entry = {"index": calls, "id": f"call_{len(self.log)}_{calls}", "type": "function"}
                data = chunk({"tool_calls": [entry | {"function": function}]})
            else:
                data = chunk({"content": str(piece)})
            if body.get("logprobs"):
                data["choices"][0]["logprobs"] = {"content": rated(piece, follows=bool(calls))}
            calls += isinstance(piece, Call)
            await send(data)
        finish = finish or ("tool_calls" if calls else self.figures["finish_reason"])
        await send(chunk({}, finish) | {"specllm": self.figures})
        await response.write(b"data: [DONE]\n\n")
        self.status["last_reply"] = self.figures
        self.push("reply", self.figures)
        return response
