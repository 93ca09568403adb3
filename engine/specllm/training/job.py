"""A whole run of collecting, training and judging, in short steps that can stop and resume."""

import importlib
import logging
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from specllm.chat.codec import Codec
from specllm.decoding.drafters.head import HeadDrafter, Tables
from specllm.decoding.drafters.heads import has_own_head
from specllm.errors import CorruptFileError, ModelError
from specllm.models.base import Model
from specllm.models.native import NativeModel
from specllm.storage import read_json, write_json
from specllm.training import collect, dataset
from specllm.training.pairs import PairStore

if TYPE_CHECKING:
    from specllm.training.network import Learner

_LOGGER = logging.getLogger(__name__)

FORMAT_VERSION = 1
DEFAULT_SECONDS = 3600.0
DEFAULT_MEMORY = 2 << 30
_COLLECTING_SHARE = 0.7
_MOST_EPOCHS = 12
_BATCH = 384
_SAVE_SECONDS = 60.0


@dataclass
class _Place:
    """How far a run has come."""

    collected: float = 0.0  # Seconds.
    trained: float = 0.0
    runs_read: int = 0
    samples: int = 0


class HeadTraining:
    """Given `Tables` in place of a model, it trains on the stored pairs and collects none."""

    def __init__(
        self,
        target: Model | Tables,
        heads_dir: Path,
        codec: Codec | None = None,
        *,
        seconds: float = DEFAULT_SECONDS,
        memory_bytes: int = DEFAULT_MEMORY,
        texts: Sequence[Sequence[int]] = (),
        prompts: Sequence[Sequence[int]] = (),
        device: str = "cpu",
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        if not isinstance(target, NativeModel | Tables):
            raise ModelError("A draft head needs a model that runs on the native back end.")
        if has_own_head(target):
            raise ModelError("This model comes with a draft head of its own, so it needs no other.")
        self.stage = "collecting"
        self.improved = False
        self.score: float | None = None
        self.old_score: float | None = None
        self._tables = Tables.of(target) if isinstance(target, NativeModel) else target
        self._heads_dir = heads_dir
        self._memory = memory_bytes
        self._device = device
        self._clock = clock
        self._store = PairStore(heads_dir, self._tables.fingerprint)
        self._place_path = self._store.folder / "progress.json"
        self._learner_path = self._store.folder / "learner"
        self._learner: Learner | None = None
        self._place = _Place()
        with suppress(CorruptFileError, TypeError):
            self._place = _Place(**read_json(self._place_path, FORMAT_VERSION) or {})
        self._collecting: Iterator[None] = iter(())
        self._to_collect = 0.0
        if isinstance(target, NativeModel) and codec:
            self._collecting = self._collect(target, codec, texts, prompts)
            self._to_collect = _COLLECTING_SHARE * seconds
        self._to_train = seconds - self._to_collect
        self._fraction_trained = 0.0
        self._steps = self._run()
        self._unsaved = 0.0

    @property
    def progress(self) -> float:
        done = min(self._place.collected, self._to_collect)
        done += self._fraction_trained * self._to_train
        return min(1.0, done / (self._to_collect + self._to_train))

    def step(self) -> bool:
        """Work for a fraction of a second, and say whether the run is over.

        Only the time spent here counts against the budget, so pausing costs nothing.
        """
        start = self._clock()
        next(self._steps, None)
        spent = self._clock() - start
        if self.stage == "collecting":
            self._place.collected += spent
        elif self.stage == "training":
            self._place.trained += spent
        self._unsaved += spent
        if self._unsaved > _SAVE_SECONDS:
            self._save()
        return self.stage == "done"

    def close(self) -> None:
        self._steps.close()
        self._store.flush()
        self._save()

    def _save(self) -> None:
        self._unsaved = 0.0
        if self.stage != "done":
            if self._learner:
                self._learner.save(self._learner_path)
            write_json(self._place_path, FORMAT_VERSION, asdict(self._place))

    def _run(self) -> Generator[None, None, None]:
        while self._place.collected < self._to_collect and not self._place.samples:
            next(self._collecting)
            yield
        self._collecting = iter(())  # Frees its caches.
        self._store.flush()
        self.stage = "training"
        learner = yield from self._train()
        self.stage = "checking"
        head = HeadDrafter.build(self._tables, learner.arrays())
        self.score = yield from dataset.score(self._store, head)
        if old := HeadDrafter.load(self._heads_dir, self._tables):
            self.old_score = yield from dataset.score(self._store, old)
        self.improved = old is None or (self.score or 0) > (self.old_score or 0)
        if self.improved:
            head.write(self._heads_dir)
        self.stage, self._learner = "done", None
        self._place_path.unlink(missing_ok=True)
        self._learner_path.unlink(missing_ok=True)

    def _collect(
        self,
        target: NativeModel,
        codec: Codec,
        texts: Sequence[Sequence[int]],
        prompts: Sequence[Sequence[int]],
    ) -> Iterator[None]:
        self._store.write_tables(self._tables)
        for run in collect.runs_of(texts)[self._place.runs_read :]:
            if self._place.collected > self._to_collect / 2:
                break  # The target's own words teach most, so they get at least half the time.
            yield from collect.prefill_run(target, self._store, run)
            self._place.runs_read += 1
        yield from collect.answer_prompts(target, self._store, codec, prompts, self._memory)

    def _train(self) -> Generator[None, None, "Learner"]:
        # Importing torch takes seconds, which a waiting request must not.
        importing = threading.Thread(target=_import_torch, daemon=True)
        importing.start()
        fixed, rows = yield from dataset.survey(self._store, self._tables)
        while importing.is_alive():
            importing.join(0.05)
            yield
        from specllm.training.network import STEPS, Learner

        place, tables = self._place, self._tables
        if place.samples and self._learner_path.exists():
            try:
                self._learner = Learner.resume(self._learner_path, tables, self._device)
            except CorruptFileError as error:
                _LOGGER.warning("Training starts over: %s", error)
        if self._learner is None:
            self._learner = Learner(tables, fixed, dataset.inner_size(tables), self._device)
            place.trained = place.samples = 0
        for batch in dataset.batches(self._store, tables, _BATCH, STEPS, self._memory // 4):
            done = max(place.trained / self._to_train, place.samples / (_MOST_EPOCHS * rows))
            self._fraction_trained = min(done, 1.0)
            if done >= 1:
                break
            self._learner.step(*batch, done)
            place.samples += _BATCH
            yield
        return self._learner


def _import_torch() -> None:
    importlib.import_module("specllm.training.network")
    importlib.import_module("torch._dynamo")  # The first optimiser would import it.
