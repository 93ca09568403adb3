"""Trains the link network, on the shortlists that the finished encoder gives in made-up homes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import torch
from torch import Tensor, nn

from specllm.reader import labels
from specllm.reader.layers import Arrays
from specllm.reader.linking.index import HomeIndex
from specllm.reader.linking.linker import (
    PURPOSE_SIZE,
    SHORTLIST,
    LinkNetwork,
    Shortlist,
    shortlist,
    type_names,
)
from specllm.reader.linking.phrases import Phrase, asks, place_phrase, thing_phrase
from specllm.reader.reader import Reader
from specllm.reader.scores import Scores
from specllm.reader.tokens import Pieces
from specllm.reader.trained import Trained

from .batches import covered
from .data.corpus import Corpus
from .data.homes import MadeHome
from .data.lesson import Stretch
from .data.made_cases import made_homes
from .data.sentence import Mark, Sentence

_HIDDEN, _SUITS = 128, 3
_SUITS_PENALTY = 3.0
_BATCH = 256
# Linking a device that the home lacks is far worse than failing to link one that it has.
_NONE_WEIGHT = 4.0


@dataclass(frozen=True)
class Example:
    shortlist: Shortlist
    meant: list[str]


class Scorer(nn.Module):
    """`LinkNetwork`, in a form that can be trained."""

    def __init__(self, features: int, types: int) -> None:
        super().__init__()
        self.suits = nn.Parameter(torch.zeros(types, _SUITS, PURPOSE_SIZE))
        self.hidden = nn.Linear(features + _SUITS, _HIDDEN)
        self.out = nn.Linear(_HIDDEN, 1, bias=False)

    def forward(self, features: Tensor, types: Tensor, purposes: Tensor) -> Tensor:
        suited = torch.einsum("tcp,bp->btc", self.suits, purposes)
        own = suited[torch.arange(len(types))[:, None, None], types].sum(2)
        logits: Tensor = self.out(self.hidden(torch.cat([features, own], 2)).relu())[..., 0]
        return logits

    def arrays(self) -> dict[str, Tensor]:
        return {
            "suits": self.suits,
            "hidden": self.hidden.weight,
            "bias": self.hidden.bias,
            "out": self.out.weight[0],
        }


@dataclass(frozen=True)
class Spoken:
    """A clause's places and target, or its exceptions, with the IDs that each means."""

    index: HomeIndex
    places: list[tuple[Phrase, list[str]]]
    things: list[tuple[Phrase, list[str]]]


def _spoken(reader: Reader, made: MadeHome, sentences: list[Sentence]) -> Iterator[Spoken]:
    index = reader.index(made.home)
    split = [reader.split(sentence.text, "text") for sentence in sentences]
    outputs = reader.outputs(split, labels.NONE)
    for sentence, pieces, rows in zip(sentences, split, outputs, strict=True):
        scores = Scores(rows, reader.scales)
        for clause, names in product(
            sentence.clauses, zip(labels.PLACES, labels.TARGETS, strict=True)
        ):
            spoken = Spoken(index, [], [])
            for span in sentence.spans(clause):
                if not span.mention or span.name not in names:
                    continue
                first, *_, last = covered(pieces, Stretch(span.start, span.end, {})) * 2
                words, tokens = sentence.words(span), range(first, last + 1)
                if span.name in labels.PLACES:
                    spoken.places.append(
                        (place_phrase(words, scores, tokens), made.places_meant(span.mention))
                    )
                else:
                    goal, aspect = (clause.labels.get(h, labels.NONE) for h in ("goal", "aspect"))
                    purpose = asks(sentence.kind, clause.name), goal, aspect
                    meant = made.things_meant(sentence, clause, span)
                    spoken.things.append((thing_phrase(words, scores, tokens, purpose), meant))
            yield spoken
            if "target" in names:
                yield from _joined(sentence, clause, spoken, pieces, scores)


