"""The one owner of what is resident: models and their drafts, the reader, pins and the default."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from types import MappingProxyType

from specllm.errors import RequestError
from specllm.governor.policy import MARGIN, Holdings, Level
from specllm.governor.watcher import Watcher
from specllm.models.load import set_threads
from specllm.registry.data_folder import DECLINED, DataFolder
from specllm.registry.drafters import DraftSource
from specllm.registry.memory import return_memory, share_out
from specllm.registry.resident import Resident, ResidentReader
from specllm.runtime.jobs import Job, Jobs
from specllm.runtime.scheduler import Scheduler
from specllm.runtime.work import Handle, Rank
from specllm.settings import NONE
from specllm.storage import try_saving


def not_found(name: str, why: str) -> RequestError:
    return RequestError(f"The model {name!r:.200} {why}.", "model", "model_not_found")


class Residents:
    """Any thread may read the attributes, and only this class changes them.

    A change takes `lock` and may then wait for the worker, so the worker must never make one.
    `failures` says which models failed the self-test.
    """

    def __init__(
        self,
        chosen: str | None,
        failures: Mapping[str, str],
        data: DataFolder,
        jobs: Jobs,
        scheduler: Scheduler,
        watcher: Watcher,
        changed: threading.Event,
    ) -> None:
        self.models: Mapping[str, Resident] = MappingProxyType({})  # Always replaced whole.
        self.holdings = Holdings()
        self.reader: ResidentReader | None = None
        self.chosen = chosen  # The default's name, loaded or not. NONE if no model is wanted.
        self.successors: set[str] = set()  # Loading, to be the default once they can answer.
        self.failures = failures
        self.lock = threading.RLock()
        self._data, self._jobs, self._scheduler = data, jobs, scheduler
        self._watcher, self._changed = watcher, changed
        self._owed = {chosen, *(self.pinned if data.exclusive else ())}
        self._set_aside: str | None = None  # The default, if it was unloaded only for a while.
        self._threads = 0

    # What there is

    @property
    def pinned(self) -> tuple[str, ...]:
        return self._data.choices.pinned

    @property
    def default(self) -> Resident | None:
        """The chosen model; or, if that is neither here nor on its way, a stand-in."""
        models, name = self.models, self.chosen or ""
        if name == NONE or name in models or self._jobs.running(name, "load"):
            return models.get(name)
        return min(models.values(), key=lambda each: each.name in self.failures, default=None)

    @property
    def owed(self) -> list[str]:
        """What should be loaded without anyone asking, and is not yet."""
        wanted = dict.fromkeys((self.chosen, *self.pinned))
        return [name for name in wanted if name and name != NONE and name in self._owed]

    @property
    def wants_a_model(self) -> bool:
        """Choosing no model holds until a default is on its way, and again if that one fails."""
        loads = self._jobs.running(None, "load")
        return self.chosen != NONE or any(job.model in self.successors for job in loads)

    @property
    def replaceable(self) -> str | None:
        """The model that a new default would unload."""
        old = self.default
        return old.name if old and old.name not in self.pinned else None

    @property
    def freed_by_a_new_default(self) -> int:
        """In bytes, without its draft and unpinned caches, which count as room anyway."""
        old = self.models.get(self.replaceable or "")
        return old.model.nbytes + old.view.holdings.at(Level.NO_PINS) if old else 0

    @property
    def _is_set_aside(self) -> bool:
        return self.chosen is not None and self.chosen == self._set_aside

    def room(self, keep_reserve: bool = True, as_default: bool = False) -> int:
        """The bytes that a new model may take. Drafts and unpinned caches would make way."""
        yielding = self.holdings.at(Level.NO_CACHES, Level.NO_DRAFT, Level.PLAIN)
        yielding += self.freed_by_a_new_default if as_default else 0
        main, gpu = self._watcher.meter.memory(self._data.preferences.memory_reserve)
        memory = gpu or main
        return (memory.room if keep_reserve else memory.free) + yielding

    # Coming

    def admit_reader(self, reader: ResidentReader) -> None:
        self.reader = reader

    def expect(self, name: str, as_default: bool) -> None:
        (self.successors.add if as_default else self.successors.discard)(name)

    def admit(self, job: Job, resident: Resident, asked: bool, displaced: str | None) -> None:
        """Finish a load. `displaced` is the default that was unloaded to make way for it."""
        name = resident.name
        with self.lock:
            job.report("loading", 1)  # Raises if the job was cancelled.
            is_first = asked and not self.models and self.chosen != NONE and not self._is_set_aside
            takes_over, old = name in self.successors or is_first, self.replaceable
            if takes_over:
                self._check_successor(name, displaced)
            self._threads = 0  # Loading may have imported torch, whose threads are not set yet.
            self._scheduler.call(partial(self._apply, {**self.models, name: resident})).result()
            self._owed.discard(name)
            if takes_over:
                try_saving(partial(self._store_default, name))
                self._replace_default(name, old)
            job.handle.succeed(None)

    def choose(self, name: str) -> None:
        """Make a resident model the default, or have none with NONE."""
        with self.lock:
            self._check_successor(name)
            self._store_default(DECLINED if name == NONE else name)
            self._replace_default(name, self.replaceable)
            if name == NONE:
                coming, self.successors = self.successors, set()
                for other in coming.difference(self.pinned):
                    self._jobs.cancel(other, "load")

    def pin(self, name: str, pinned: bool) -> None:
        with self.lock:
            others = tuple(other for other in self.pinned if other != name)
            self._data.change(lambda old: replace(old, pinned=others + (name,) * pinned))

    # Going

    def unload(self, name: str, temporary: bool = False) -> None:
        """Replies under way finish first, and the memory goes back after the last of them.

        The last model stays the default, so that it comes back at the next start. So does one
        that goes as `temporary`: another only stands in until it is loaded again.
        """
        with self.lock:
            self._check_unpinned(name)
            if name not in self.models and not self._jobs.running(name, "load"):
                raise not_found(name, "is not loaded")
            if name == self.chosen:
                self._set_aside = name if temporary else None
            self._remove(name, temporary)
        with suppress(TimeoutError):
            self._scheduler.call(return_memory, Rank.CHORE).result(2)
        self.refresh()

    def make_way_for(self, name: str) -> str | None:
        """Unload the default ahead of its successor, where both do not fit. Gives its name."""
        with self.lock:
            if old := self.replaceable if name in self.successors else None:
                self.chosen = name  # Requests are now told to wait for this one.
                self._remove(old)
            return old

    def reinstate(self, name: str) -> bool:
        """Choose the model that made way again, unless no model is wanted by now."""
        with self.lock:
            if self.chosen != NONE:
                self.chosen = name
                self._owed.add(name)
            return self.chosen == name

    def cancel(self, name: str) -> None:
        """Stop the model's jobs. A failure is dismissed, and its load is not tried again."""
        with self.lock:
            self._jobs.forget_failures(name, "load", "download")
            self._jobs.cancel(name)
            self._owed.discard(name)

    def evict(self, name: str) -> None:
        """Unload a model that is to be deleted. A pin holds unless its model will not load."""
        with self.lock:
            if not ((last := self._jobs.find("load", name)) and last.error):
                self._check_unpinned(name)
            if any(each.draft == name != each.name for each in self.models.values()):
                message = f"{name} is the draft of a loaded model. Unload that one first."
                raise RequestError(message, "model", "conflict")
            self._remove(name)

    def forget(self, name: str) -> None:
        """Drop every choice of a deleted model."""
        with self.lock:
            was_default = self.chosen == name
            self._data.change(lambda choices: choices.without(name, was_default))
            self.chosen = None if was_default else self.chosen
            self._owed.discard(name)
            self._jobs.forget_failures(name)
        self.refresh()

    def save(self) -> None:
        """On the worker."""
        for resident in self.models.values():
            resident.save()

    def close(self) -> None:
        """On the worker."""
        self.save()
        self.models = MappingProxyType({})

    # Following the governor

    def refresh(self, incoming: int = 0) -> Handle[None]:
        """Decide now, as if `incoming` more bytes were in use. Done once the worker has acted."""
        self._watcher.sample(self._data.preferences, self.holdings, incoming)
        return self._scheduler.call(self.apply)

    def apply(self) -> None:
        """On the worker. Bring the threads and every model into line with the last decision."""
        self._apply(self.models)

    def has_room_for(self, draft: DraftSource) -> bool:
        reading = self._watcher.reading
        allowed = reading.decision.level < Level.NO_DRAFT
        return allowed and draft.nbytes <= reading.host.tightest.room - MARGIN

    def restore_draft(self, resident: Resident, source: DraftSource) -> None:
        """Load a draft that was let go of for want of memory. This takes seconds."""

        def adopt() -> None:
            resident.drafters.offer_draft(draft)
            self.apply()

        draft = source.try_load()
        with suppress(RequestError):  # The engine is stopping.
            self._scheduler.call(adopt).result()

    # The steps of a change

    def _apply(self, models: Mapping[str, Resident]) -> None:
        reading = self._watcher.reading
        if reading.decision.threads != self._threads:
            set_threads(reading.decision.threads)
            self._threads = reading.decision.threads
        holdings = share_out(models.values(), reading, self._data.preferences)
        self.models, self.holdings = MappingProxyType(models), holdings
        self._changed.set()

    def _check_unpinned(self, name: str) -> None:
        if name in self.pinned:
            raise RequestError(f"{name} is pinned. Unpin it first.", "model", "conflict")

    def _check_successor(self, name: str, displaced: str | None = None) -> None:
        """A model that failed the self-test never takes the place of one that passed."""
        old = displaced or (default.name if (default := self.default) else None)
        if (error := self.failures.get(name)) and old and old not in self.failures:
            raise RequestError(f"{error} {old} stays the default.", "model", "conflict")

    def _store_default(self, name: str) -> None:
        self._data.change(lambda choices: replace(choices, default_model=name))

    def _replace_default(self, name: str, old: str | None) -> None:
        before, self.chosen = self.chosen, name
        if before and before != name and before not in self.pinned:
            self._jobs.cancel(before, "load")
        if old and old != name:
            self._remove(old)
            self._scheduler.call(return_memory, Rank.CHORE)

    def _remove(self, name: str, temporary: bool = False) -> None:
        """Stop the model's jobs and unload it. If it was the default, another takes its place."""

        def drop() -> None:
            models = dict(self.models)
            resident = models.pop(name)
            resident.unloaded = True
            resident.save()
            self._apply(models)

        self._jobs.cancel(name)
        if name in self.models:
            self._scheduler.call(drop).result()
        if name == self.chosen and not temporary and (heir := self.default):
            try_saving(partial(self._store_default, heir.name))
            self.chosen = heir.name
