"""Runs a real engine process on a free loopback port."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import requests

SPECLLM = (sys.executable, "-m", "specllm")
CHAT = "/v1/chat/completions"
PATIENCE = 180  # Seconds. Only a failing test waits this long.


class EngineExitedError(Exception):
    """The process ended before it listened. The message is its log."""


def wait_for(condition, what="the condition", seconds=PATIENCE, interval=0.05):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(interval)
    return result


def environment(**changes):
    """The environment of a test's process: no token, no announcement and no hub. None unsets."""
    values = {
        **os.environ,
        "SPECLLM_TOKEN": None,
        "SUPERVISOR_TOKEN": None,
        "SPECLLM_ANNOUNCE": "0",
        "HF_HUB_OFFLINE": "1",
        **changes,
    }
    return {key: str(value) for key, value in values.items() if value is not None}


def specllm(*arguments, prefix=(), stdin=b"", env=None):
    """Run one command to its end. The result's `stdout` and `stderr` are text."""
    command = [str(part) for part in (*prefix, *SPECLLM, *arguments)]
    done = subprocess.run(command, input=stdin, env=environment(**(env or {})), capture_output=True)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def question(text="Hello", **fields):
    """The body of a request for a short greedy reply."""
    messages = [{"role": "user", "content": text}]
    return {"messages": messages, "temperature": 0, "max_tokens": 8, **fields}


def content(reply):
    return reply["choices"][0]["message"]["content"]


def refusal(response, status):
    """The error in a response, which must have `status` and OpenAI's shape."""
    assert response.status_code == status, response.text
    error = response.json()["error"]
    assert set(error) == {"message", "type", "param", "code"}
    return error


def chunks(response):
    """The JSON of each server-sent event, as it arrives."""
    for line in response.iter_lines(chunk_size=None):
        if line.startswith(b"data: {"):
            yield json.loads(line.removeprefix(b"data: "))


class Server:
    """A started `specllm serve`. Requests carry its token, and return a `requests.Response`."""

    def __init__(self, process, log_path, token):
        self.process = process
        self.token = token
        self.url = None
        self.port = None
        self._log_path = log_path

    @property
    def log(self):
        """Everything that the process has printed."""
        return self._log_path.read_text(errors="replace")

    def request(self, method, path, body=None, headers=None, **options):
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

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def status(self):
        return self.get("/api/status").json()

    def chat(self, text="Hello", **fields):
        """The body of a short greedy reply, which must succeed."""
        response = self.post(CHAT, question(text, **fields))
        assert response.status_code == 200, response.text
        return response.json()

    def wait_listening(self):
        def announced():
            if self.process.poll() is not None:
                raise EngineExitedError(self.log)
            return re.search(r"listening on (http://\S+:(\d+))", self.log)

        found = wait_for(announced, "the port to open")
        self.url, self.port = found[1], int(found[2])

    def wait_ready(self):
        wait_for(lambda: self.status()["state"] != "loading", "the model to load")
        assert self.status()["state"] == "ready", self.log

    def stop(self):
        """Send SIGTERM, and return the exit code."""
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def serving(data_dir, *flags, token=None, env=None, wait="ready", command=SPECLLM):
    """Yield a `Server`. `wait` is "ready", "listening" or None; `flags` win over the defaults."""
    defaults = ["--port", 0, "--threads", 1, "--memory-reserve", 0, "--data-dir", data_dir]
    with tempfile.TemporaryDirectory() as scratch:
        log_path = Path(scratch) / "log"
        with log_path.open("wb") as log:
            process = subprocess.Popen(
                [str(part) for part in (*command, "serve", *defaults, *flags)],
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
