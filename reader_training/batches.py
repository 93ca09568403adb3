"""Turns lessons into tensors. Sentences and names are packed into rows, so there is no padding."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from specllm.reader import labels
from specllm.reader.tokens import Pieces, PieceTokenizer, lower

from .data.corpus import Corpus
from .data.lesson import Allowed, Lesson, Stretch
from .data.lexicon import qualifiers_of
from .data.naming import Owned, fit, place_fit
from .data.sentence import Mention
from .data.things import AREAS, FLOORS, THINGS

CONCEPTS = {name: at for at, name in enumerate((*THINGS, *AREAS, *FLOORS))}
UNKNOWN = -1
Mentions = Sequence[tuple[int, Mention]]  # Each with its row of `Batch.pooling`.
_ROW = 48
_NAMED_SHARE = 0.6  # Of the targets, those for which a name is made up. All are held against it.
_INDEX = {
    (head, label): rows.start + at
    for head, rows in labels.ROWS.items()
    for at, label in enumerate(labels.HEADS[head])
}


@dataclass(frozen=True)
class Pairs:
    """How well each of some spans fits each of some names, as rows of `Batch.pooling`."""

    spans: Tensor
    names: Tensor
    fits: Tensor
    concepts: Tensor  # For every row, what it is.

    def to(self, device: torch.device) -> "Pairs":
        return Pairs(*(tensor.to(device) for tensor in vars(self).values()))


@dataclass(frozen=True)
class Batch:
    """`allowed` marks the labels that may be true. A head with none marked is unknown."""

    ids: Tensor  # [rows, width], as are the next three.
    positions: Tensor
    contexts: Tensor
    owners: Tensor  # Which sequence each token is of.
    allowed: Tensor  # [rows * width, labels]
    pooling: Tensor  # [pools, rows * width]: each takes the mean of some tokens.
    pools_allowed: Tensor  # [pools, labels]
    pairs: dict[str, Pairs]
    sentences: int

    def to(self, device: torch.device) -> "Batch":
        moved: dict[str, Any] = {
            k: t.to(device) for k, t in vars(self).items() if torch.is_tensor(t)
        }
        return replace(self, **moved, pairs={k: each.to(device) for k, each in self.pairs.items()})


def covered(pieces: Pieces, stretch: Stretch) -> list[int]:
    """A bare space before a word counts as part of it."""
    inner = list(enumerate(pieces.ranges))[1:-1]
    return [
        at
        for at, (start, end) in inner
        if start < stretch.end and max(end, start + 1) > stretch.start
    ]


def clause_starts(pieces: Pieces, text: str, clauses: Sequence[Stretch]) -> list[int]:
    """The words between two clauses go with the second, and punctuation with the first."""
    starts = [0]
    for before in clauses[:-1]:
        later = (
            at
            for at, (start, end) in enumerate(pieces.ranges[:-1])
            if at > starts[-1] and start >= before.end and start < len(text)
            if not unicodedata.category(text[start]).startswith("P")
        )
        starts.append(next(later, len(pieces.ids) - 1))
    return starts


class _Builder:
    def __init__(self, tokenizer: PieceTokenizer) -> None:
        self._tokenizer = tokenizer
        self.sequences: list[tuple[list[int], str]] = []
        self.marks: list[tuple[int, int, int]] = []  # Sequence, token, label.
        self.pools: list[tuple[int, Sequence[int]]] = []
        self.pool_marks: list[tuple[int, int]] = []
        self.said: dict[str, list[tuple[int, Mention]]] = {"thing": [], "place": []}

    def add(self, text: str, context: str) -> Pieces:
        pieces = self._tokenizer.split(lower(text))
        self.sequences.append((pieces.ids, context))
        return pieces

    def pool(self, tokens: Sequence[int], known: dict[str, Allowed]) -> int:
        self.pools.append((len(self.sequences) - 1, tokens))
        at = len(self.pools) - 1
        self.pool_marks += [(at, _INDEX[head, each]) for head in known for each in known[head]]
        return at

    def name(self, text: str) -> int:
        return self.pool(range(len(self.add(text, "name").ids)), {})

    def mark(self, token: int, head: str, allowed: Sequence[str]) -> None:
        self.marks += [(len(self.sequences) - 1, token, _INDEX[head, each]) for each in allowed]

    def lesson(self, lesson: Lesson) -> None:
        pieces = self.add(lesson.text, lesson.asked)
        count = len(pieces.ids)
        self.pool(range(count), {"kind": lesson.kinds})
        starts = clause_starts(pieces, lesson.text, lesson.clauses)
        for clause, start, end in zip(lesson.clauses, starts, [*starts[1:], count], strict=False):
            if end > start:
                self.pool(range(start, end), clause.labels)
        tags: dict[int, list[str]] = {}
        for span in lesson.spans:
            self._span(lesson, pieces, span, tags)
        for token in (at for stretch in lesson.plain for at in covered(pieces, stretch)):
            tags.setdefault(token, [labels.NONE])
        # A kind that has no spans is never asked for them.
        for token in range(1, count - 1):
            known = lesson.complete and labels.KINDS[lesson.kinds[0]]
            self.mark(token, "tag", tags.get(token, [labels.NONE] if known else []))
            if known:
                self.mark(token, "boundary", ["yes" if token in starts else "no"])

    def _span(
        self, lesson: Lesson, pieces: Pieces, span: Stretch, tags: dict[int, list[str]]
    ) -> None:
        tokens, names = [at for at in covered(pieces, span) if at not in tags], span.labels["tag"]
        if not tokens:
            return
        for token in tokens:
            edges = (
                ["inside"]
                if token != tokens[0]
                else ["begin"]
                if lesson.complete
                else ["begin", "inside"]
            )
            tags[token] = [f"{edge}-{name}" for edge in edges for name in names]
        meanings = {head: each for head, each in span.labels.items() if head != "tag"}
        if meanings or span.mention:
            pool = self.pool(tokens, meanings)
            if span.mention:
                self.said["thing" if names[0] in labels.TARGETS else "place"].append(
                    (pool, span.mention)
                )
        if lesson.complete and names[0] in labels.MEASURED:
            found = {
                (token, head): part.labels[head]
                for part in lesson.parts
                for token in covered(pieces, part)
                for head in part.labels
            }
            for token in tokens:
                for head in labels.PART_HEADS:
                    self.mark(token, head, found.get((token, head), [labels.NONE]))


def make_batch(corpus: Corpus, tokenizer: PieceTokenizer, size: int) -> Batch:
    builder, chance = _Builder(tokenizer), corpus.random
    things: list[tuple[int, Owned]] = []
    places: list[tuple[int, Mention]] = []
    for _ in range(size):
        lesson = corpus.lesson()
        before = {sort: len(each) for sort, each in builder.said.items()}
        builder.lesson(lesson)
        namer = corpus.namer(lesson.language)
        rooms = [mention for _, mention in builder.said["place"][before["place"] :]]
        for _, said in builder.said["thing"][before["thing"] :]:
            if chance.random() > _NAMED_SHARE:
                continue
            wanted = [said]
            if said.qualifier or chance.random() < 0.15:  # One that differs only in that word.
                other = namer.lexicon.qualifier(qualifiers_of(THINGS[said.concept]))
                wanted.append(Mention(said.concept, other))
            elif chance.random() < 0.3 and not said.name and not said.maker:
                wanted = [Mention(namer.lexicon.thing_in([said.concept]).name)]
            for each in wanted:
                owned = namer.entity(
                    each, rooms[0] if rooms else Mention(chance.choice(list(AREAS)))
                )
                owned = namer.companion(owned) if chance.random() < 0.1 else owned
                things.append((builder.name(owned.entity.described(owned.entity.name)), owned))
                places.append((things[-1][0], owned.room or Mention("")))
        for said in rooms:
            others = [namer.lexicon.other_room(said)] if said.qualifier else []
            places += [(builder.name(namer.room(each)), each) for each in (said, *others)]
    fits = {
        "thing": [[fit(said, owned) for _, owned in things] for _, said in builder.said["thing"]],
        "place": [
            [place_fit(said, room) for _, room in places] for _, said in builder.said["place"]
        ],
    }
    names = {"thing": [(at, owned.known) for at, owned in things], "place": places}
    pairs = {
        sort: _pairs(builder.said[sort], names[sort], fits[sort], len(builder.pools))
        for sort in fits
    }
    return _tensors(builder, pairs, size)


def _pairs(spans: Mentions, names: Mentions, fits: list[list[float]], pools: int) -> Pairs:
    concepts = torch.full((pools,), UNKNOWN)
    for at, mention in (*spans, *names):
        if mention.concept and not mention.name:
            concepts[at] = CONCEPTS[mention.concept]
    rows = (torch.tensor([at for at, _ in each], dtype=torch.long) for each in (spans, names))
    table = torch.tensor(fits, dtype=torch.float).reshape(len(spans), len(names))
    return Pairs(next(rows), next(rows), table, concepts)


def _pack(lengths: Sequence[int], width: int) -> tuple[list[int], int]:
    """Where each sequence starts, and how many rows they fill. The longest are placed first."""
    used: list[int] = []
    starts = [0] * len(lengths)
    for at in sorted(range(len(lengths)), key=lambda at: -lengths[at]):
        row = next(
            (row for row, taken in enumerate(used) if taken + lengths[at] <= width), len(used)
        )
        used += [0] * (row == len(used))
        starts[at] = row * width + used[row]
        used[row] += lengths[at]
    return starts, len(used)


def _tensors(builder: _Builder, pairs: dict[str, Pairs], sentences: int) -> Batch:
    lengths = [len(ids) for ids, _ in builder.sequences]
    width = max(_ROW, -(-max(lengths) // 16) * 16)
    starts, rows = _pack(lengths, width)
    columns = np.zeros((4, rows * width), np.int64)
    for at, ((ids, context), start) in enumerate(zip(builder.sequences, starts, strict=True)):
        count = len(ids)
        columns[:, start : start + count] = [
            ids,
            range(count),
            [labels.CONTEXTS.index(context)] * count,
            [at + 1] * count,
        ]
    allowed = np.zeros((rows * width, labels.LABEL_COUNT), bool)
    if builder.marks:
        sequence, token, label = np.array(builder.marks).T
        allowed[np.array(starts)[sequence] + token, label] = True
    pooling = np.zeros((len(builder.pools), rows * width), np.float32)
    for at, (sequence, tokens) in enumerate(builder.pools):
        pooling[at, np.add(tokens, starts[sequence])] = 1 / len(tokens)
    pools_allowed = np.zeros((len(builder.pools), labels.LABEL_COUNT), bool)
    pools_allowed[tuple(np.array(builder.pool_marks).T)] = True
    ids, positions, contexts, owners = torch.from_numpy(columns).reshape(4, rows, width)
    return Batch(
        ids,
        positions,
        contexts,
        owners,
        torch.from_numpy(allowed),
        torch.from_numpy(pooling),
        torch.from_numpy(pools_allowed),
        pairs,
        sentences,
    )
