"""The one owner of a model's life: which are loaded, which is the default, and when one goes."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from specllm.errors import LostWeightsError, ModelError, RequestError, error_code, error_text
from specllm.governor.policy import Level
from specllm.governor.watcher import Watcher
from specllm.registry import loading
from specllm.registry.advice import Advice
from specllm.registry.catalogue import catalogue
from specllm.registry.data_folder import DECLINED, Choices, DataFolder, slug
from specllm.registry.library import Library
from specllm.registry.resident import Resident
from specllm.registry.residents import Residents, return_memory
from specllm.runtime.enforcer import Enforcer
from specllm.runtime.jobs import RETRY_SECONDS, Job, Jobs, may_pass
from specllm.runtime.reading import ReaderKeeper
from specllm.runtime.scheduler import Scheduler
from specllm.runtime.work import Rank
from specllm.settings import NONE, Settings
from specllm.storage import try_saving

NOT_WANTED = (
    "This engine is set to run with no language model. Choose one in Home Assistant or the panel."
)
_LOGGER = logging.getLogger(__name__)


class ModelState(NamedTuple):
    """The status's fields of these names."""

    state: str
    error: str | None = None
    error_code: str | None = None
    model_wanted: bool = True


def _not_found(name: str, why: str) -> RequestError:
    return RequestError(f"The model {name!r:.200} {why}.", "model", "model_not_found")