def _joined(
    sentence: Sentence, clause: Mark, spoken: Spoken, pieces: Pieces, scores: Scores
) -> Iterator[Spoken]:
    """The encoder may take "landing light" as one target, and that must link as well."""
    spans = sorted(
        (s for s in sentence.spans(clause) if s.name in ("place", "target")), key=lambda s: s.start
    )
    if (
        len(spoken.places) == len(spoken.things) == 1
        and len(spans) == 2
        and spans[1].start - spans[0].end < 2
    ):
        (phrase, meant), whole = spoken.things[0], Stretch(spans[0].start, spans[1].end, {})
        tokens = covered(pieces, whole)
        words = sentence.text[whole.start : whole.end]
        joined = thing_phrase(words, scores, range(tokens[0], tokens[-1] + 1), phrase.purpose)
        yield Spoken(spoken.index, [], [(joined, meant)])


def _thing_examples(spoken: Iterable[Spoken], network: LinkNetwork) -> Iterator[Example]:
    """Their places have the links that the network gives, which are not always right."""
    for each in spoken:
        for phrase, meant in each.things:
            places = (replace(p, links=network.link(each.index, p)) for p, _ in each.places)
            yield Example(shortlist(each.index, replace(phrase, places=tuple(places))), meant)


def _fit(examples: list[Example], types: dict[str, int], steps: int) -> Scorer:
    count, size = len(examples), examples[0].shortlist.features.shape[1]
    features = np.zeros((count, SHORTLIST, size), np.float32)
    kinds = np.zeros((count, SHORTLIST, 2), np.int64)
    present = np.zeros((count, SHORTLIST + 1), bool)  # The last is "none of them".
    meant = np.zeros((count, SHORTLIST + 1), np.float32)
    for at, example in enumerate(examples):
        owners = example.shortlist.owners
        features[at, : len(owners)] = example.shortlist.features
        kinds[at, : len(owners)] = [[types[name] for name in type_names(each)] for each in owners]
        present[at, : len(owners)] = present[at, -1] = True
        meant[at, : len(owners)] = [each.id in example.meant for each in owners]
        meant[at] = meant[at] / meant[at].sum() if meant[at].any() else 0
        meant[at, -1] = _NONE_WEIGHT * (not example.meant)
    purposes = np.stack([example.shortlist.purpose for example in examples])
    data = [torch.from_numpy(each) for each in (features, kinds, purposes, present, meant)]
    scorer = Scorer(size, len(types))
    optimiser = torch.optim.AdamW(scorer.parameters(), 1e-2, weight_decay=0.05)
    rates = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    for _ in range(steps):
        rows = torch.randint(count, (_BATCH,))
        own, own_kinds, purpose, is_present, target = (each[rows] for each in data)
        own_kinds = own_kinds * (torch.rand(own_kinds.shape) > 0.03)  # As for a type that is new.
        logits = nn.functional.pad(scorer(own, own_kinds, purpose), (0, 1))
        loss = -(logits.masked_fill(~is_present, -1e4).log_softmax(1) * target).sum(1).mean()
        # The table has more numbers than there are examples, and would learn them by heart.
        loss += _SUITS_PENALTY * scorer.suits.square().sum() / count
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        rates.step()
    return scorer


def _arrays(sort: str, examples: list[Example], types: list[str], steps: int) -> Arrays:
    scorer = _fit(examples, {name: row for row, name in enumerate(types)}, steps)
    return {f"link.{sort}.{name}": each.detach().numpy() for name, each in scorer.arrays().items()}


def speak_in_homes(reader: Reader, corpus: Corpus, homes: int) -> Iterator[Spoken]:
    for done, (made, sentences) in enumerate(made_homes(corpus, homes, linked_only=True), 1):
        if made.home.entities:
            yield from _spoken(reader, made, sentences)
        if done % 200 == 0:
            print(f"Home {done} of {homes}", flush=True)


def with_links(trained: Trained, spoken: list[Spoken], steps: int) -> Trained:
    owners = {owner for each in spoken for owner in each.index.names["thing"].owners}
    types = sorted({"", *(name for owner in owners for name in type_names(owner))})
    places = [
        Example(shortlist(each.index, p), meant) for each in spoken for p, meant in each.places
    ]
    arrays = {**trained.arrays, **_arrays("place", places, types, steps)}
    things = list(_thing_examples(spoken, LinkNetwork(arrays, types)))
    arrays |= _arrays("thing", things, types, steps)
    return replace(trained, arrays=arrays, types=types)
