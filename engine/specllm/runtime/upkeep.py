"""The thread for all that happens by the clock, so that no request waits for it."""

import threading
import time
from collections.abc import Callable, Sequence

from specllm.errors import RequestError, log_failure
from specllm.governor.policy import MARGIN
from specllm.governor.watcher import SAMPLE_SECONDS, Watcher
from specllm.registry.data_folder import DataFolder
from specllm.runtime.residents import Residents
from specllm.runtime.scheduler import Scheduler
from specllm.runtime.training import IdleTrainer
from specllm.runtime.work import Handle, Rank
from specllm.storage import try_saving

SAVE_SECONDS = 30.0  # What replies taught is saved after this much quiet.


class Upkeep:
    """Runs its chores at each sample of the host, and whenever `changed` is set."""

    def __init__(
        self,
        changed: threading.Event,
        watcher: Watcher,
        scheduler: Scheduler,
        residents: Residents,
        data: DataFolder,
        trainer: IdleTrainer,
        chores: Sequence[Callable[[], None]],
    ) -> None:
        self._changed, self._watcher, self._scheduler = changed, watcher, scheduler
        self._residents, self._data, self._trainer = residents, data, trainer
        self._chores = (self._govern, trainer.tick, self._save_when_quiet, *chores)
        self._applying: Handle[None] | None = None
        self._applied_for: object = None
        self._restoring: threading.Thread | None = None
        self._saved = time.monotonic()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="upkeep", daemon=True)

    @property
    def healthy(self) -> bool:
        return self._thread.ident is None or self._thread.is_alive()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._changed.set()
        if self._thread.is_alive():
            self._thread.join(1)

    def _run(self) -> None:
        while not self._stopping:
            self._changed.wait(self._watcher.seconds_to_next_sample)
            self._changed.clear()
            for chore in self._chores:
                try:
                    chore()
                except RequestError:
                    pass  # The engine is stopping, or has too many jobs. It is tried again.
                except Exception as error:
                    log_failure("A chore", error)
                    time.sleep(SAMPLE_SECONDS)

    def _govern(self) -> None:
        """Take a sample if one is due, and have the residents follow the decision."""
        if self._watcher.seconds_to_next_sample > 0:
            return
        residents = self._residents
        reading = self._watcher.sample(self._data.preferences, residents.holdings)
        decision = reading.decision
        # An idle worker is left asleep until something that it acts on has changed.
        basis = (
            (decision.level, decision.threads, decision.cpu_text, decision.busy_app),
            reading.host.tightest.room // MARGIN,
            self._scheduler.last_request,
            list(residents.models),
        )
        if basis != self._applied_for and (self._applying is None or self._applying.future.done()):
            self._applied_for = basis
            self._applying = self._scheduler.call(residents.apply)
        for resident in residents.models.values():
            source, busy = (
                resident.view.waiting_draft,
                self._restoring and self._restoring.is_alive(),
            )
            if source and not busy and residents.has_room_for(source):
                self._restoring = threading.Thread(
                    target=residents.restore_draft,
                    args=(resident, source),
                    name="loader",
                    daemon=True,
                )
                self._restoring.start()

    def _save_when_quiet(self) -> None:
        """An engine that is never quiet saves all the same, ten times less often."""
        now, last_request = time.monotonic(), self._scheduler.last_request
        quiet, overdue = now - last_request > SAVE_SECONDS, now - self._saved > 10 * SAVE_SECONDS
        if last_request > self._saved and (quiet or overdue):
            self._saved = now
            self._scheduler.call(self._save, Rank.CHORE)

    def _save(self) -> None:
        self._residents.save()
        try_saving(self._trainer.prompts.save)
