"""Finds where spans and clauses begin and end, from each token's odds."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from specllm.kernels.graph import Floats
from specllm.reader import labels

_TAGS = labels.HEADS["tag"]  # None, and then the beginning and the inside of each span.
_NEVER = -1e9
_NEAR = 2  # Tokens over which the odds of one boundary can be spread, to either side.


@dataclass(frozen=True)
class Tagged:
    name: str
    tokens: range


@cache
def _moves(kind: str) -> Floats:
    """0 where one tag may follow another. A span has no inside before its beginning."""
    moves = np.full((len(_TAGS), len(_TAGS)), _NEVER, np.float32)
    moves[:, 0] = 0
    for name in labels.KINDS[kind]:
        begin = _TAGS.index(f"begin-{name}")
        moves[:, begin] = moves[begin : begin + 2, begin + 1] = 0
    return moves


def find_spans(odds: Floats, kind: str) -> list[Tagged]:
    """The likeliest tags that the kind can have, by Viterbi's algorithm."""
    logs, moves = np.log(odds + 1e-12), _moves(kind)
    best, steps = moves[0] + logs[1], []
    for row in logs[2:-1]:
        reached = best[:, None] + moves
        steps.append(reached.argmax(0))
        best = reached.max(0) + row
    path = [int(best.argmax())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    spans: list[Tagged] = []
    for token, tag in enumerate(reversed(path), 1):
        if tag:
            start = token if tag % 2 else spans.pop().tokens.start
            spans.append(Tagged(labels.SPANS[(tag - 1) // 2], range(start, token + 1)))
    return spans


def joined_targets(spans: list[Tagged], boundaries: Floats) -> list[Tagged]:
    """A clause has one target, so two that touch are one, unless a clause begins between them."""
    joined: list[Tagged] = []
    for span in spans:
        start = span.tokens.start
        last = joined[-1] if joined and joined[-1].tokens.stop == start else None
        if last and last.name == span.name == "target" and boundaries[start] < 0.5:
            start = joined.pop().tokens.start
        joined.append(Tagged(span.name, range(start, span.tokens.stop)))
    return joined


def part_labels(odds: Floats, is_single: bool) -> NDArray[np.intp]:
    """Each token's label. Where a span can have only one, tokens that touch decide it together."""
    best: NDArray[np.intp] = odds.argmax(1)
    if is_single:
        edges = np.flatnonzero(np.diff(best > 0, prepend=False, append=False))
        for start, stop in edges.reshape(-1, 2):
            best[start:stop] = 1 + odds[start:stop, 1:].sum(0).argmax()
    return best


def tag_odds(odds: Floats, spans: list[Tagged], has_part: NDArray[np.bool_]) -> Floats:
    """For each token, the odds that it is tagged rightly, in whatever makes a difference.

    The pieces of a time are joined, and only its parts are read. So it does not matter where
    they are divided, or whether a preposition is inside.
    """
    by_name = odds[:, 1::2] + odds[:, 2::2]
    measured = [
        labels.SPANS.index(name) for name in {s.name for s in spans} if name in labels.MEASURED
    ]
    idle = odds[:, 0] + by_name[:, measured].sum(1) * ~has_part
    right: Floats = idle.copy()
    with_parts = {s.name for s in spans if has_part[s.tokens].any()} & {*labels.MEASURED} - {
        "which"
    }
    for span in spans:
        name, own = labels.SPANS.index(span.name), slice(span.tokens.start, span.tokens.stop)
        if span.name == "item":
            right[own] = odds[own, 2 * name + 2]
            right[own.start] = odds[own.start, 2 * name + 1]
        elif span.name in with_parts:
            right[own] = np.where(has_part[own], by_name[own, name], idle[own])
        else:
            right[own] = by_name[own, name]
    right[[0, -1]] = 1
    return right


def find_clauses(odds: Floats, spans: list[Tagged]) -> tuple[list[range], float]:
    """From each token's odds of beginning a clause. Also gives the odds that the count is right."""
    left = odds.copy()
    left[[0, 1, -1]] = 0
    free = np.ones(len(left), bool)
    for span in spans:
        free[span.tokens.start + 1 : span.tokens.stop] = False
    starts, sureness = [], 1.0

    def take(at: int) -> float:
        near = slice(max(at - _NEAR, 0), at + _NEAR + 1)
        # Two boundaries that are each likely are not one that is spread out.
        spread = np.where(left[near] < 0.5, left[near], 0)
        mass = float(spread.sum()) + (float(left[at]) if left[at] >= 0.5 else 0)
        left[near] -= spread
        left[at] = 0
        return min(mass, 1)

    while (left * free).max() > 0.02:
        mass = take(at := int((left * free).argmax()))
        starts += [at] * (mass >= 0.5)
        sureness *= max(mass, 1 - mass)
    for first, second in pairwise(span for span in spans if span.name == "target"):
        between = range(first.tokens.stop, second.tokens.start + 1)
        if not any(at in between for at in starts):
            starts.append(max(between, key=lambda at: (free[at], odds[at])))
            sureness *= float(odds[starts[-1]])
    edges = [0, *sorted(starts), len(odds)]
    return [range(*each) for each in pairwise(edges)], sureness * float(1 - left.max())
