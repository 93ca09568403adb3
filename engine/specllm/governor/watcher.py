"""The governor's loop: sample the host, decide, and have the worker act on it."""

import ctypes
import gc
import logging
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from specllm.errors import RequestError
from specllm.governor.host import Probe
from specllm.governor.policy import MARGIN, Decision, Level, Snapshot, decide
from specllm.governor.resident import Resident, Share
from specllm.governor.store import Store
from specllm.governor.work import Handle
from specllm.governor.worker import Worker, log_failure
from specllm.models.load import set_threads
from specllm.settings import MIB

SAMPLE_SECONDS = 0.5
CACHE_LIMIT = 1024 * MIB
_LOGGER = logging.getLogger(__name__)


def return_memory() -> None:
    """Hand freed memory back to the system, where the allocators would keep it."""
    gc.collect()
    with suppress(OSError, AttributeError):  # Only glibc has this.
        ctypes.CDLL(None).malloc_trim(0)
    if (torch := sys.modules.get("torch")) and hasattr(torch, "cuda"):
        torch.cuda.empty_cache()


class Watcher:
    """Runs on a thread of its own, so that no request waits for a measurement."""

    def __init__(
        self,
        probe: Probe,
        store: Store,
        worker: Worker,
        residents: Callable[[], Sequence[Resident]],
        wake: threading.Event,
    ) -> None:
        self.probe = probe
        self.host = probe.sample(store.preferences.memory_reserve)
        self.decision = decide(Snapshot(self.host), Decision())
        self.chores: list[Callable[[], None]] = []  # Run after each sample, and when woken.
        self._store = store
        self._worker = worker
        self._residents = residents
        self._wake = wake
        self._deciding = threading.Lock()
        self._stopping = False
        self._acting: Handle[None] | None = None
        self._acted_on: object = None
        self._holdings: tuple[Counter[Level], Counter[Level]] = (Counter(), Counter())
        self._threads = 0
        self._restoring: threading.Thread | None = None
        self._thread = threading.Thread(target=self._run, name="governor", daemon=True)

    @property
    def healthy(self) -> bool:
        return self._thread.ident is None or self._thread.is_alive()

    def start(self) -> None:
        self.refresh()
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(1)

    def room(self, keep_reserve: bool = True) -> int:
        """The bytes that a new model may take. Drafts and unpinned caches would make way."""
        main, gpu = self.probe.memory(self._store.preferences.memory_reserve)
        memory = gpu or main
        held = sum(sum(r.held.values()) - r.held.get(Level.NO_PINS, 0) for r in self._residents())
        return (memory.room if keep_reserve else memory.free) + held

    def refresh(self, incoming: int = 0) -> Handle[None]:
        """Decide now, as if `incoming` more bytes were in use. Done once the worker has acted."""
        self._decide(incoming)
        return self._worker.call(self.act)

    def act(self, *arriving: Resident) -> None:
        """On the worker: bring the threads and every model into line with the decision."""
        decision, memory = self.decision, self.host.tightest
        if arriving or decision.threads != self._threads:
            set_threads(decision.threads)
            self._threads = decision.threads
        residents = (*self._residents(), *arriving)
        limit = min(CACHE_LIMIT, memory.total // 8)
        held: Counter[Level] = Counter()
        wanted: Counter[Level] = Counter()
        for resident in residents:
            before = (resident.decision.level, sum(resident.held.values()))
            resident.apply(decision, Share(limit // len(residents), memory.room // len(residents)))
            if decision.level > before[0] or before[1] - sum(resident.held.values()) > MARGIN:
                return_memory()
            held.update(resident.held)
            wanted.update(resident.wanted)
        self._holdings = (held, wanted)
        self._wake.set()

    def _run(self) -> None:
        while not self._stopping:
            self._wake.wait(self.host.time + SAMPLE_SECONDS - time.monotonic())
            self._wake.clear()
            for chore in (self._govern, *self.chores):
                try:
                    chore()
                except RequestError:
                    pass  # The engine is stopping, or too busy for a chore. It will come round.
                except Exception as error:
                    log_failure("The governor", error)
                    time.sleep(SAMPLE_SECONDS)

    def _decide(self, incoming: int = 0) -> None:
        with self._deciding:
            preferences = self._store.preferences
            held, wanted = self._holdings  # Read first: what is not held must already show as free.
            self.host = self.probe.sample(preferences.memory_reserve, preferences.give_way_to)
            last = self.decision
            self.decision = decide(Snapshot(self.host.less(incoming), held, wanted), last)
        if self.decision.level != last.level:
            level = self.decision.level.name.lower().replace("_", " ")
            _LOGGER.info("Memory plan is now '%s': %s.", level, self.decision.memory_text)

    def _govern(self) -> None:
        if time.monotonic() - self.host.time < SAMPLE_SECONDS:
            return
        self._decide()
        decision = self.decision
        # An idle worker is left asleep until something that it acts on has changed.
        basis = (
            (decision.level, decision.threads, decision.cpu_text, decision.busy_app),
            self.host.tightest.room // MARGIN,
            self._worker.last_request,
            [resident.name for resident in self._residents()],
        )
        if basis != self._acted_on and (self._acting is None or self._acting.future.done()):
            self._acted_on = basis
            self._acting = self._worker.call(self.act)
        self._restore_a_draft()

    def has_room_for_draft(self, resident: Resident) -> bool:
        waiting = resident.drafters.waiting_bytes
        allowed = self.decision.level < Level.NO_DRAFT
        return allowed and 0 < waiting <= self.host.tightest.room - MARGIN

    def _restore_a_draft(self) -> None:
        def restore(resident: Resident) -> None:
            resident.drafters.load_draft()
            with suppress(RequestError):
                self._worker.call(self.act).result()

        if self._restoring and self._restoring.is_alive():
            return
        if resident := next(filter(self.has_room_for_draft, self._residents()), None):
            self._restoring = threading.Thread(target=restore, args=(resident,), daemon=True)
            self._restoring.start()
