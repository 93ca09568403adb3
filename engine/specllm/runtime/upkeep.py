"""The thread for all that happens by the clock, so that no request waits for it."""

import threading
import time

from specllm.errors import RequestError, log_failure
from specllm.governor.watcher import SAMPLE_SECONDS, Watcher
from specllm.registry.residents import Residents
from specllm.runtime.enforcer import Enforcer
from specllm.runtime.lifecycle import Lifecycle
from specllm.runtime.reading import ReaderKeeper
from specllm.runtime.scheduler import Scheduler
from specllm.runtime.status import Status
from specllm.runtime.training import IdleTrainer
from specllm.runtime.work import Rank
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
        enforcer: Enforcer,
        lifecycle: Lifecycle,
        trainer: IdleTrainer,
        status: Status,
        reader: ReaderKeeper,
    ) -> None:
        self._changed, self._watcher, self._scheduler = changed, watcher, scheduler
        self._residents, self._trainer = residents, trainer
        self._chores = (
            enforcer.tick,
            reader.load_if_owed,
            lifecycle.load_owed,
            trainer.tick,
            self._save_when_quiet,
            status.publish_if_changed,
        )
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
