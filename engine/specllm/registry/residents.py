"""The models in memory. Only the worker calls these methods; any thread may read the attributes."""

import ctypes
import gc
import secrets
import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from types import MappingProxyType

from specllm import storage
from specllm.governor.policy import MARGIN, Holdings, Level
from specllm.governor.watcher import HostReading
from specllm.models.cache.prefixes import saved_pins
from specllm.models.load import set_threads
from specllm.registry.data_folder import DataFolder
from specllm.registry.resident import CacheShare, Resident
from specllm.settings import MIB

CACHE_LIMIT = 1024 * MIB


def return_memory() -> None:
    """Hand freed memory back to the system, where the allocators would keep it."""
    gc.collect()
    with suppress(OSError, AttributeError):  # Only glibc has this.
        ctypes.CDLL(None).malloc_trim(0)
    if (torch := sys.modules.get("torch")) and hasattr(torch, "cuda"):
        torch.cuda.empty_cache()


class Residents:
    def __init__(self, data: DataFolder) -> None:
        # Both are replaced whole and never changed, so reading them needs no lock.
        self.models: Mapping[str, Resident] = MappingProxyType({})
        self.holdings = Holdings()
        self.lookup_epoch = secrets.token_hex(4)  # Changes whenever learned drafts are erased.
        self._data = data
        self._threads = 0

    def admit(self, resident: Resident, reading: HostReading) -> None:
        self._threads = 0  # Loading may have imported torch, whose threads are not set yet.
        self._apply(reading, {**self.models, resident.name: resident})

    def remove(self, name: str, reading: HostReading) -> None:
        models = dict(self.models)
        if resident := models.pop(name, None):
            resident.unloaded = True
            resident.save()
            self._apply(reading, models)

    def apply(self, reading: HostReading) -> None:
        """Bring the threads and every model into line with the decision."""
        self._apply(reading, self.models)

    def erase_pin(self, name: str, keep_in: Resident | None = None) -> bool:
        """Erase a pinned prefix from memory and disk, for every model, resident or not.

        Says whether there was one.
        """
        holders = [r for r in self.models.values() if r is not keep_in and r.prefixes.unpin(name)]
        for resident in holders:
            resident.erase_prompts()  # The caches of earlier requests start with that prefix too.
        folder, kept = self._data.path("prefixes"), keep_in and keep_in.prefixes.path_of(name)
        files = [path for path in saved_pins(folder, name) if path != kept] if folder else []
        for path in files:
            storage.remove(path)
        return bool(holders or files)

    def erase_lookup(self) -> None:
        """Forget the replies of every model, resident or not."""
        for resident in self.models.values():
            resident.drafters.erase_lookup()
        self.lookup_epoch = secrets.token_hex(4)
        self._data.remove("lookup")

    def save(self) -> None:
        for resident in self.models.values():
            resident.save()

    def close(self) -> None:
        self.save()
        self.models = MappingProxyType({})

    def _apply(self, reading: HostReading, models: Mapping[str, Resident]) -> None:
        decision, memory = reading.decision, reading.host.tightest
        if decision.threads != self._threads:
            set_threads(decision.threads)
            self._threads = decision.threads
        count = len(models) or 1
        share = CacheShare(min(CACHE_LIMIT, memory.total // 8) // count, memory.room // count)
        held: Counter[Level] = Counter()
        wanted: Counter[Level] = Counter()
        for resident in models.values():
            before = resident.view
            resident.apply(decision, share, self._data.preferences)
            after = resident.view.holdings
            freed = before.holdings.at(*Level) - after.at(*Level)
            if decision.level > before.decision.level or freed > MARGIN:
                return_memory()
            held.update(after.held)
            wanted.update(after.wanted)
        self.models, self.holdings = MappingProxyType(dict(models)), Holdings(held, wanted)
