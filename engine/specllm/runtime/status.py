"""The status document, and telling listeners when it changes."""

import secrets
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from specllm import __version__, kernels
from specllm.errors import log_failure
from specllm.governor.host import Host, peak_bytes
from specllm.governor.policy import Level
from specllm.governor.reasons import NO_MODEL
from specllm.governor.watcher import Watcher
from specllm.reader.reader import MEMORY_BYTES as READER_BYTES
from specllm.registry.data_folder import DataFolder
from specllm.registry.resident import Resident, ResidentView
from specllm.runtime.jobs import Jobs
from specllm.runtime.ledger import Ledger
from specllm.runtime.readiness import ModelState, model_state
from specllm.runtime.reading import ReaderLoader
from specllm.runtime.residents import Residents
from specllm.runtime.scheduler import Scheduler
from specllm.settings import MIB, Mode
from specllm.upstream.state import Upstream

Json = dict[str, Any]
Listener = Callable[[str, Json], None]
API_VERSION = 1
_MEMORY_STEP_MB = 32  # Memory moves all the time, and a smaller change is not published.


class Status:
    """Built from snapshots, so it never waits for the worker."""

    def __init__(
        self,
        data: DataFolder,
        jobs: Jobs,
        scheduler: Scheduler,
        residents: Residents,
        watcher: Watcher,
        ledger: Ledger,
        upstream: Upstream,
        reader: ReaderLoader,
    ) -> None:
        self._data, self._jobs, self._scheduler, self._residents = data, jobs, scheduler, residents
        self._watcher, self._ledger = watcher, ledger
        self._upstream, self._reader = upstream, reader
        self._listeners: dict[object, Listener] = {}
        self._published: Json | None = None
        self.lookup_epoch = secrets.token_hex(4)

    def describe(self) -> Json:
        jobs = [job.describe() for job in self._jobs.all()]
        upstream = self._upstream.describe()
        state = _with_upstream(model_state(self._residents, self._jobs), upstream)
        failures = sorted(dict(self._residents.failures).items())
        reading, mode = self._watcher.reading, self._data.preferences.mode
        return {
            "api_version": API_VERSION,
            "version": __version__,
            "engine_id": self._data.engine_id,
            **state._asdict(),
            **_describe_model(self._residents.default, mode),
            "models": list(self._residents.models),
            "failed_models": [{"model": name, "error": error} for name, error in failures],
            "reader": self._reader.describe(),
            "upstream": upstream,
            "threads": reading.decision.threads,
            "mode_setting": mode,
            "memory_pressure": reading.decision.level > Level.FULL,
            "queue_length": self._scheduler.requests(),
            "memory": _describe_memory(reading.host, self._residents),
            "lookup_epoch": self.lookup_epoch,
            "totals": self._ledger.totals,
            "last_reply": self._ledger.last_reply,
            "jobs": jobs,
            "settings": self.preferences(),
        }

    def preferences(self) -> Json:
        preferences = self._data.preferences
        return asdict(preferences) | {"give_way_to": list(preferences.give_way_to)}

    def note_lookup_erased(self) -> None:
        """Clients hear of it, and erase what they reuse, before the erasure is answered."""
        self.lookup_epoch = secrets.token_hex(4)
        self.publish_if_changed()

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        def unsubscribe() -> None:
            self._listeners.pop(key, None)

        key = object()
        self._listeners[key] = listener
        # The newcomer may have fetched a status that was never published, and has since passed.
        self._published = None
        return unsubscribe

    def publish(self, kind: str, payload: Json) -> None:
        for listener in list(self._listeners.values()):
            try:
                listener(kind, payload)
            except Exception as error:
                log_failure("A listener", error)

    def publish_if_changed(self) -> None:
        if not self._listeners:
            return
        status, last = self.describe(), self._published
        if last and {**status, "memory": None} == {**last, "memory": None}:
            moves = (abs(size - last["memory"][key]) for key, size in status["memory"].items())
            if max(moves) < _MEMORY_STEP_MB:
                return
        self._published = status
        self.publish("status", status)


def _with_upstream(local: ModelState, upstream: Json | None) -> ModelState:
    """An upstream that takes everything can stand in for the model. A failed load still shows."""
    if upstream is None or upstream["use"] != "all":
        return local
    if not local.model_wanted:
        local = ModelState("error", "No model is loaded here.", "no_model", model_wanted=False)
    if local.state != "error":
        return local
    if upstream["state"] == "down":
        return local._replace(error=f"{upstream['error']} {local.error}")
    if local.error_code == "no_model":
        local = local._replace(error=None, error_code=None)
    return local._replace(state="ready" if upstream["state"] == "up" else "loading")


def _describe_model(resident: Resident | None, mode: Mode) -> Json:
    """The part of the status that is about the default model."""
    view = resident.view if resident else ResidentView()
    ruling = view.ruling(mode) if resident else NO_MODEL
    return {
        "model": resident and resident.name,
        "quant": resident and resident.quant,
        "context": resident and resident.context,
        "backend": resident and resident.model.backend,
        "kernel": kernels.name() if kernels.available() else None,
        "slow_path": kernels.slow_path(),
        "logprobs": True,  # An integration may be newer than its engine, and must know.
        "draft": resident and resident.draft,
        "draft_loaded": "model" in view.drafters,
        "draft_resting": view.supply.resting,
        "draft_error": view.supply.error,
        "drafters": list(view.drafters),
        "mode": ruling.mode,
        "reason": ruling.reason,
        "reason_text": ruling.text,
    }


def _describe_memory(host: Host, residents: Residents) -> Json:
    memory, holdings = host.memory, residents.holdings
    sizes = {
        "total": memory.total,
        "free": memory.free,
        "reserve": memory.reserve,
        "engine": host.engine_bytes,
        "peak": max(peak_bytes(), host.engine_bytes),
        "target": sum(resident.model.nbytes for resident in residents.models.values()),
        "reader": READER_BYTES if residents.reader else 0,
        "draft": holdings.at(Level.NO_DRAFT, Level.PLAIN),
        "caches": holdings.at(Level.NO_CACHES, Level.NO_PINS),
        "other_apps": max(0, memory.total - memory.free - host.engine_bytes),
    }
    return {f"{name}_mb": round(size / MIB) for name, size in sizes.items()}
