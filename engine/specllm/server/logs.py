"""What a server logs: its state and its faults, and never a token or someone's words."""

import asyncio
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from specllm.runtime.engine import Engine

_LOGGER = logging.getLogger(__name__)


class _CurrentStderr(logging.Handler):
    """Looks stderr up each time, since a progress bar replaces it while it is on screen."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            print(self.format(record), file=sys.stderr, flush=True)
        except OSError:  # A log on a full disk must not fail the work that is being logged.
            return


def configure() -> None:
    """Log to stderr, unless the program has set logging up already."""
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s",
        datefmt="%Y-%m-%d %H:%M:%S",
        handlers=[_CurrentStderr()],
    )
    logging.getLogger("specllm").setLevel(logging.INFO)
    logging.getLogger("aiohttp.server").addFilter(_without_request_bytes)


def _without_request_bytes(record: logging.LogRecord) -> bool:
    """aiohttp's exceptions quote the line that it could not parse, which may hold the token."""
    if record.exc_info and record.exc_info[0]:
        record.msg, record.args = "A connection failed with %s.", (record.exc_info[0].__name__,)
        record.exc_info = None
    return True


def report_failure(task: asyncio.Future[None]) -> None:
    """Log the error of a task that nothing awaits."""
    if not task.cancelled() and (error := task.exception()):
        _LOGGER.error("A start-up task failed.", exc_info=error)


@contextmanager
def following(engine: Engine) -> Iterator[None]:
    """Log the engine's state, and why it is slow, whenever that changes."""
    said: list[str | None] = []

    def on_update(kind: str, status: dict[str, Any]) -> None:
        if kind != "status":
            return
        # The engine logs the causes of the other errors itself.
        lines = [status["error"] if status["error_code"] == "no_model" else None]
        lines.append(status["slow_path"])
        if status["state"] == "ready" and status["model"]:
            lines.insert(0, f"Ready: {status['model']} ({status['quant']}, {status['backend']}).")
        if not status["model_wanted"]:
            lines.insert(0, "Running with no language model, as chosen.")
        news = [line for line in lines if line and line not in said]
        said[:] = lines
        for line in news:
            _LOGGER.info("%s", line)

    unsubscribe = engine.subscribe(on_update)
    try:
        on_update("status", engine.status())
        yield
    finally:
        unsubscribe()
