"""Long-running jobs as the status shows them."""

import logging
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future
from typing import Any

from specllm.errors import (
    RequestError,
    SpecLLMError,
    error_code,
    error_text,
    log_failure,
)
from specllm.runtime.scheduler import stopping_error
from specllm.runtime.work import Handle

RETRY_SECONDS = 60.0  # Between tries at what should be loaded without anyone asking.
_MOST_LISTED = 32
_MOST_RUNNING = 8
_LOGGER = logging.getLogger(__name__)


def may_pass(error: BaseException) -> bool:
    """Whether the cause is memory, disk or the network, which may recover, as after a power cut."""
    return error_code(error) != "load_failed" and not getattr(error, "refused", False)


class Job:
    """A job ends when its handle does, so a cancellation shows at once."""

    def __init__(self, kind: str, model: str, changed: threading.Event) -> None:
        self.kind = kind
        self.model = model
        self.handle: Handle[Any] = Handle(model)
        self._position = ("queued", 0.0)
        self._working = threading.Lock()  # Held by the job's own thread, if it has one.
        self._changed = changed
        self.handle.future.add_done_callback(lambda _: changed.set())

    @property
    def running(self) -> bool:
        return not self.handle.future.done()

    @property
    def error(self) -> BaseException | None:
        future: Future[Any] = self.handle.future
        return future.exception() if future.done() and not future.cancelled() else None

    def report(self, stage: str, progress: float) -> None:
        """Note progress on a job's own thread, and raise once the job is no longer wanted."""
        if not self.running:
            raise CancelledError
        self.note(stage, progress)

    def note(self, stage: str, progress: float) -> None:
        before, self._position = self._position, (stage, progress)
        if stage != before[0]:
            self._changed.set()

    def run(self, work: Callable[["Job"], None]) -> None:
        try:
            with self._working:
                self.report("queued", 0)
                work(self)
            self.handle.succeed(None)
        except CancelledError:
            pass
        except BaseException as error:
            if not isinstance(error, SpecLLMError):
                log_failure(f"The {self.kind} of {self.model}", error)
            elif self.running:
                _LOGGER.error("%s", error)
            traceback.clear_frames(error.__traceback__)  # They may hold half a model.
            self.handle.fail(error)

    def wait_for_thread(self, seconds: float) -> None:
        """After a cancellation, wait until the job has stopped writing files."""
        if self._working.acquire(timeout=seconds):
            self._working.release()

    def describe(self) -> dict[str, Any]:
        running = self.running
        error = None if running else self.error
        stage, progress = self._position
        if self.handle.future.cancelled():
            stage = "cancelled"
        elif not running:
            stage, progress = ("failed", progress) if error else ("done", 1.0)
        return {
            "kind": self.kind,
            "model": self.model,
            "stage": stage,
            "progress": round(progress, 3),
            "error": error and error_text(error),
            "error_code": error and error_code(error),
        }


Queued = tuple[Job, Callable[[Job], None]]  # A job, and its work.


class Jobs:
    """The latest job of each kind and model."""

    def __init__(self, changed: threading.Event) -> None:
        self.started = False  # Whether the loads that a start owes have begun.
        self._changed = changed
        self._lock = threading.Lock()
        self._jobs: dict[tuple[str, str], Job] = {}
        self._threads: list[threading.Thread] = []
        self._closed = False

    def all(self) -> list[Job]:
        with self._lock:
            return list(self._jobs.values())

    def find(self, kind: str, model: str) -> Job | None:
        return self._jobs.get((kind, model))

    def running(self, model: str | None = None, *kinds: str) -> list[Job]:
        return [
            job
            for job in self.all()
            if job.running and model in (None, job.model) and (not kinds or job.kind in kinds)
        ]

    def begin(self, kind: str, model: str) -> Job:
        with self._lock:
            if self._closed:
                raise stopping_error()
            if (old := self.find(kind, model)) and old.running:
                raise RequestError(f"A {kind} job is already running for {model}.", code="conflict")
            if sum(job.running for job in self._jobs.values()) >= _MOST_RUNNING:
                message = f"{_MOST_RUNNING} jobs are running already. Wait, or cancel one."
                raise RequestError(message, code="conflict")
            self._jobs.pop((kind, model), None)
            if len(self._jobs) >= _MOST_LISTED:
                del self._jobs[next(key for key, job in self._jobs.items() if not job.running)]
            job = self._jobs[kind, model] = Job(kind, model, self._changed)
        self._changed.set()
        return job

    def cancel(self, model: str | None, *kinds: str) -> None:
        for job in self.running(model, *kinds):
            job.handle.cancel()

    def forget_failures(self, model: str, *kinds: str) -> None:
        with self._lock:
            own = (job for job in self._jobs.values() if job.model == model)
            failed = [job for job in own if job.error and (not kinds or job.kind in kinds)]
            self._jobs = {key: job for key, job in self._jobs.items() if job not in failed}
        self._changed.set()

    def spawn(self, queue: Sequence[Queued]) -> None:
        """Run each job in turn, on a new thread."""

        def run() -> None:
            for job, work in queue:
                job.run(work)

        if queue:
            thread = threading.Thread(target=run, name="loader", daemon=True)
            thread.start()
            self._threads = [*(old for old in self._threads if old.is_alive()), thread]

    def close(self, timeout: float) -> None:
        """Cancel every job. A thread that is blocked on the network is left behind."""
        self._closed = True
        self.cancel(None)
        deadline = time.monotonic() + timeout
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))
