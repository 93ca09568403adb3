"""A server in a child process on loopback, with the little HTTP that it takes to drive one."""

import json
import socket
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

ROOT = Path(__file__).resolve().parent.parent
T = TypeVar("T")


class HarnessError(RuntimeError):
    """A server did not start, or refused a request."""


def free_port() -> int:
    """A loopback port that nothing listens on."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """Starts on entering a `with` block and stops on leaving it."""

    def __init__(self, log: Path, port: int | None = None) -> None:
        self.log = log
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.token: str | None = None
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        """Start the process, and return once it can be used."""
        raise NotImplementedError

    def spawn(self, command: Sequence[str], env: Mapping[str, str] | None = None) -> None:
        """Run the command with its output in the log."""
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=env)

    def stop(self) -> None:
        """End the process, by force if it lingers."""
        if self.process:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(20)
            self.process.kill()
            self.process.wait()
            self.process = None

    def request(self, method: str, path: str, body: Any = None) -> Any:
        """Send JSON (or a form, given as bytes), and give the JSON answer."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if body is not None and not isinstance(body, bytes):
            headers["Content-Type"] = "application/json"
            body = json.dumps(body, default=str).encode()
        request = urllib.request.Request(self.url + path, body, headers, method=method)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(request, timeout=1800) as response:
                return json.loads(response.read() or b"null")
        except urllib.error.HTTPError as error:
            raise HarnessError(f"{method} {path}: {error.code} {error.read()!r}") from error

    def wait_for(self, what: str, probe: Callable[[], T | None], seconds: float = 300) -> T:
        """Poll until `probe` gives something true. A refusal counts as "not yet"."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not (
            self.process and self.process.poll() is not None
        ):
            with suppress(OSError, HarnessError):
                if found := probe():
                    return found
            time.sleep(0.1)
        tail = self.log.read_text(errors="replace")[-3000:] if self.log.exists() else ""
        raise HarnessError(f"Gave up waiting for {what}. The log ends:\n{tail}")
