"""A server on loopback that plays an upstream, as each test scripts it."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import sentinel

DROP = sentinel.DROP  # As a step of a reply: hang up.


@dataclass
class Seen:
    method: str
    path: str
    headers: dict
    data: bytes

    @property
    def body(self):
        return json.loads(self.data)


@dataclass
class Whole:
    """An answer that is no stream."""

    status: int
    body: object = ""
    headers: dict | None = None


def delta(finish=None, **fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": finish}]}


def says(*pieces):
    usage = {"prompt_tokens": 11, "completion_tokens": len(pieces)}
    return [*(delta(content=p) for p in pieces), delta("stop"), {"choices": [], "usage": usage}]


def calls(name, arguments):
    text = json.dumps(arguments)
    first = {"index": 0, "id": "call_from_afar", "function": {"name": name, "arguments": text[:3]}}
    rest = {"index": 0, "function": {"arguments": text[3:]}}
    return [delta(tool_calls=[first]), delta(tool_calls=[rest]), delta("tool_calls")]


class Pretender(ThreadingHTTPServer):
    """`reply` is a Whole, or steps: a chunk, raw bytes, DROP, or an Event to wait for.

    It may also be a function that gives one of those for a request's body.
    """

    daemon_threads = True

    def __init__(self, owner="vllm"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.reply = says("From ", "afar.")
        self.seen = []
        card = {"id": "big", "owned_by": owner, "max_model_len": 32768}
        self.routes = {"/v1/models": Whole(200, {"data": [card, card | {"id": "other"}]})}
        self.thaw = threading.Event()  # Set at the end at the latest.
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def asked(self):
        return [each for each in self.seen if each.path.endswith("/completions")]

    def __exit__(self, *_):
        self.thaw.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """The engine hangs up on a side that has lost."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(Seen(self.command, self.path, dict(self.headers), data))
        usual = self.server.reply if self.path.endswith("/completions") else Whole(404)
        answer = self.server.routes.get(self.path, usual)
        answer = answer(json.loads(data)) if callable(answer) else answer
        if isinstance(answer, Whole):
            is_text = isinstance(answer.body, str)
            kind = "text/plain" if is_text else "application/json"
            self._begin(answer.status, {"Content-Type": kind} | (answer.headers or {}))
            self.wfile.write((answer.body if is_text else json.dumps(answer.body)).encode())
            return
        self._begin(200, {"Content-Type": "text/event-stream"})
        for step in answer:
            if step is DROP:
                return
            if isinstance(step, threading.Event):
                step.wait()
            else:
                line = step if isinstance(step, bytes) else json.dumps(step).encode()
                self.wfile.write(b"data: " + line + b"\n\n")
        self.wfile.write(b"data: [DONE]\n\n")

    do_GET = do_POST

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
