"""Puts a run on an engine's worker, and keeps its record. The CLI and the API both use it."""

import logging
import secrets
import time
from collections.abc import Generator
from concurrent.futures import CancelledError
from typing import Any

from specllm.bench.experiment import Experiment
from specllm.bench.run import Run
from specllm.bench.store import Record, RunStore
from specllm.errors import SpecLLMError, StorageError
from specllm.registry.resident import Resident
from specllm.runtime.engine import Engine

_LOGGER = logging.getLogger(__name__)


class BenchJob:
    """Starts at once. Raises RequestError if the engine has no model ready."""

    def __init__(self, engine: Engine, experiment: Experiment) -> None:
        self._engine, self._experiment = engine, experiment
        self.handle = engine.run_job("bench", self._steps)
        self.record: Record = {
            "id": f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}",
            "time": time.time(),
            "model": self.handle.model,
            "state": "running",
            "verdict": None,
            "speedup": None,
            "error": None,
            "results": None,
        }

    def _steps(self, resident: Resident) -> Generator[tuple[str, float], None, dict[str, Any]]:
        return Run(self._experiment, resident, self._engine.settings).steps()

    def snapshot(self) -> Record:
        """The record, with the progress so far."""
        jobs = self._engine.status()["jobs"] if self.record["state"] == "running" else ()
        mine = (job for job in jobs if (job["kind"], job["model"]) == ("bench", self.handle.model))
        return {"progress": next((job["progress"] for job in mine), None) or 0.0, **self.record}

    def finish(self, store: RunStore) -> Record:
        """Wait for the end, then store the record, whatever the outcome."""
        record = {**self.record, "progress": 1.0, "state": "failed"}
        try:
            results = self.handle.result()
        except CancelledError:
            record |= {"state": "cancelled", "error": "The run was cancelled."}
        except SpecLLMError as error:
            record["error"] = str(error)
        except Exception:
            _LOGGER.exception("The benchmark run failed")
            record["error"] = "The run met a fault in the engine. The engine's log says where."
        else:
            status = self._engine.status()
            results["setup"] |= {key: status[key] for key in ("kernel", "threads", "version")}
            headline = {key: results.pop(key) for key in ("verdict", "speedup")}
            record |= {"state": "done", "results": results, **headline}
        try:
            store.save(record)
        except StorageError as error:
            record["error"] = record["error"] or f"The results were not kept. {error}"
        self.record = record
        return record
