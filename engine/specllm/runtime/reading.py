"""The job that loads the reader at start, and what is said of the reader until that is done."""

import logging
import time
from typing import Any

from specllm.errors import RequestError, error_text
from specllm.reader.embeddings import Embedder
from specllm.reader.linking.homes import Homes
from specllm.reader.reader import MEMORY_BYTES, Reader
from specllm.reader.trained import read_trained
from specllm.registry.base_encoder import load_base
from specllm.registry.memory import return_memory
from specllm.registry.resident import ResidentReader
from specllm.runtime.jobs import RETRY_SECONDS, Job, Jobs, may_pass
from specllm.runtime.residents import Residents
from specllm.settings import MIB, Settings

JOB_MODEL = "the reader"
_LOGGER = logging.getLogger(__name__)


class ReaderLoader:
    def __init__(self, settings: Settings, jobs: Jobs, residents: Residents) -> None:
        self._settings, self._jobs, self._residents = settings, jobs, residents
        self._job: Job | None = None
        self._next_try = 0.0
        self.base_model: str | None = None

    def load_if_owed(self) -> None:
        """Start to load it, and try again where that may help."""
        failure = self._job.error if self._job else None
        owed = self._job is None or (failure is not None and may_pass(failure))
        if self._settings.reader and owed and time.monotonic() >= self._next_try:
            self._next_try = time.monotonic() + RETRY_SECONDS
            self._job = self._jobs.begin("reader", JOB_MODEL)
            self._jobs.spawn([(self._job, self._load)])

    def find(self) -> ResidentReader:
        if reader := self._residents.reader:
            return reader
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
        if (free := self._residents.room(keep_reserve=False)) < MEMORY_BYTES:
            message = (
                f"It needs {MEMORY_BYTES // MIB} MB of memory, and {free // MIB:,} MB is free."
            )
            raise RequestError(message, code="does_not_fit")
        base = load_base(self._settings, trained.base, job.report)
        reader = Reader(base, trained)
        self._residents.admit_reader(
            ResidentReader(reader, Homes(reader.index), Embedder(base, trained.base))
        )
        return_memory()
        _LOGGER.info("The reader is ready.")
