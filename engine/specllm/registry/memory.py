"""Shares memory out among the resident models, and hands back what they let go of."""

import ctypes
import gc
import sys
from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from specllm.governor.policy import MARGIN, Holdings, Level
from specllm.governor.watcher import HostReading
from specllm.registry.resident import CacheShare, Resident
from specllm.settings import MIB, Preferences

CACHE_LIMIT = 1024 * MIB


def return_memory() -> None:
    """Hand freed memory back to the system, where the allocators would keep it."""
    gc.collect()
    with suppress(OSError, AttributeError):  # Only glibc has this.
        ctypes.CDLL(None).malloc_trim(0)
    if (torch := sys.modules.get("torch")) and hasattr(torch, "cuda"):
        torch.cuda.empty_cache()


def share_out(
    models: Collection[Resident], reading: HostReading, preferences: Preferences
) -> Holdings:
    """Bring each model into line with the decision. Gives what they then hold between them."""
    decision, memory, count = reading.decision, reading.host.tightest, len(models) or 1
    share = CacheShare(min(CACHE_LIMIT, memory.total // 8) // count, memory.room // count)
    held: Counter[Level] = Counter()
    wanted: Counter[Level] = Counter()
    for resident in models:
        before = resident.view
        resident.apply(decision, share, preferences)
        after = resident.view.holdings
        freed = before.holdings.at(*Level) - after.at(*Level)
        if decision.level > before.decision.level or freed > MARGIN:
            return_memory()
        held.update(after.held)
        wanted.update(after.wanted)
    return Holdings(held, wanted)
