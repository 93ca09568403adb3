"""Runs a real engine process on a free loopback port."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import requests

SPECLLM = (sys.executable, "-m", "specllm")
CHAT = "/v1/chat/completions"
PATIENCE = 180  # Seconds. Only a failing test waits this long.

T = TypeVar("T")
Json = dict[str, Any]


class EngineExitedError(Exception):
    """The process ended before it listened. The message is its log."""


def wait_for(
    condition: Callable[[], T | None],
    what: str = "the condition",
    seconds: float = PATIENCE,
    interval: float = 0.05,
) -> T:
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(interval)
    return result


def environment(**changes: object) -> dict[str, str]:
    """The environment of a test's process: no token, no announcement and no hub. None unsets."""
    values = {
        **os.environ,
        "SPECLLM_TOKEN": None,
        "SPECLLM_UPSTREAM_TOKEN": None,
        "SUPERVISOR_TOKEN": None,
        "SPECLLM_ANNOUNCE": "0",
        "HF_HUB_OFFLINE": "1",
        **changes,
    }
    return {key: str(value) for key, value in values.items() if value is not None}


def specllm(
    *arguments: object,
    prefix: Sequence[str] = (),
    stdin: bytes = b"",
    env: Mapping[str, object] | None = None,
) -> subprocess.CompletedProcess[str]:
    """Run one command to its end. The result's `stdout` and `stderr` are text."""
    command = [str(part) for part in (*prefix, *SPECLLM, *arguments)]
    done = subprocess.run(command, input=stdin, env=environment(**(env or {})), capture_output=True)
    return subprocess.CompletedProcess(
        command, done.returncode, done.stdout.decode(), done.stderr.decode()
    )


def question(text: str = "Hello", **fields: Any) -> Json:
    """The body of a request for a short greedy reply."""
    messages = [{"role": "user", "content": text}]
    return {"messages": messages, "temperature": 0, "max_tokens": 8, **fields}


def content(reply: Json) -> Any:
    return reply["choices"][0]["message"]["content"]


def refusal(response: requests.Response, status: int) -> Json:
    """The error in a response, which must have `status` and OpenAI's shape."""
    assert response.status_code == status, response.text
    error: Json = response.json()["error"]
    assert set(error) == {"message", "type", "param", "code"}
    return error


def chunks(response: requests.Response) -> Iterator[Json]:
    """The JSON of each server-sent event, as it arrives."""
    for line in response.iter_lines(chunk_size=2**16):
        if line.startswith(b"data: {"):
            yield json.loads(line.removeprefix(b"data: "))


class Server:
    """A started `specllm serve`. Requests carry its token, and return a `requests.Response`."""

    def __init__(self, process: subprocess.Popen[bytes], log_path: Path, token: str | None) -> None:
        self.process = process
        self.token = token
        self.url = ""
        self.port = 0
        self._log_path = log_path

    @property
    def log(self) -> str:
        """Everything that the process has printed."""
        return self._log_path.read_text(errors="replace")

    def request(
        self, method: str, path: str, body: Any = None, headers: Json | None = None, **options: Any
    ) -> requests.Response:
        authorization = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        with requests.Session() as session:
            session.trust_env = False  # No proxy.
            return session.request(
                method,
                self.url + path,
                json=body,
                headers=authorization | (headers or {}),
                timeout=PATIENCE,
                **options,
            )

    def get(self, path: str, **options: Any) -> requests.Response:
        return self.request("GET", path, **options)

    def post(self, path: str, body: Any = None, **options: Any) -> requests.Response:
        return self.request("POST", path, body, **options)

    def status(self) -> Any:
        return self.get("/api/status").json()

    def chat(self, text: str = "Hello", **fields: Any) -> Any:
        """The body of a short greedy reply, which must succeed."""
        response = self.post(CHAT, question(text, **fields))
        assert response.status_code == 200, response.text
        return response.json()

    def wait_listening(self) -> None:
        def announced() -> re.Match[str] | None:
            if self.process.poll() is not None:
                raise EngineExitedError(self.log)
            return re.search(r"listening on (http://\S+:(\d+))", self.log)

        found = wait_for(announced, "the port to open")
        self.url, self.port = found[1], int(found[2])

    def wait_ready(self) -> None:
        wait_for(lambda: self.status()["state"] != "loading", "the model to load")
        assert self.status()["state"] == "ready", self.log

    def stop(self) -> int:
        """Send SIGTERM, and return the exit code."""
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def serving(
    data_dir: Path | str,
    *flags: object,
    token: str | None = None,
    env: Mapping[str, object] | None = None,
    wait: str | None = "ready",
    command: Sequence[object] = (),
    reader: object = "none",
) -> Iterator[Server]:
    """Yield a `Server`. `wait` is "ready", "listening" or None; `flags` win over the defaults.

    With None for `reader`, that flag is not given, which an earlier release needs.
    """
    defaults = ["--port", 0, "--threads", 1, "--memory-reserve", 0, "--data-dir", data_dir]
    defaults += [] if reader is None else ["--reader", reader]
    with tempfile.TemporaryDirectory() as scratch:
        log_path = Path(scratch) / "log"
        with log_path.open("wb") as log:
            process = subprocess.Popen(
                [str(part) for part in (*(command or SPECLLM), "serve", *defaults, *flags)],
                env=environment(SPECLLM_TOKEN=token, **(env or {})),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        server = Server(process, log_path, token)
        try:
            if wait:
                server.wait_listening()
            if wait == "ready":
                server.wait_ready()
            yield server
        finally:
            server.stop()
