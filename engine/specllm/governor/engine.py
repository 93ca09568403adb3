"""The engine as the server and the command line see it.

Every method is thread-safe, and refuses with a `RequestError` whose code names the cause. Those
that touch the disk, the hub or a tokenizer block, so an event loop must call them on a thread.
"""

import math
import threading
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import asdict
from typing import Any, Self, TypeVar

from specllm import __version__
from specllm.chat.request import ChatRequest, TextRequest
from specllm.decoding.task import Sampling
from specllm.errors import ModelError
from specllm.governor import speed
from specllm.governor.drafters import keep_going
from specllm.governor.host import Probe
from specllm.governor.jobs import Jobs
from specllm.governor.policy import CORE_TAKEN, Level
from specllm.governor.replies import Figures, Ledger, Reply, ReplyEvent, pinning
from specllm.governor.residency import Residency
from specllm.governor.resident import Resident
from specllm.governor.status import (
    API_VERSION,
    Json,
    Listener,
    Publisher,
    describe_memory,
    describe_model,
)
from specllm.governor.store import Store
from specllm.governor.training import IdleTrainer
from specllm.governor.watcher import Watcher
from specllm.governor.work import Handle, Priority, Rank, Steps
from specllm.governor.worker import Worker
from specllm.settings import Mode, Settings, parse_preferences

T = TypeVar("T")
SAVE_SECONDS = 30.0  # What replies taught is saved after this much quiet.
_REMEASURE_SECONDS = 600.0  # After measuring a machine that was busy.


