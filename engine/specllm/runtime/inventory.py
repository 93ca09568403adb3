"""The models that this engine knows: listing them with what each would cost, and deleting them."""

import math
import threading
import time
from typing import Any

from specllm import storage
from specllm.errors import RequestError
from specllm.governor.policy import CORE_TAKEN
from specllm.governor.watcher import Watcher
from specllm.registry import speed
from specllm.registry.advice import Advice
from specllm.registry.catalogue import catalogue
from specllm.registry.data_folder import DataFolder, slug
from specllm.registry.library import Library
from specllm.registry.verdicts import Verdicts
from specllm.runtime.jobs import Jobs
from specllm.runtime.residents import Residents, not_found
from specllm.runtime.scheduler import Scheduler
from specllm.runtime.work import Handle, Rank
from specllm.settings import MIB, Settings

LEFTOVER = "leftover:"  # Starts the ID of weights that belong to no known model. No hub ID can.
_REMEASURE_SECONDS = 600.0  # After measuring a machine that was busy.


class Inventory:
    def __init__(
        self,
        settings: Settings,
        data: DataFolder,
        library: Library,
        advice: Advice,
        verdicts: Verdicts,
        jobs: Jobs,
        scheduler: Scheduler,
        watcher: Watcher,
        residents: Residents,
    ) -> None:
        self._data, self._library, self._advice, self._verdicts = data, library, advice, verdicts
        self._jobs, self._scheduler = jobs, scheduler
        self._watcher, self._residents = watcher, residents
        self._measuring = threading.Lock()
        self._next_measurement = 0.0 if settings.device == "cpu" else math.inf

    def describe(self, language: str | None = None) -> dict[str, Any]:
        self._measure()
        residents, known = self._residents, self._known()
        loaded, default, room = list(residents.models), residents.default, residents.room()
        freed = residents.freed_by_a_new_default
        rows = self._advice.describe(known, room, loaded, residents.pinned, freed, language)
        for row in rows:
            name = row["id"]
            targets = [each for each in residents.models.values() if each.draft == name]
            row["default"] = default is not None and name == default.name
            row["draft_for"] = [target.name for target in targets]
            row["draft_loaded"] = any("model" in target.view.drafters for target in targets)
            damage = self._library.damage(name) if row["memory_mb"] is None else None
            row["error"] = damage or residents.failures.get(name)
        return {
            "recommended": self._advice.recommend(room + freed, loaded, language=language),
            "models": rows,
            "leftovers": [
                {"id": LEFTOVER + path.stem, "stored_mb": -(-size // MIB)}
                for path, size in self._library.leftovers(known).items()
            ],
        }

    def delete(self, name: str) -> None:
        if name not in self._known() and self._jobs.find("download", name) is None:
            raise not_found(name, "was not fetched by this engine")
        self._library.check_deletable(name)
        self._residents.evict(name)
        for job in self._jobs.all():
            if job.model == name:
                job.wait_for_thread(2)
        self._library.delete(name)
        self._verdicts.remove(name)
        for kind in ("prefixes", "speed", "lookup"):
            self._data.remove(kind, slug(name))
        self._residents.forget(name)

    def delete_leftover(self, name: str) -> None:
        leftovers = self._library.leftovers(self._known())
        path = next((path for path in leftovers if LEFTOVER + path.stem == name), None)
        if path is None:
            raise RequestError("There are no such leftover weights.", "model", "model_not_found")
        storage.remove(path)

    def _known(self) -> list[str]:
        """The catalogue, and every other model that this engine was given or has fetched."""
        choices, library = self._data.choices, self._library
        loads = (job.model for job in self._jobs.all() if job.kind == "load")
        stored = (*choices.added, *choices.pinned, *library.folders.values(), *library.fetched())
        stored += tuple(library.offered())
        return list(dict.fromkeys((*catalogue(), *self._residents.models, *stored, *loads)))

    def _measure(self) -> None:
        with self._measuring:
            if time.monotonic() < self._next_measurement:
                return
            memory, _ = self._watcher.meter.memory(self._data.preferences.memory_reserve)
            handle: Handle[speed.Speed | None] = Handle()
            steps = speed.measuring(memory.room)
            if measured := self._scheduler.add(handle, Rank.MEASUREMENT, steps).result():
                self._advice.note_speed(measured)
                busy = self._watcher.reading.host.other_cores > CORE_TAKEN
                self._next_measurement = time.monotonic() + _REMEASURE_SECONDS if busy else math.inf
