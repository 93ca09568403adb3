"""Carries the governor's decisions to the worker, which applies them to the models."""

import threading
from contextlib import suppress

from specllm.errors import RequestError
from specllm.governor.policy import MARGIN, Level
from specllm.governor.watcher import Watcher
from specllm.registry.data_folder import DataFolder
from specllm.registry.drafters import DraftSource
from specllm.registry.resident import Resident
from specllm.registry.residents import Residents
from specllm.runtime.scheduler import Scheduler
from specllm.runtime.work import Handle


class Enforcer:
    def __init__(
        self,
        watcher: Watcher,
        scheduler: Scheduler,
        residents: Residents,
        data: DataFolder,
        changed: threading.Event,
    ) -> None:
        self._watcher, self._scheduler, self._residents = watcher, scheduler, residents
        self._data, self._changed = data, changed
        self._applying: Handle[None] | None = None
        self._applied_for: object = None
        self._restoring: threading.Thread | None = None

    def room(self, keep_reserve: bool = True) -> int:
        """The bytes that a new model may take. Drafts and unpinned caches would make way."""
        yielding = self._residents.holdings.at(Level.NO_CACHES, Level.NO_DRAFT, Level.PLAIN)
        main, gpu = self._watcher.meter.memory(self._data.preferences.memory_reserve)
        memory = gpu or main
        return (memory.room if keep_reserve else memory.free) + yielding

    def has_room_for(self, draft: DraftSource) -> bool:
        reading = self._watcher.reading
        allowed = reading.decision.level < Level.NO_DRAFT
        return allowed and draft.nbytes <= reading.host.tightest.room - MARGIN

    def refresh(self, incoming: int = 0) -> Handle[None]:
        """Decide now, as if `incoming` more bytes were in use. Done once the worker has acted."""
        self._watcher.sample(self._data.preferences, self._residents.holdings, incoming)
        return self._scheduler.call(self.apply)

    def apply(self) -> None:
        """On the worker."""
        self._residents.apply(self._watcher.reading)
        self._changed.set()

    def tick(self) -> None:
        """Take a sample if one is due, and act on it."""
        if self._watcher.seconds_to_next_sample > 0:
            return
        reading = self._watcher.sample(self._data.preferences, self._residents.holdings)
        decision = reading.decision
        # An idle worker is left asleep until something that it acts on has changed.
        basis = (
            (decision.level, decision.threads, decision.cpu_text, decision.busy_app),
            reading.host.tightest.room // MARGIN,
            self._scheduler.last_request,
            list(self._residents.models),
        )
        if basis != self._applied_for and (self._applying is None or self._applying.future.done()):
            self._applied_for = basis
            self._applying = self._scheduler.call(self.apply)
        if not (self._restoring and self._restoring.is_alive()):
            self._restore_a_draft()

    def _restore_a_draft(self) -> None:
        for resident in self._residents.models.values():
            if (source := resident.view.waiting_draft) and self.has_room_for(source):
                self._restoring = threading.Thread(
                    target=self._restore, args=(resident, source), name="loader", daemon=True
                )
                self._restoring.start()
                return

    def _restore(self, resident: Resident, source: DraftSource) -> None:
        def adopt() -> None:
            resident.drafters.offer_draft(draft)
            self.apply()

        draft = source.try_load()
        with suppress(RequestError):  # The engine is stopping.
            self._scheduler.call(adopt).result()
