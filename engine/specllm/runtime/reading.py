"""The reader's life. It loads at start, stays resident, and shares no thread with a model."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from specllm.errors import RequestError, error_text
from specllm.reader.embeddings import Embedder
from specllm.reader.linking.homes import Homes
from specllm.reader.reader import MEMORY_BYTES, Reader
from specllm.reader.trained import read_trained
from specllm.registry.base_encoder import load_base
from specllm.registry.residents import return_memory
from specllm.runtime.jobs import RETRY_SECONDS, Job, Jobs, may_pass
from specllm.settings import MIB, Settings

JOB_MODEL = "the reader"
_LOGGER = logging.getLogger(__name__)


@dataclass(frozen=True)
class ResidentReader:
    reader: Reader
    homes: Homes
    embedder: Embedder


class ReaderKeeper:
    """`free_bytes` tells how much memory it could take."""

    def __init__(self, settings: Settings, jobs: Jobs, free_bytes: Callable[[], int]) -> None:
        self._settings, self._jobs, self._free_bytes = settings, jobs, free_bytes
        self._resident: ResidentReader | None = None
        self._job: Job | None = None
        self._next_try = 0.0
        self.base_model: str | None = None

    @property
    def loading(self) -> bool:
        return self._job is not None and self._job.running

    @property
    def nbytes(self) -> int:
        return MEMORY_BYTES if self._resident else 0

    @property
    def awaited_bytes(self) -> int:
        """What it is about to take, which a model must not count on."""
        return MEMORY_BYTES if self.loading else 0

    def load_if_owed(self) -> None:
        """Start to load it, and try again where that may help."""
        failure = self._job.error if self._job else None
        owed = self._job is None or (failure is not None and may_pass(failure))
        if self._settings.reader and owed and time.monotonic() >= self._next_try:
            self._next_try = time.monotonic() + RETRY_SECONDS
            self._job = self._jobs.begin("reader", JOB_MODEL)
            self._jobs.spawn([self._job], self._load)

    def find(self) -> ResidentReader:
        if self._resident:
            return self._resident
        if not self._settings.reader:
            message = "The reader is switched off. Start the engine without `--reader none`."
            raise RequestError(message, code="conflict")
        state = self.describe()
        raise RequestError(
            state["error"] or f"The reader is still {state['state']}.", code="not_ready"
        )

    def describe(self) -> dict[str, Any]:
        job: dict[str, Any] = (
            self._job.describe() if self._job else {"stage": "queued", "progress": 0.0}
        )
        states = {"queued": "loading", "done": "ready", "failed": "error", "cancelled": "off"}
        failure = self._job.error if self._job else None
        return {
            "state": states.get(job["stage"], job["stage"]) if self._settings.reader else "off",
            "progress": job["progress"],
            "error": failure and f"The reader cannot be used. {error_text(failure)}",
            "base_model": self.base_model,
        }

    def _load(self, job: Job) -> None:
        assert self._settings.reader
        trained = read_trained(self._settings.reader)
        self.base_model = trained.base.model
        if (free := self._free_bytes()) < MEMORY_BYTES:
            message = (
                f"It needs {MEMORY_BYTES // MIB} MB of memory, and {free // MIB:,} MB is free."
            )
            raise RequestError(message, code="does_not_fit")
        base = load_base(self._settings, trained.base, job.report)
        reader = Reader(base, trained)
        self._resident = ResidentReader(reader, Homes(reader.index), Embedder(base, trained.base))
        return_memory()
        _LOGGER.info("The reader is ready.")
