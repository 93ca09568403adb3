"""Which native cache a model needs, and what that takes."""

from functools import partial

from specllm.models.architecture import Architecture
from specllm.models.cache.marked import PREFILL_SLACK, MarkedCache
from specllm.models.cache.paged import PagedCache
from specllm.models.cache.recurrent import Recurrence
from specllm.models.cache.window import Window, most_tokens

_COPIES = 3  # Of what forgetful layers hold: the present, and two checkpoints.


def _recurrence_bytes(arch: Architecture) -> tuple[int, int]:
    assert arch.delta
    floats = 4 * len(arch.recurrent)
    return floats * arch.delta.state_size, floats * arch.delta.journal_size


def empty_cache(arch: Architecture) -> PagedCache:
    if arch.recurrent:
        return MarkedCache(
            arch.cache_bytes_per_token, partial(Recurrence, *_recurrence_bytes(arch))
        )
    if numbers := arch.cached_numbers(forgets=True):
        window = partial(Window, max(arch.windows), 2 * numbers)
        return MarkedCache(arch.cache_bytes_per_token, window)
    return PagedCache(arch.cache_bytes_per_token)


def fixed_bytes(arch: Architecture) -> int:
    """What a cache may take beyond `cache_bytes_per_token`."""
    if arch.recurrent:
        state, row = _recurrence_bytes(arch)
        return _COPIES * (state + PREFILL_SLACK * row)
    return _COPIES * most_tokens(max(arch.windows)) * 2 * arch.cached_numbers(forgets=True)