class Engine:
    """With `exclusive` off, it can run beside another: it takes no lock and saves nothing."""

    def __init__(
        self, settings: Settings, *, exclusive: bool = True, probe: Probe | None = None
    ) -> None:
        self.settings = settings
        self._store = store = Store(settings, exclusive)
        self.engine_id = store.engine_id
        self._changed = threading.Event()
        self._ledger = Ledger()
        self._publisher = Publisher(self.status)
        self._jobs = jobs = Jobs(self._changed.set)
        self._worker = worker = Worker(settings.queue_limit, self._changed.set)
        probe = probe or Probe(settings.threads, settings.device)
        self._watcher = watcher = Watcher(probe, store, worker, self._residents, self._changed)
        self._residency: Residency = Residency(settings, store, jobs, worker, watcher)
        self._trainer = IdleTrainer(settings, store, jobs, worker, watcher, self._residency)
        watcher.chores += [
            self._residency.load_owed,
            self._trainer.tick,
            self._save_when_quiet,
            self._publisher.publish_status,
        ]
        self._saved = time.monotonic()
        self._next_measurement = 0.0
        self._closed = False

    # Life cycle

    def start(self) -> None:
        """Returns at once. Models load in the background."""
        self._worker.start()
        self._residency.load_owed()
        self._watcher.start()

    def close(self) -> None:
        """Stop within seconds, whatever is running, and save what has been learned."""
        if self._closed:
            return
        self._closed = True
        self._watcher.stop()
        self._jobs.close(timeout=1.5)
        self._worker.stop(self._save, timeout=3)
        self._residency.residents = {}
        self._store.close()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def wait_ready(self, timeout: float | None = None) -> None:
        """Block until the default model can answer. Raises ModelError if it will not."""
        began = time.monotonic()
        while (state := self._residency.state())[0] == "loading":
            if timeout is not None and time.monotonic() - began > timeout:
                raise TimeoutError(f"The model is still loading after {timeout:g} s.")
            time.sleep(0.02)
        if state[0] == "error":
            raise ModelError(state[1])

    @property
    def healthy(self) -> bool:
        """False once a thread has died, or the worker is stuck in one step."""
        return self._worker.healthy and self._watcher.healthy

    # Status

    def status(self) -> Json:
        jobs = [job.describe() for job in self._jobs.all()]
        state, error, error_code = self._residency.state()
        decision, recent = self._watcher.decision, self._ledger.recent()
        return {
            "api_version": API_VERSION,
            "version": __version__,
            "engine_id": self.engine_id,
            "state": state,
            "error": error,
            "error_code": error_code,
            **describe_model(self._residency.default),
            "models": self.resident_models(),
            "threads": decision.threads,
            "mode_setting": self._store.preferences.mode,
            "memory_pressure": decision.level > Level.FULL,
            "queue_length": self._worker.requests(),
            "memory": describe_memory(self._watcher.host, self._residents()),
            "totals": self._ledger.totals,
            "last_reply": recent[-1] if recent else None,
            "jobs": jobs,
            "settings": self.preferences(),
        }

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Hear of each "status" change and "reply", on our threads. Returns the way to stop."""
        return self._publisher.subscribe(listener)

    def recent_replies(self) -> list[Figures]:
        return self._ledger.recent()

    # Work

    def submit(
        self,
        request: ChatRequest | TextRequest,
        sampling: Sampling | None = None,
        max_tokens: int | None = None,
        model: str | None = None,
        mode: Mode | None = None,
        priority: Priority = "normal",
        on_event: Callable[[ReplyEvent], None] = lambda event: None,
        trace: bool = False,
        top_logprobs: int | None = None,
    ) -> Handle[Figures]:
        """Queue a reply. `on_event` is called on the worker, and must not block."""

        def on_end(figures: Figures) -> None:
            self._ledger.add(figures)
            self._trainer.prompts.add(figures["model"], prompt)
            self._publisher.publish("reply", figures)

        resident = self._residency.find(model)
        sampling = sampling or Sampling()
        reply = Reply(resident, request, sampling, max_tokens, on_event, trace, top_logprobs)
        prompt = reply.task.prompt
        steps = reply.steps(mode, priority, self._free_bytes, on_end)
        return self._worker.add(reply.handle, Rank[priority.upper()], steps)

    def pin_prefix(
        self,
        request: ChatRequest,
        name: str,
        model: str | None = None,
        priority: Priority = "normal",
    ) -> Handle[Json]:
        """Read the request as an open prefix, and keep its cache under `name`, on disk too."""
        resident = self._residency.find(model)
        steps = pinning(resident, request, name, self._free_bytes())
        return self._worker.add(Handle(resident.name), Rank[priority.upper()], steps)

    def unpin_prefix(self, name: str) -> Handle[bool]:
        """The result says whether any resident model had it pinned."""
        return self._worker.call(lambda: sum(r.prefixes.unpin(name) for r in self._residents()) > 0)

    def erase_lookup(self) -> Handle[None]:
        """Forget the replies of every model, resident or not."""

        def erase() -> None:
            for resident in self._residents():
                resident.drafters.erase_lookup()
            self._store.remove("lookup")

        return self._worker.call(erase)

    def run_job(
        self,
        kind: str,
        steps: Callable[[Resident], Generator[tuple[str, float], None, T]],
        model: str | None = None,
    ) -> Handle[T]:
        """Run a generator on the worker. Requests go first wherever it yields (stage, progress)."""

        def run() -> Steps[T]:
            with closing(steps(resident)) as generator:
                while True:
                    try:
                        job.note(*next(generator))
                    except StopIteration as end:
                        result: T = end.value
                        return result
                    yield None

        resident = self._residency.find(model)
        job = self._jobs.begin(kind, resident.name)
        return self._worker.add(job.handle, Rank.JOB, run())

    # Settings

    def preferences(self) -> Json:
        preferences = self._store.preferences
        return asdict(preferences) | {"give_way_to": list(preferences.give_way_to)}

    def update_preferences(self, changes: object) -> Json:
        """Check, store and apply some settings. If they cannot be stored, none changes."""
        checked = parse_preferences(changes)
        was_keeping_prompts = self._store.preferences.train_on_requests
        self._store.change_preferences(checked)
        waits = [self._watcher.refresh()]
        if was_keeping_prompts and not self._store.preferences.train_on_requests:
            waits.append(self._trainer.forget_household())
        with suppress(TimeoutError):
            for handle in waits:
                handle.result(5)
        return self.preferences()

    def report_apps(self, apps: Sequence[Mapping[str, Any]]) -> None:
        self._watcher.probe.apps.report(apps)

    # Models

    def resident_models(self) -> list[str]:
        return list(self._residency.residents)

    def list_models(self) -> Json:
        residency, advice = self._residency, self._residency.advice
        if self.settings.device == "cpu" and time.monotonic() >= self._next_measurement:
            advice.note_speed(self._worker.call(speed.measure).result())
            busy = self._watcher.host.other_cores > CORE_TAKEN
            self._next_measurement = time.monotonic() + _REMEASURE_SECONDS if busy else math.inf
        room, loaded, default = self._watcher.room(), self.resident_models(), residency.default
        rows = advice.describe(residency.others(), room, loaded)
        for row in rows:
            row["pinned"] = row["id"] in self._store.choices.pinned
            row["default"] = default is not None and row["id"] == default.name
        return {"recommended": advice.recommend(room, loaded), "models": rows}

    def load_model(self, model: str, default: bool = False) -> Json:
        """Start a job that downloads the model if need be, then loads it."""
        return self._residency.load(model, default).describe()

    def download_model(self, model: str) -> Json:
        return self._residency.download(model).describe()

    def cancel_model(self, model: str) -> None:
        self._residency.cancel(model)

    def unload_model(self, model: str) -> None:
        self._residency.unload(model)

    def delete_model(self, model: str) -> None:
        self._residency.delete(model)

    def pin_model(self, model: str, pinned: bool) -> None:
        self._residency.pin(model, pinned)

    def _residents(self) -> list[Resident]:
        return list(self._residency.residents.values())

    def _free_bytes(self) -> int:
        host = self._watcher.host
        return (host.gpu or host.memory).free

    def _save_when_quiet(self) -> None:
        """A household that never pauses gets its save all the same, ten times less often."""
        now, last_request = time.monotonic(), self._worker.last_request
        quiet, overdue = now - last_request > SAVE_SECONDS, now - self._saved > 10 * SAVE_SECONDS
        if last_request > self._saved and (quiet or overdue):
            self._saved = now
            self._worker.call(self._save, Rank.CHORE)

    def _save(self) -> None:
        for resident in self._residents():
            resident.save()
        keep_going(self._trainer.prompts.save)
