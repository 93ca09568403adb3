"""A scriptable stand-in for the engine: a real HTTP server on loopback that follows docs/api.md."""

import asyncio
import json
from collections import deque

from aiohttp import web

from tests.integration.readings import as_json, order, read
from tests.integration.scripted import Call, objections

TOKEN = "s3cret-token"
SMALL, LARGE, HUGE = "maker/small", "maker/large", "maker/huge"
UPSTREAM, UPSTREAM_TOKEN, REMOTE = "http://gaming-pc.test:11434/v1", "upstream-s3cret", "big:32b"
READER = {"state": "ready", "progress": 1.0, "error": None, "base_model": "maker/encoder"}
HANG_UP, CUT_OFF = object(), object()
FIGURES = {
    "id": "chatcmpl-1",
    "model": SMALL,
    "priority": "normal",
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
    "drafted": 8,
    "accepted": 6,
    "served_by": "local",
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
        "fits_beside": model != HUGE,
        "has_language": True,
        "score": None,
        "measured": True,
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
        self.readings = {}  # By the sentence. Any other is small talk.
        self.alike = {}  # For a sentence, the name of the script that means the same.
        self.home = None
        self.impossible = []  # Why scripted replies could not have come from the real engine.
        self.thawed = asyncio.Event()  # Cleared, it answers nothing, like a stopped process.
        self.thawed.set()
        self.figures = dict(FIGURES)
        self.history = []  # The figures of its replies.
        self.upstream_token = None
        self.finishes_loads = True
        self.recommended = LARGE
        self.run = {"id": "run-1", "state": "done", "verdict": "1.8x as fast.", "error": None}
        self.settings = {
            "mode": "auto",
            "memory_reserve": None,
            "give_way_to": [],
            "lookup_learning": True,
            "idle_training": False,
            "train_on_requests": False,
            "upstream": None,
            "upstream_model": None,
            "upstream_use": "all",
        }
        self.status = {
            "api_version": 1,
            "version": "0.1.0",
            "engine_id": engine_id,
            "state": "ready",
            "error": None,
            "error_code": None,
            "model_wanted": True,
            "reader": READER,
            "model": SMALL,
            "models": [SMALL],
            "failed_models": [],
            "upstream": None,
            "context": 8192,
            "slow_path": None,
            "logprobs": True,
            "draft_loaded": True,
            "mode": "speculative",
            "reason": "faster",
            "reason_text": "Speculation is 1.8x as fast.",
            "memory_pressure": False,
            "queue_length": 0,
            "memory": {"total_mb": 7800, "free_mb": 3100, "engine_mb": 2300, "peak_mb": 2400},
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

    @property
    def listeners(self):
        return len(self._listeners)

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

    def give_upstream(self, state="up", use="all", **status):
        """With no local model, the engine's state is that of an upstream that takes everything."""
        self.settings.update(upstream=self.settings["upstream"] or UPSTREAM, upstream_use=use)
        error = "The upstream is off." if state == "down" else None
        upstream = {"state": state, "error": error, "server": "ollama", "model": REMOTE, "use": use}
        self.status.update(status, upstream=upstream | {"has_token": bool(self.upstream_token)})
        if not self.status["model"]:
            self.empty()
            if use == "all" and state != "down":
                self.status.update(state="ready" if state == "up" else "loading")
                self.status.update(error=None, error_code=None)
        self.update()

    def empty(self):
        """Have no model, as after an installation."""
        self.status.update(state="error", error="No model is loaded.", error_code="no_model")
        self.status.update(model=None, models=[], jobs=[])

    def go_without_model(self, reader="ready", progress=1.0):
        """Have no language model on purpose, and the reader in some state."""
        self.status.update(state="ready", error=None, error_code=None, model=None, models=[])
        self.update(model_wanted=False, reader=READER | {"state": reader, "progress": progress})

    def push(self, name, data):
        for queue in self._listeners:
            queue.put_nowait(f"event: {name}\ndata: {json.dumps(data)}\n\n")

    def finish(self, figures):
        """Record a reply, as if to any client."""
        self.history.append(figures)
        self.status["last_reply"] = figures
        self.push("reply", figures)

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
        if path == "/api/read":
            return self._read(body)
        if path == "/v1/embeddings":
            vectors = [{"embedding": self._vector(text)} for text in body["input"]]
            return web.json_response({"data": vectors})
        if path == "/api/upstream/test":
            return self._test_upstream(body)
        if path == "/v1/chat/completions":
            return await self._chat(request, body)
        if path == "/api/models/load":
            return self._load(body)
        if request.method == "PATCH":
            if " " in (body.get("upstream") or ""):
                return error(400, "Setting 'upstream': expected an address.", "invalid_setting")
            self.upstream_token = body.get("upstream_token", self.upstream_token) or None
            self.settings.update({key: body[key] for key in body.keys() - {"upstream_token"}})
            if body.get("upstream"):
                self.give_upstream(use=self.settings["upstream_use"])
            self.update(**{"upstream": None} if body.get("upstream", True) is None else {})
        if path == "/api/models/unload":
            self.update(models=[each for each in self.status["models"] if each != body["model"]])
        sizes = {HUGE: 8, LARGE: 2, SMALL: 1}
        models = [_listing(model, size, self.status) for model, size in sizes.items()]
        answers = {
            "/health": {},
            "/api/status": self.status,
            "/api/settings": self.settings,
            "/api/requests": {"requests": self.history},
            "/api/prefixes": {"name": "", "tokens": 100, "cached_tokens": 0},
            "/api/models": {"recommended": self.recommended, "models": models},
            "/api/bench": {"id": "run-1", "state": "running"},
            "/api/bench/run-1": self.run,
        } | {f"/api/{route}": {} for route in ("lookup", "apps", "models/pin", "models/unload")}
        return web.json_response(answers[path]) if path in answers else error(404, "No such route.")

    def _read(self, body):
        if isinstance(body["home"], dict):
            self.home = body["home"]
        elif self.home is None:
            return error(404, "Send the whole home again.", "home_not_found")
        verb, _, kind = body["text"].rpartition(" the ")
        probed = order("close", kind) if verb in ("Turn off", "Close") else read("chat")
        reading = self.readings.get(body["text"], probed) if "language" in body else probed
        return web.json_response(as_json(reading, body["text"], self.home))

    def _vector(self, text):
        """One of 26 directions, by the first letter of what the text is alike to."""
        first = ord(self.alike.get(text, text)[:1].casefold() or "a") % 26
        return [float(at == first and (text in self.alike or ". " in text)) for at in range(26)]

    def _test_upstream(self, body):
        if "gaming-pc.test" not in body["upstream"]:
            return error(503, "The upstream is off.", "upstream_unavailable")
        if body.get("upstream_token", self.upstream_token) != UPSTREAM_TOKEN:
            return error(502, "The upstream needs a token.", "upstream_failed")
        found = {"upstream": UPSTREAM, "server": "ollama", "model": REMOTE}
        return web.json_response(found | {"models": [REMOTE, "tiny:1b"]})

    def _goes_upstream(self, body):
        upstream, extras = self.status.get("upstream"), body.get("specllm", {})
        if not upstream or upstream["state"] != "up":
            return False
        if extras.get("route", "auto") != "auto":
            return extras["route"] == "upstream"
        allowed = upstream["use"] == "all" or (upstream["use"] == "heavy" and extras.get("heavy"))
        return allowed and body["model"] in ("default", self.status["model"])

    def _load(self, body):
        model = body["model"]
        if model == HUGE:
            return error(409, "It needs 8,192 MB, and 3,100 MB are free.", "does_not_fit")
        if model == "none":
            self.go_without_model()
            return web.json_response({"kind": "load", "model": model, "stage": "done"}, status=202)
        self.status["model_wanted"] |= body["default"]
        self.job(model, "downloading", 0.0)
        response = web.json_response(self.status["jobs"][0], status=202)
        if self.finishes_loads:
            default = model if body["default"] else self.status["model"]
            models = sorted({*self.status["models"], model})
            default = (default or model) if self.status["model_wanted"] else None
            self.status.update(state="ready", model=default, models=models)
            self.status.update(error=None, error_code=None)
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
        if self._goes_upstream(body):
            figures = self.figures | {"served_by": "upstream", "route_text": "The upstream is on."}
            figures |= {"model": REMOTE, "drafted": 0, "accepted": 0, "acceptance_rate": None}
        elif any(isinstance(message["content"], list) for message in body["messages"]):
            return error(400, "Images need an upstream.", "needs_upstream")
        elif body["model"] not in ("default", *self.status["models"]):
            return error(404, "The model is not loaded.", "model_not_found")
        elif body["model"] == "default" and not self.status["model_wanted"]:
            return error(409, "This engine is set to run with no language model.", "no_model")
        elif body["model"] == "default" and not (
            self.status["state"] == "ready" and self.status["model"]
        ):
            return error(503, "The model is loading.", "not_ready")
        else:
            figures = self.figures
        figures = figures | {"priority": body.get("specllm", {}).get("priority", "normal")}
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
            calls += isinstance(piece, Call)
            await send(data)
        finish = finish or ("tool_calls" if calls else self.figures["finish_reason"])
        await send(chunk({}, finish) | {"specllm": figures})
        await response.write(b"data: [DONE]\n\n")
        if body.get("specllm", {}).get("counted", True):
            self.finish(figures)
        return response
