"""A relay in front of an engine, which notes the chat requests that pass through it."""

import json
import re
import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from typing import Any

from harness.process import Server

_CHAT = re.compile(rb"POST /v1/chat/completions .*?Content-Length: (\d+).*?\r\n\r\n", re.DOTALL)


class Tap(Server):
    """Give this to Home Assistant in place of the engine."""

    def __init__(self, engine: Server) -> None:
        super().__init__(engine.log)
        self.token = engine.token
        self.requests: list[Any] = []
        tap = self

        class Relay(BaseRequestHandler):
            def handle(self) -> None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", engine.port)) as far:
                    tap._relay(self.request, far)

        self._server = ThreadingTCPServer(("127.0.0.1", self.port), Relay)
        self._server.daemon_threads = True

    def start(self) -> None:
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _relay(self, near: socket.socket, far: socket.socket) -> None:
        sent = b""
        for end in (near, far):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := (source := select.select([near, far], [], [])[0][0]).recv(1 << 16):
            (far if source is near else near).sendall(data)
            sent += data if source is near else b""
            if (head := _CHAT.search(sent)) and len(sent) >= (stop := head.end() + int(head[1])):
                self.requests.append(json.loads(sent[head.end() : stop]))
                sent = sent[stop:]
