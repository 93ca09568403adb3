"""A draft model's caches: one for each sequence in progress, and the prefixes of earlier ones."""

from specllm.decoding.control.curve import MAX_DEPTH
from specllm.models.base import Cache, Model
from specllm.models.cache.prefixes import PrefixCache, Tokens, shared_length

_KEPT_TOKENS = 4096
_MOST_OPEN = 16  # A caller that never ends its sequences must not fill the memory.


class DraftCaches:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._prefixes = PrefixCache(model, model.cache_bytes(_KEPT_TOKENS))
        self._open: dict[int, Cache] = {}

    @property
    def nbytes(self) -> int:
        lengths = (len(cache.tokens) for cache in self._open.values())
        return self._prefixes.nbytes + sum(map(self._model.cache_bytes, lengths))

    def aligned(self, sequence_id: int, tokens: Tokens) -> tuple[Cache, Tokens]:
        """The sequence's cache, rewound to where it agrees with `tokens`, and those that it lacks.

        The last token is always among them, since its logits are needed.
        """
        known = tokens[:-1]
        if (cache := self._open.get(sequence_id)) is None:
            if len(self._open) == _MOST_OPEN:
                self.end(next(iter(self._open)))
            cache, _ = self._prefixes.checkout(known.tolist(), self._open.values())
            cache.expect_rewinds(MAX_DEPTH)
            self._open[sequence_id] = cache
        if (agreed := shared_length(cache.tokens, known)) < len(cache.tokens):
            cache.rewind(agreed)
        return cache, tokens[len(cache.tokens) :]

    def end(self, sequence_id: int) -> None:
        if (cache := self._open.pop(sequence_id, None)) is not None:
            self._prefixes.store(cache)

    def shed(self) -> None:
        self._prefixes.drop_unpinned()

    def erase(self) -> None:
        self._open.clear()
        self._prefixes.erase_unpinned()
