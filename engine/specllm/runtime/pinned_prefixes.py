"""Prefixes that callers keep under a name. A name has one prefix, on one model."""

import threading
from collections.abc import Sequence
from typing import Any

from specllm import storage
from specllm.decoding.task import Task
from specllm.errors import RequestError
from specllm.governor.watcher import Watcher
from specllm.models.cache.prefixes import saved_pins
from specllm.registry.data_folder import DataFolder
from specllm.registry.resident import Resident
from specllm.runtime.generating import advance, check_context, generating
from specllm.runtime.residents import Residents
from specllm.runtime.scheduler import Scheduler
from specllm.runtime.work import Handle, Rank, Steps

Pinned = dict[str, Any]


class PinnedPrefixes:
    def __init__(
        self, scheduler: Scheduler, residents: Residents, watcher: Watcher, data: DataFolder
    ) -> None:
        self._scheduler, self._residents = scheduler, residents
        self._watcher, self._data = watcher, data
        self._unfinished: dict[Handle[Pinned], str | None] = {}  # The name that each is for.
        self._lock = threading.Lock()

    def pin(
        self, resident: Resident, prompt: Sequence[int], name: str | None, rank: Rank
    ) -> Handle[Pinned]:
        check_context(resident, prompt)
        handle: Handle[Pinned] = Handle(resident.name)
        with self._lock:
            self._scheduler.add(handle, rank, self._steps(resident, prompt, name))
            still_open = {h: n for h, n in self._unfinished.items() if not h.future.done()}
            self._unfinished = still_open | {handle: name}
        return handle

    def unpin(self, name: str) -> Handle[bool]:
        """Erase the prefix, and stop any request that would pin it again."""
        with self._lock:
            stopped = [h for h, n in self._unfinished.items() if n == name and not h.future.done()]

        def erase() -> bool:
            for handle in stopped:
                handle.fail(RequestError("The prefix was unpinned meanwhile.", "name", "conflict"))
                if resident := self._residents.models.get(handle.model):
                    resident.erase_prompts()
            return self._erase(name)

        return self._scheduler.call(erase)

    def _steps(self, resident: Resident, prompt: Sequence[int], name: str | None) -> Steps[Pinned]:
        task = Task(prompt, 0, pin=name, learn=False)
        with generating(resident, task, self._watcher.reading.host) as generation:
            while generation.finish is None:
                yield None
                if resident.unloaded:
                    message = f"The model {resident.name!r:.200} was unloaded meanwhile."
                    raise RequestError(message, "model", "model_not_found")
                # With no name, a request is about to follow, which no drafter's prefill may delay.
                ruling = resident.view.ruling(self._data.preferences.mode if name else "plain")
                yield from advance(generation, ruling.allowance)
        if name is not None:
            self._erase(name, keep_in=resident)
        cached = generation.stats.cached_tokens
        return {"name": name, "tokens": len(prompt), "cached_tokens": cached}

    def _erase(self, name: str, keep_in: Resident | None = None) -> bool:
        """Erase it from memory and disk, for every model. Says whether any had it."""
        others = (each for each in self._residents.models.values() if each is not keep_in)
        holders = [each for each in others if each.prefixes.unpin(name)]
        for resident in holders:
            resident.erase_prompts()  # The caches of earlier requests start with that prefix too.
        folder, kept = self._data.path("prefixes"), keep_in and keep_in.prefixes.path_of(name)
        files = [path for path in saved_pins(folder, name) if path != kept] if folder else []
        for path in files:
            storage.remove(path)
        return bool(holders or files)
