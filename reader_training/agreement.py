"""Checks that quantising changes hardly any reading."""

from collections.abc import Iterator, Sequence
from statistics import fmean

import torch

from specllm.kernels.graph import Floats
from specllm.reader import labels
from specllm.reader.base import Base
from specllm.reader.reader import Reader
from specllm.reader.reading import Reading
from specllm.reader.tokens import Pieces
from specllm.reader.trained import Trained

from .judging import Case, meant, readings
from .network import Network


class FloatReader(Reader):
    """The same reader, with the network as it was trained, in single precision."""

    def __init__(self, base: Base, trained: Trained, network: Network) -> None:
        super().__init__(base, trained)
        self._floats = network

    @torch.no_grad()
    def outputs(self, sentences: Sequence[Pieces], context: str) -> Iterator[Floats]:
        for pieces in sentences:
            ids = torch.tensor([pieces.ids])
            contexts = torch.full_like(ids, labels.CONTEXTS.index(context))
            yield self._floats(ids, torch.arange(ids.numel())[None], contexts, contexts).numpy()


def _decisions(reading: Reading) -> list[object]:
    """A reading without its odds."""
    return [
        reading.kind,
        *((each.role, each.goal, each.aspect, each.fields) for each in reading.clauses),
        *(
            (
                span.name,
                None if span.name in clause.fields else span.text,
                span.meaning,
                span.links and meant(span) == "none",
            )
            for clause in reading.clauses
            for span in clause.spans
        ),
    ]


def agreement(ours: Reader, floats: Reader, cases: Sequence[Case]) -> dict[str, float]:
    pairs = list(zip(readings(ours, cases), readings(floats, cases), strict=True))
    same = [(a, _decisions(a) == _decisions(b)) for a, b in pairs]
    return {
        "the kind": fmean(a.kind == b.kind for a, b in pairs),
        "every part": fmean(is_same for _, is_same in same),
        "every part when sure": fmean([is_same for a, is_same in same if a.sure] or [1]),
    }
