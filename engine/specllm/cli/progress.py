"""Progress on stderr: bars on a terminal, and a few plain lines in a log."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn

if TYPE_CHECKING:
    from specllm.runtime.engine import Engine

_ENDED = ("done", "failed", "cancelled")


class JobBars:
    """One bar for each subject, such as a model, while its job runs."""

    def __init__(self) -> None:
        self._console = Console(stderr=True)
        self._bars = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            console=self._console,
            transient=True,
            redirect_stdout=False,
        )
        self._tasks: dict[str, TaskID] = {}
        self._printed: dict[str, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def show(self, subject: str, stage: str, fraction: float | None = None) -> None:
        """Show that `subject` is `fraction` of the way through `stage`."""
        if stage in _ENDED:
            self._printed.pop(subject, None)
            if subject in self._tasks:
                self._bars.remove_task(self._tasks.pop(subject))
            if not self._tasks:
                self._stop()  # A live display would keep redrawing in an idle server.
            return
        if stage == "queued":
            return
        label = f"{stage.capitalize()} {subject}"
        if self._console.is_terminal:
            if subject not in self._tasks:
                self._bars.start()
                self._tasks[subject] = self._bars.add_task(label, total=1)
            self._bars.update(self._tasks[subject], description=label, completed=fraction or 0)
            return
        tenths = int((fraction or 0) * 10)
        line = f"{label}: {tenths * 10}%" if tenths else label
        if tenths < 10 and self._printed.get(subject) != line:
            self._printed[subject] = line
            self._console.out(line, highlight=False)

    def _stop(self) -> None:
        if self._bars.live.is_started:
            self._bars.stop()


@contextmanager
def following(engine: "Engine") -> Iterator[None]:
    """Show the engine's downloads, conversions and loads while the block runs."""
    lock = threading.Lock()  # Updates come from several of the engine's threads.

    def on_update(kind: str, status: dict[str, Any]) -> None:
        if kind != "status":
            return
        jobs = [job for job in status["jobs"] if job["kind"] in ("load", "download", "reader")]
        # An ended job stays listed, and must not hide a running one for the same model.
        latest = {job["model"]: job for job in sorted(jobs, key=lambda j: j["stage"] not in _ENDED)}
        with lock:
            for model, job in latest.items():
                bars.show(model, job["stage"], job["progress"])

    with JobBars() as bars:
        unsubscribe = engine.subscribe(on_update)
        try:
            yield
        finally:
            unsubscribe()
