"""Which models are in memory and which is the default. Only a caller's word unloads one."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import replace

from specllm.errors import ModelError, RequestError
from specllm.governor.advice import Advice
from specllm.governor.drafters import keep_going
from specllm.governor.jobs import Job, Jobs, error_code, error_text
from specllm.governor.library import Library
from specllm.governor.loading import Loader
from specllm.governor.resident import Resident, slug
from specllm.governor.store import Choices, Store
from specllm.governor.watcher import Watcher, return_memory
from specllm.governor.work import Rank
from specllm.governor.worker import Worker
from specllm.models.catalogue import DEFAULT_MODEL, catalogue
from specllm.settings import NONE, Settings

RETRY_SECONDS = 60.0
_LOGGER = logging.getLogger(__name__)


def _may_pass(error: BaseException) -> bool:
    """Whether the cause is memory, disk or the network, as after a power cut."""
    return error_code(error) != "load_failed" and not getattr(error, "refused", False)


def _not_found(name: str, why: str) -> RequestError:
    return RequestError(f"The model {name!r:.200} {why}.", "model", "model_not_found")


class Residency:
    def __init__(
        self, settings: Settings, store: Store, jobs: Jobs, worker: Worker, watcher: Watcher
    ) -> None:
        choices = store.choices
        self.library = Library(settings, (choices.default_model or "", *choices.pinned))
        self.advice = Advice(self.library)
        self.residents: dict[str, Resident] = {}  # Replaced whole, so that reading needs no lock.
        self._store = store
        self._jobs = jobs
        self._worker = worker
        self._watcher = watcher
        self._loader = Loader(settings, store, self.library, self.advice, watcher)
        self._lock = threading.RLock()
        self._promoted: set[str] = set()  # Loading, to be the default once they can answer.
        self._default = choices.default_model or (None if settings.model else DEFAULT_MODEL)
        if settings.model and settings.model != NONE:
            self._default = self.library.resolve(settings.model)
        pinned = choices.pinned if store.exclusive else ()
        # What should be loaded from the start, and is not yet.
        self._owed = [name for name in dict.fromkeys((self._default, *pinned)) if name]
        self._started = False
        self._next_try = 0.0

    @property
    def default(self) -> Resident | None:
        """The chosen model; or, if that is neither here nor on its way, any other."""
        residents, name = self.residents, self._default or ""
        if name in residents or self._jobs.running(name, "load"):
            return residents.get(name)
        return next(iter(residents.values()), None)

    def state(self) -> tuple[str, str | None, str | None]:
        """The status's `state`, `error` and `error_code`."""
        started = self._started
        loads = [job for job in self._jobs.all() if job.kind == "load"]
        loading = not started or any(job.running for job in loads)
        if self.default:
            return "ready", None, None
        if loading:
            return "loading", None, None
        if loads and (error := loads[-1].error):
            return "error", error_text(error), error_code(error)
        return "error", "No model is loaded. Choose one in Home Assistant or the panel.", "no_model"

    def find(self, name: str | None) -> Resident:
        wanted = None if name in (None, "", "default") else self.library.folders.get(name, name)
        if resident := self.residents.get(wanted) if wanted else self.default:
            return resident
        if wanted and (self._jobs.running(wanted, "load") or not self._started):
            raise RequestError(f"{wanted!r:.200} is still loading.", code="not_ready")
        if wanted:
            raise _not_found(wanted, "is not loaded")
        raise RequestError(self.state()[1] or "The model is still loading.", code="not_ready")

    def load_owed(self) -> None:
        """Load the default and the pinned models, and keep trying where that may help.

        They need not leave the reserve free: plain answers are better than none.
        """
        if time.monotonic() < self._next_try:
            return
        with self._lock:
            jobs = []
            for name in self._owed:
                last = self._jobs.find("load", name)
                if last is None or (last.error and _may_pass(last.error)):
                    with suppress(RequestError):
                        jobs.append(self._jobs.begin("load", name))
            self._started, self._next_try = True, time.monotonic() + RETRY_SECONDS
            self._jobs.spawn(jobs, lambda job: self._load(job, keep_reserve=False))

    def load(self, name: str, default: bool) -> Job:
        name = self.library.resolve(name)
        if name not in self.residents and not self._jobs.running(name, "load"):
            others = " Unloading another model would make room." if self.residents else ""
            self._check(name, self._watcher.room(), others)
        with self._lock:
            if running := self._jobs.running(name, "load"):
                job = running[0]
            else:
                if name in self.residents and default:
                    self._make_default(name)
                job = self._jobs.begin("load", name)
                self._promoted.discard(name)
                if name in self.residents:
                    job.handle.succeed(None)
                else:
                    self._jobs.spawn([job], lambda job: self._load(job, keep_reserve=True))
            if default:
                self._promoted.add(name)
            return job

    def download(self, name: str) -> Job:
        def work(job: Job) -> None:
            self._loader.download(name, job.report)
            self._remember(name)

        name = self.library.resolve(name)
        self._check(name, self._watcher.host.tightest.total)
        with self._lock:
            if running := self._jobs.running(name, "download"):
                return running[0]
            job = self._jobs.begin("download", name)
            self._jobs.spawn([job], work)
            return job

    def cancel(self, name: str) -> None:
        with self._lock:
            for job in self._jobs.running(self.library.resolve(name)):
                job.handle.cancel()

    def unload(self, name: str) -> None:
        """Replies under way finish first, and the memory goes back after the last of them."""
        name = self._unpinned(name)
        with self._lock:
            if name not in self.residents and not self._jobs.running(name, "load"):
                raise _not_found(name, "is not loaded")
            self.cancel(name)
            residents = dict(self.residents)
            if name in residents:
                self._worker.call(residents.pop(name).save)
            self.residents = residents
        with suppress(TimeoutError):
            self._worker.call(return_memory, Rank.CHORE).result(2)
        self._watcher.refresh()

    def delete(self, name: str) -> None:
        name = self._unpinned(name)
        known = (*catalogue(), *self.others())
        if name not in known and self._jobs.find("download", name) is None:
            raise _not_found(name, "was not fetched by this engine")
        if any(r.draft == name != r.name for r in self.residents.values()):
            message = f"{name} is the draft of a loaded model. Unload that one first."
            raise RequestError(message, "model", "conflict")
        self.library.check_deletable(name)
        self.cancel(name)
        if name in self.residents:
            self.unload(name)
        self.library.delete(name)
        for kind in ("prefixes", "speed", "lookup"):
            self._store.remove(kind, slug(name))
        self._owed = [owed for owed in self._owed if owed != name]
        self._store.change(lambda choices: _without(choices, name))

    def pin(self, name: str, pinned: bool) -> None:
        name = self.library.resolve(name)
        if pinned and self.library.on_disk(name) is None:
            raise _not_found(name, "is not on disk")

        def edit(choices: Choices) -> Choices:
            others = tuple(other for other in choices.pinned if other != name)
            return replace(choices, pinned=(*others, name) if pinned else others)

        self._store.change(edit)

    def others(self) -> list[str]:
        """The models we know of, which need not be in the catalogue."""
        loads = (job.model for job in self._jobs.all() if job.kind == "load")
        return [*self.residents, *self._store.choices.added, *self.library.folders.values(), *loads]

    def _unpinned(self, name: str) -> str:
        name = self.library.resolve(name)
        if name in self._store.choices.pinned:
            raise RequestError(f"{name} is pinned. Unpin it first.", "model", "conflict")
        return name

    def _check(self, name: str, room: int, hint: str = "") -> None:
        """Refuse before anything is downloaded. Other faults are for the job to report."""
        with suppress(ModelError):
            footprint = self.library.footprint(name)
            self.advice.check_fit(name, footprint, room, hint)
            self.library.check_disk(name, footprint)

    def _load(self, job: Job, keep_reserve: bool) -> None:
        name = job.model
        resident = self._loader.load(name, keep_reserve, job.report)
        self._worker.call(lambda: self._watcher.act(resident)).result()
        self._remember(name)
        with self._lock:
            job.report("loading", 1)
            if name in self._promoted or (keep_reserve and not self.residents):
                keep_going(lambda: self._make_default(name))
                self._default = name
            self._owed = [owed for owed in self._owed if owed != name]
            self.residents = {**self.residents, name: resident}
            job.handle.succeed(None)
        _LOGGER.info("Loaded %s at %s in %.1f s.", name, resident.quant, resident.load_seconds)

    def _make_default(self, name: str) -> None:
        self._store.change(lambda choices: replace(choices, default_model=name))
        pinned = self._store.choices.pinned
        self._owed = [owed for owed in self._owed if owed in pinned]
        self._default = name

    def _remember(self, name: str) -> None:
        def edit(choices: Choices) -> Choices:
            return replace(choices, added=tuple(dict.fromkeys((*choices.added, name))))

        if name not in catalogue() and name not in self.library.folders:
            keep_going(lambda: self._store.change(edit))


def _without(choices: Choices, name: str) -> Choices:
    default = None if choices.default_model == name else choices.default_model
    return replace(choices, default_model=default, added=tuple(set(choices.added) - {name}))
