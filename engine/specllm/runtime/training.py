"""Trains a draft head while nobody needs the machine, if the user has asked for that."""

import logging
import time
from array import array
from collections import deque
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from specllm import storage
from specllm.decoding.drafters.heads import has_own_head
from specllm.errors import StorageError
from specllm.governor.policy import Level
from specllm.governor.watcher import Watcher
from specllm.registry.data_folder import DataFolder, slug
from specllm.registry.memory import return_memory
from specllm.registry.resident import Resident
from specllm.runtime.jobs import Job, Jobs
from specllm.runtime.residents import Residents
from specllm.runtime.scheduler import Scheduler
from specllm.runtime.work import Handle, Rank, Steps
from specllm.settings import MIB, Settings
from specllm.training.job import HeadTraining
from specllm.training.pairs import erase_private

IDLE_SECONDS = 120.0  # The quiet that training waits for, at first and after each request.
REPEAT_SECONDS = 7 * 86400.0
MEMORY_BYTES = 512 * MIB
_TORCH_BYTES = 384 * MIB
_OTHER_CORES = 0.5
MOST_PROMPTS, _LONGEST_PROMPT = 100, 2560
_VERSION = 1
_LOGGER = logging.getLogger(__name__)


def _last_run(resident: Resident) -> Path:
    return resident.heads_dir / f"{slug(resident.name)}.last-run.json"


class HouseholdPrompts:
    """The last few prompts, kept only while `train_on_requests` is on. Used on the worker."""

    def __init__(self, data: DataFolder, heads_dir: Path) -> None:
        self._data = data
        self._heads_dir = heads_dir
        self._path = data.path("requests.json")
        self._prompts: deque[tuple[str, array[int]]] = deque(maxlen=MOST_PROMPTS)
        self._unsaved = False
        if self._path and data.preferences.train_on_requests:
            with suppress(StorageError, LookupError, TypeError, ValueError, OverflowError):
                stored = storage.read_json(self._path, _VERSION) or {"prompts": []}
                self._prompts.extend((m, array("I", tokens)) for m, tokens in stored["prompts"])
        else:
            storage.try_saving(self.erase)

    def add(self, model: str, prompt: Sequence[int]) -> None:
        if self._data.preferences.train_on_requests and len(prompt) <= _LONGEST_PROMPT:
            self._prompts.append((model, array("I", prompt)))
            self._unsaved = True

    def of(self, model: str) -> list[list[int]]:
        return [list(prompt) for name, prompt in self._prompts if name == model]

    def forget(self, model: str) -> None:
        """Erase the prompts that were sent to one model, and all pairs made from any prompt."""
        kept = [entry for entry in self._prompts if entry[0] != model]
        if len(kept) < len(self._prompts):
            self.erase()
            self._prompts.extend(kept)
            self._unsaved = True
            self.save()

    def save(self) -> None:
        if self._path and self._unsaved:
            prompts = [(name, list(prompt)) for name, prompt in self._prompts]
            storage.write_json(self._path, _VERSION, {"prompts": prompts})
            self._unsaved = False

    def erase(self) -> None:
        """Also erases the training pairs that were made from them."""
        self._prompts.clear()
        self._unsaved = False
        self._data.remove("requests.json")
        try:
            if self._data.exclusive:
                erase_private(self._heads_dir)
        except OSError as error:
            raise StorageError(f"Cannot delete {error.filename}: {error.strerror}.") from error


class IdleTrainer:
    """A request interrupts training between steps. A busy app or low memory ends the job."""

    def __init__(
        self,
        settings: Settings,
        data: DataFolder,
        jobs: Jobs,
        scheduler: Scheduler,
        watcher: Watcher,
        residents: Residents,
    ) -> None:
        self.prompts = HouseholdPrompts(data, settings.heads_dir)
        self._possible = data.exclusive and "head" in settings.drafters
        self._data = data
        self._jobs = jobs
        self._scheduler = scheduler
        self._watcher = watcher
        self._residents = residents
        self._job: Job | None = None
        self._disturbed = time.monotonic()
        self._finished: dict[str, float] = {}  # Unix time of each model's last full run or failure.

    def tick(self) -> None:
        """Start or stop training."""
        resident, job = self._residents.default, self._job
        if not (self._possible and self._data.preferences.idle_training and self._calm()):
            self._disturbed = time.monotonic()
            self.stop()
        elif job and job.error:
            self._finished[job.model], self._job = time.time(), None
        elif resident and not self._jobs.running() and self._quiet() and self._due(resident):
            job = self._job = self._jobs.begin("train", resident.name)
            self._scheduler.add(job.handle, Rank.IDLE, self._steps(resident, job))

    def stop(self) -> None:
        """Training saves its place, and the next job resumes from there."""
        if self._job:
            self._job.handle.cancel()

    def forget_household(self) -> Handle[None]:
        """Erase the household's prompts, once any training that uses them has stopped."""
        self.stop()
        return self._scheduler.call(self.prompts.erase, Rank.IDLE)

    def _calm(self) -> bool:
        decision = self._watcher.reading.decision
        crowded = decision.busy_app or decision.cpu_text or min(decision.loads) > _OTHER_CORES
        return decision.level == Level.FULL and not crowded

    def _quiet(self) -> bool:
        return time.monotonic() - max(self._disturbed, self._scheduler.last_request) >= IDLE_SECONDS

    def _due(self, resident: Resident) -> bool:
        if has_own_head(resident.model):
            return False
        if resident.name not in self._finished:
            self._finished[resident.name] = 0
            with suppress(StorageError, TypeError, ValueError, KeyError):
                stored = storage.read_json(_last_run(resident), _VERSION) or {}
                self._finished[resident.name] = float(stored["time"])
        room = self._watcher.reading.host.tightest.room >= MEMORY_BYTES + _TORCH_BYTES
        return room and time.time() - self._finished[resident.name] >= REPEAT_SECONDS

    def _steps(self, resident: Resident, job: Job) -> Steps[None]:
        training = HeadTraining(
            resident.model,
            resident.heads_dir,
            resident.codec,
            memory_bytes=MEMORY_BYTES,
            prompts=self.prompts.of(resident.name),
        )
        try:
            with closing(training):
                while not training.step():
                    job.note(training.stage, training.progress)
                    yield None
                    while not self._quiet():
                        yield 1.0
            improved = training.improved
        finally:
            del training
            return_memory()
        finished = self._finished[resident.name] = time.time()
        storage.try_saving(
            lambda: storage.write_json(_last_run(resident), _VERSION, {"time": finished})
        )
        if improved:
            _LOGGER.info("A better draft head for %s is now in use.", resident.name)
            resident.forget_head()
            self._residents.apply()