class Lifecycle:
    """Changes take `_lock` and may then wait for the worker, so the worker must never make one."""

    def __init__(
        self,
        settings: Settings,
        data: DataFolder,
        jobs: Jobs,
        scheduler: Scheduler,
        residents: Residents,
        watcher: Watcher,
        enforcer: Enforcer,
        reader: ReaderKeeper,
    ) -> None:
        self._reader = reader
        choices = data.choices
        self.library = Library(settings, (choices.default_model or "", *choices.pinned))
        self.advice = Advice(self.library)
        self._settings, self._data, self._jobs, self._scheduler = settings, data, jobs, scheduler
        self._residents, self._watcher, self._enforcer = residents, watcher, enforcer
        self._lock = threading.RLock()
        self._loading = threading.Lock()  # Or two models could both count on the same room.
        self._successors: set[str] = set()  # Loading, to be the default once they can answer.
        first = choices.starting_model(settings)
        self._default = first and self.library.folders.get(first, first)  # NONE if none is wanted.
        pinned = choices.pinned if data.exclusive else ()
        # What should be loaded without anyone asking, and is not yet.
        self._owed = [n for n in dict.fromkeys((self._default, *pinned)) if n and n != NONE]
        self._started = False
        self._next_try = 0.0

    # What there is

    @property
    def default(self) -> Resident | None:
        """The chosen model; or, if that is neither here nor on its way, any other."""
        models, name = self._residents.models, self._default or ""
        if name == NONE or name in models or self._jobs.running(name, "load"):
            return models.get(name)
        return next(iter(models.values()), None)

    @property
    def _is_wanted(self) -> bool:
        """Choosing no model holds until a default is on its way, and again if that one fails."""
        loads = self._jobs.running(None, "load")
        return self._default != NONE or any(job.model in self._successors for job in loads)

    def state(self) -> ModelState:
        started = self._started  # These are read first, or a load could end unseen in between.
        loads = [job for job in self._jobs.all() if job.kind == "load"]
        loading = not started or any(job.running for job in loads)
        if self.default:
            return ModelState("ready")
        if not self._is_wanted:
            return ModelState("ready", model_wanted=False)
        if loading:
            return ModelState("loading")
        if loads and (error := loads[-1].error):
            return ModelState("error", error_text(error), error_code(error))
        text = "No model is loaded. Choose one in Home Assistant or the panel."
        return ModelState("error", text, "no_model")

    def find(self, name: str | None) -> Resident:
        wanted = None if name in (None, "", "default") else self.library.folders.get(name, name)
        if resident := self._residents.models.get(wanted) if wanted else self.default:
            return resident
        if wanted and (self._jobs.running(wanted, "load") or not self._started):
            raise RequestError(f"{wanted!r:.200} is still loading.", code="not_ready")
        if wanted:
            raise _not_found(wanted, "is not loaded")
        if not (state := self.state()).model_wanted:
            raise RequestError(NOT_WANTED, code="no_model")
        raise RequestError(state.error or "The model is still loading.", code="not_ready")

    def known(self) -> list[str]:
        """The catalogue, and every other model that this engine was given or has fetched."""
        choices, library = self._data.choices, self.library
        loads = (job.model for job in self._jobs.all() if job.kind == "load")
        stored = (*choices.added, *choices.pinned, *library.folders.values(), *library.fetched())
        stored += tuple(library.offered())
        return list(dict.fromkeys((*catalogue(), *self._residents.models, *stored, *loads)))

    def freed_by_a_new_default(self) -> int:
        """Bytes beyond `Enforcer.room`, which already counts drafts and unpinned caches."""
        old = self._residents.models.get(self._replaceable() or "")
        return old.model.nbytes + old.view.holdings.at(Level.NO_PINS) if old else 0

    # Coming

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
                if last is None or (last.error and may_pass(last.error)):
                    with suppress(RequestError):
                        jobs.append(self._jobs.begin("load", name))
            self._started, self._next_try = True, time.monotonic() + RETRY_SECONDS
            self._jobs.spawn(jobs, partial(self._load, keep_reserve=False))

    def load(self, name: str, default: bool) -> Job:
        is_first = not self._residents.models
        if name == NONE:
            if not (default or is_first):
                message = "To run with no language model, choose `none` as the default."
                raise RequestError(message, "model", "invalid_model")
            return self._go_without()
        # `--model none` gives way to the first model. A stored choice gives way only to a default.
        default |= is_first and not self._is_wanted and self._data.choices.default_model != DECLINED
        name = self.library.resolve(name)
        if name not in self._residents.models and not self._jobs.running(name, "load"):
            room = self._enforcer.room() + default * self.freed_by_a_new_default()
            others = set(self._residents.models) - {default and self._replaceable()}
            self._check(name, room, " Unloading another model would make room." * bool(others))
        with self._lock:
            if running := self._jobs.running(name, "load"):
                if default:
                    self._successors.add(name)
                return running[0]
            loaded = name in self._residents.models
            if loaded and default:
                self._store_default(name)
                self._replace_default(name, self._replaceable())
            job = self._jobs.begin("load", name)
            (self._successors.add if default else self._successors.discard)(name)
            if loaded:
                job.handle.succeed(None)
            else:
                self._jobs.spawn([job], partial(self._load, keep_reserve=True))
            return job

    def download(self, name: str) -> Job:
        def work(job: Job) -> None:
            loading.fetch(self.library, self.advice, name, total, job.report)
            self._remember(name)
            if draft := self.library.draft_of(name):
                loading.fetch_draft(self.library, draft, job.report)

        name, total = self.library.resolve(name), self._watcher.reading.host.tightest.total
        self._check(name, total)
        with self._lock:
            if running := self._jobs.running(name, "download"):
                return running[0]
            job = self._jobs.begin("download", name)
            self._jobs.spawn([job], work)
            return job

    def pin(self, name: str, pinned: bool) -> None:
        name = self.library.resolve(name)
        if pinned and self.library.on_disk(name) is None:
            raise _not_found(name, "is not on disk")

        def edit(choices: Choices) -> Choices:
            others = tuple(other for other in choices.pinned if other != name)
            return replace(choices, pinned=(*others, name) if pinned else others)

        with self._lock:
            self._data.change(edit)
            self._trim_owed()

    # Going

    def cancel(self, name: str) -> None:
        with self._lock:
            for job in self._jobs.running(self.library.resolve(name)):
                job.handle.cancel()

    def dismiss(self, name: str) -> None:
        """Forget a failed load or download. The load is not tried again, or it would come back."""
        name = self.library.resolve(name)
        with self._lock:
            forgotten = self._jobs.forget_failures(name, "load", "download")
            if any(job.kind == "load" for job in forgotten):
                self._owed = [owed for owed in self._owed if owed != name]

    def unload(self, name: str) -> None:
        """Replies under way finish first, and the memory goes back after the last of them.

        The last model stays the default, so that it comes back at the next start.
        """
        name = self.library.resolve(name)
        with self._lock:
            self._check_unpinned(name)
            if name not in self._residents.models and not self._jobs.running(name, "load"):
                raise _not_found(name, "is not loaded")
            self._remove(name)
        with suppress(TimeoutError):
            self._scheduler.call(return_memory, Rank.CHORE).result(2)
        self._enforcer.refresh()

    def delete(self, name: str) -> None:
        name = self.library.resolve(name)
        with self._lock:
            if not ((last := self._jobs.find("load", name)) and last.error):
                self._check_unpinned(name)
            if name not in self.known() and self._jobs.find("download", name) is None:
                raise _not_found(name, "was not fetched by this engine")
            if any(r.draft == name != r.name for r in self._residents.models.values()):
                message = f"{name} is the draft of a loaded model. Unload that one first."
                raise RequestError(message, "model", "conflict")
            self.library.check_deletable(name)
            self._remove(name)
        for job in self._jobs.all():
            if job.model == name:
                job.wait_for_thread(2)
        self.library.delete(name)
        for kind in ("prefixes", "speed", "lookup"):
            self._data.remove(kind, slug(name))
        with self._lock:
            self._data.change(partial(_without, name=name, was_default=self._default == name))
            self._default = None if self._default == name else self._default
            self._trim_owed()
            self._jobs.forget_failures(name)
        self._enforcer.refresh()

    # The steps of a change

    def _go_without(self) -> Job:
        """Have no default model. The job is done already, and is not listed."""
        with self._lock:
            self._store_default(DECLINED)
            coming, self._successors = self._successors, set()
            self._replace_default(NONE, self._replaceable())
            for name in coming.difference(self._data.choices.pinned):
                for load in self._jobs.running(name, "load"):
                    load.handle.cancel()
        self._enforcer.refresh()
        job = Job("load", NONE, threading.Event())
        job.handle.succeed(None)
        return job

    def _check_unpinned(self, name: str) -> None:
        if name in self._data.choices.pinned:
            raise RequestError(f"{name} is pinned. Unpin it first.", "model", "conflict")

    def _check(self, name: str, room: int, hint: str = "") -> None:
        """Refuse before anything is downloaded. Other faults are for the job to report."""
        with suppress(ModelError):
            footprint = self.library.footprint(name)
            self.advice.check_fit(name, footprint, room, hint)
            self.library.check_disk(name, footprint)

    def _replaceable(self) -> str | None:
        """The model that a new default would unload."""
        old = self.default
        return old.name if old and old.name not in self._data.choices.pinned else None

    def _load(self, job: Job, keep_reserve: bool) -> None:
        try:
            self._fetch_and_load(job, keep_reserve)
        except LostWeightsError:  # They have been removed, so they are now made afresh.
            self._fetch_and_load(job, keep_reserve)

    def _fetch_and_load(self, job: Job, keep_reserve: bool) -> None:
        name, library = job.model, self.library

        def room() -> int:
            freed = self.freed_by_a_new_default() if name in self._successors else 0
            return self._enforcer.room(keep_reserve) + freed - self._reader.awaited_bytes

        # The reader is small and serves alone, so it gets the network first.
        while self._reader.loading and library.on_disk(name) is None:
            job.report("queued", 0)
            time.sleep(0.05)
        target = loading.fetch(library, self.advice, name, room(), job.report)
        self._remember(name)
        draft = loading.try_draft(library, name, job.report)
        with self._loading:
            self.advice.check_fit(name, target.footprint, room())
            job.report("loading", 0)
            tight = target.footprint.memory > self._enforcer.room(keep_reserve)
            with self._in_place_of_the_default(job) if tight else nullcontext():
                self._enforcer.refresh(incoming=target.footprint.weights).result()
                draft_name = library.draft_of(name)
                resident = loading.load(
                    self._settings, self._data, target, draft_name, draft, job.report
                )
                self._enforcer.refresh()
                if (source := resident.drafters.waiting) and self._enforcer.has_room_for(source):
                    resident.drafters.offer_draft(source.try_load())
                self._admit(job, resident, asked=keep_reserve)
        _LOGGER.info("Loaded %s at %s in %.1f s.", name, resident.quant, resident.load_seconds)

    @contextmanager
    def _in_place_of_the_default(self, job: Job) -> Iterator[None]:
        """Unload the default model first, where both do not fit. If the load fails, it returns."""
        with self._lock:
            old = self._replaceable() if job.model in self._successors else None
            if old:
                self._default = job.model  # Requests are now told to wait for this one.
                self._remove(old)
        try:
            while old and self._scheduler.has_work_for(old):
                job.report("loading", 0)
                time.sleep(0.05)
            return_memory()
            yield
        except BaseException:
            with self._lock, suppress(RequestError):
                if old and self._default != NONE:
                    self._default, self._owed = old, [old, *self._owed]
                    again = self._jobs.begin("load", old)
                    self._jobs.spawn([again], partial(self._load, keep_reserve=False))
            raise

    def _admit(self, job: Job, resident: Resident, asked: bool) -> None:
        name = resident.name
        with self._lock:
            job.report("loading", 1)  # Raises if the job was cancelled.
            is_first = asked and not self._residents.models and self._default != NONE
            takes_over = name in self._successors or is_first
            old = self._replaceable()
            reading = self._watcher.reading
            self._scheduler.call(partial(self._residents.admit, resident, reading)).result()
            self._owed = [owed for owed in self._owed if owed != name]
            if takes_over:
                try_saving(partial(self._store_default, name))
                self._replace_default(name, old)
            job.handle.succeed(None)

    def _store_default(self, name: str) -> None:
        self._data.change(lambda choices: replace(choices, default_model=name))

    def _replace_default(self, name: str, old: str | None) -> None:
        before, self._default = self._default, name
        self._trim_owed()
        if before and before != name and before not in self._data.choices.pinned:
            for job in self._jobs.running(before, "load"):
                job.handle.cancel()
        if old and old != name:
            self._remove(old)
            self._scheduler.call(return_memory, Rank.CHORE)

    def _remove(self, name: str) -> None:
        """Stop the model's jobs and unload it. If it was the default, another takes its place."""
        self.cancel(name)
        if name in self._residents.models:
            reading = self._watcher.reading
            self._scheduler.call(partial(self._residents.remove, name, reading)).result()
        if name == self._default and (heir := next(iter(self._residents.models), None)):
            try_saving(partial(self._store_default, heir))
            self._replace_default(heir, None)

    def _trim_owed(self) -> None:
        """Stop trying to load what is no longer the default or pinned."""
        wanted = (self._default, *self._data.choices.pinned)
        self._owed = [owed for owed in self._owed if owed in wanted]

    def _remember(self, name: str) -> None:
        def edit(choices: Choices) -> Choices:
            return replace(choices, added=tuple(dict.fromkeys((*choices.added, name))))

        if name not in catalogue() and name not in self.library.folders:
            try_saving(partial(self._data.change, edit))


def _without(choices: Choices, name: str, was_default: bool) -> Choices:
    """With NONE as the default, the next start does not download a model that nobody chose."""
    default = choices.default_model or (name if was_default else None)
    return replace(
        choices,
        default_model=NONE if default == name else default,
        pinned=tuple(other for other in choices.pinned if other != name),
        added=tuple(other for other in choices.added if other != name),
    )
