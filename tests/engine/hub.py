"""A loopback stand-in for the model hub, with the routes that huggingface_hub calls."""

import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

COMMIT = "c0ffee" + "0" * 34


def _listing(name, content):
    git = hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
    entry = {"type": "file", "path": name, "size": len(content), "oid": git}
    if name.endswith((".safetensors", ".gguf")):
        digest = hashlib.sha256(content).hexdigest()
        entry["lfs"] = {"oid": digest, "size": len(content), "pointerSize": 134}
    return entry


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.models = {}
        self.fetched = []  # (file name, first byte)
        self.down = self.ignore_ranges = self.damage = False
        self.cut_at = None  # Weights stop at this fraction...
        self.go_on = None  # ...for good, or until this event is set.
        self.refusals = []  # (end of a path, status, headers), each given once.
        self.token = None  # If set, every model is gated.
        self.masks_hashes = False
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def add(self, model, folder, **extra):
        self.models[model] = {path.name: path.read_bytes() for path in folder.iterdir()} | extra

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        pattern = r"/(api/models/)?([^/]+/[^/]+)(/tree/\w+|/resolve/\w+/(.+))?"
        api, model, rest, name = re.fullmatch(pattern, urlsplit(self.path).path).groups()
        barred = hub.token and self.headers["Authorization"] != f"Bearer {hub.token}"
        if hub.down:
            self.connection.close()
        elif hub.refusals and urlsplit(self.path).path.endswith(hub.refusals[0][0]):
            _, status, headers = hub.refusals.pop(0)
            self._start(status, 0, headers)
        elif barred and not api:
            self._start(401, 0, {"X-Error-Code": "GatedRepo"})
        elif model not in hub.models:
            self._start(403, 0)
        elif api:
            tree = [_listing(*item) for item in hub.models[model].items()]
            for entry in tree:
                if barred and hub.masks_hashes and "lfs" in entry:
                    entry["lfs"]["oid"] = "*" * 64
            info = {"id": model, "sha": COMMIT, "gated": bool(hub.token) and "auto"}
            body = json.dumps(tree if rest else info).encode()
            self._start(200, len(body))
            self.wfile.write(body)
        else:
            self._file(name, hub.models[model][name])

    def _file(self, name, content):
        hub, weights = self.server, name.endswith((".safetensors", ".gguf"))
        start = int(re.search(r"\d+", self.headers.get("Range", "0"))[0])
        hub.fetched.append((name, start))
        start = 0 if hub.ignore_ranges else start
        if weights and hub.damage:
            content = content[:-1] + bytes([content[-1] ^ 1])
        cut = max(start, int(len(content) * hub.cut_at)) if weights and hub.cut_at else len(content)
        self._start(206 if start else 200, len(content) - start)
        self.wfile.write(content[start:cut])
        if cut < len(content) and hub.go_on and hub.go_on.wait(60):
            self.wfile.write(content[cut:])

    def _start(self, status, length, headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(length))
        self.end_headers()

    def log_message(self, *args):
        pass
