"""Reads sentences, and encodes the names of homes. Any thread may call it."""

import math
import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial

import numpy as np

from specllm.kernels.graph import Floats
from specllm.reader import labels
from specllm.reader.base import Base
from specllm.reader.decoding import Decoding
from specllm.reader.encoder import Encoder
from specllm.reader.linking.home import Home
from specllm.reader.linking.index import HomeIndex
from specllm.reader.linking.linker import LinkNetwork, fitting
from specllm.reader.reading import Reading
from specllm.reader.scores import Scores, label_scales
from specllm.reader.tokens import Pieces, lower
from specllm.reader.trained import FittedOdds, Trained
from specllm.reader.values.numbers import NumberReader

MEMORY_BYTES = 220 * 2**20  # With its tokenizer and the base's layers: 201 MiB measured.
_REMEMBERED_NAMES = 20_000  # Of 1 kB each.
LEAST_ODDS = 1e-6


def confidence(odds: Mapping[str, float], calibration: FittedOdds) -> float:
    """The odds that a whole reading is right, from those of its parts."""
    logs = (
        calibration.weights.get(part, 1) * math.log(max(p, LEAST_ODDS)) for part, p in odds.items()
    )
    total = min(sum(logs), -LEAST_ODDS)
    logit = calibration.slope * (total - math.log(-math.expm1(total))) + calibration.offset
    return 0.5 + 0.5 * math.tanh(logit / 2)


class Reader:
    def __init__(self, base: Base, trained: Trained) -> None:
        self._base, self._trained = base, trained
        self._encoder = Encoder(base, trained.arrays)
        self._contexts = dict(zip(labels.CONTEXTS, trained.arrays["contexts"], strict=True))
        self.scales = label_scales(trained.calibration.temperatures)
        self.links = LinkNetwork(trained.arrays, trained.types)
        self._vectors: OrderedDict[str, Floats] = OrderedDict()
        self._indexing = threading.Lock()
        self._numbers = lru_cache(maxsize=16)(self._number_reader)
        self.names_encoded = 0

    def read(
        self,
        text: str,
        language: str,
        asked: str = labels.NONE,
        home: HomeIndex | None = None,
        with_fits: bool = False,
    ) -> Reading:
        """`asked` is one of `labels.ASKED`. Spans have links only if there is a `home`."""
        if not any(map(str.isalnum, text)):
            return Reading("ignore", 1.0, True, {"ignore": 1.0}, {"kind": 1.0}, ())
        pieces = self.split(text, "text")
        scores = Scores(next(self.outputs([pieces], asked)), self.scales)
        link = partial(self.links.link, home) if home else None
        fit = partial(fitting, home) if home and with_fits else None
        found = Decoding(text, pieces, scores, self._numbers(language), link, asked, fit)
        calibration = self._trained.calibration
        whole = confidence(found.odds, calibration)
        words = confidence(found.odds | {"links": 1.0}, calibration)
        is_sure = whole >= calibration.sure
        return Reading(found.kind, whole, is_sure, found.kinds, found.odds, found.clauses, words)

    def split(self, text: str, param: str) -> Pieces:
        return self._base.split(lower(text), param)

    def outputs(self, sentences: Sequence[Pieces], context: str) -> Iterator[Floats]:
        return self._encoder.encode([each.ids for each in sentences], self._contexts[context])

    def index(self, home: Home) -> HomeIndex:
        """Only names that have not been seen lately are encoded."""
        with self._indexing:
            return HomeIndex(home, self._vectorise)

    def _vectorise(self, texts: Sequence[str]) -> Floats:
        known = self._vectors
        new = [text for text in dict.fromkeys(texts) if text not in known]
        pieces = [self.split(text, "home") for text in new]
        for text, rows in zip(new, self.outputs(pieces, "name"), strict=True):
            known[text] = rows[:, labels.LABEL_COUNT : labels.OUTPUT_COUNT].mean(0)
        self.names_encoded += len(new)
        vectors = np.empty((len(texts), 2 * labels.VECTOR_SIZE), np.float32)
        for row, text in enumerate(texts):
            vectors[row] = known[text]
            known.move_to_end(text)
        while len(known) > _REMEMBERED_NAMES:
            known.popitem(last=False)
        return vectors

    def _number_reader(self, language: str) -> NumberReader:
        code = language.replace("_", "-").partition("-")[0].casefold()
        return NumberReader(language, self._trained.number_words.get(code, {}))
