"""Trains the link network, on the shortlists that the finished encoder gives in made-up homes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from specllm.reader import labels
from specllm.reader.linking.index import HomeIndex
from specllm.reader.linking.linker import (
    PURPOSE_SIZE,
    SHORTLIST,
    Phrase,
    Shortlist,
    shortlist,
    type_names,
)
from specllm.reader.reader import Reader
from specllm.reader.reading import Link
from specllm.reader.trained import Trained

from .data.corpus import Corpus
from .data.homes import MadeHome
from .data.made_cases import made_homes
from .data.sentence import Sentence

_HIDDEN, _SUITS = 48, 3
_SUITS_PENALTY = 10.0
_BATCH = 256
# Linking a device that the home lacks is far worse than failing to link one that it has.
_NONE_WEIGHT = 2.0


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


def _examples(
    reader: Reader, made: MadeHome, index: HomeIndex, sentence: Sentence
) -> Iterator[tuple[str, Example]]:
    """For the phrases that the reader finds where they are. Places are given their true links."""
    truths: dict[tuple[str, str], list[str]] = {}
    for span, clause in sentence.owners.items():
        if span.mention and span.name in labels.PLACES:
            truths["place", sentence.words(span)] = made.places_meant(span.mention)
        elif span.mention:
            truths["thing", sentence.words(span)] = made.things_meant(sentence, clause, span)
    found: list[tuple[str, Example]] = []

    def note(phrase: Phrase) -> tuple[Link, ...]:
        meant = truths.get((phrase.sort, phrase.text))
        if meant is not None and index.names[phrase.sort].keys:
            found.append((phrase.sort, Example(shortlist(index, phrase), meant)))
        links = [Link(name, 1 / len(meant)) for name in meant] if meant else []
        return (*links, Link(None, 0.0 if links else 1.0))

    reader.decode(sentence.text, sentence.language, sentence.asked, note)
    # With a phrase misread, or said twice, the truth about the others is in doubt.
    yield from (
        found
        if len(found) == sum(bool(span.mention) for span in sentence.owners) == len(truths)
        else ()
    )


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


def with_links(trained: Trained, reader: Reader, corpus: Corpus, homes: int, steps: int) -> Trained:
    examples: dict[str, list[Example]] = defaultdict(list)
    for done, (made, sentences) in enumerate(made_homes(corpus, homes, linked_only=True), 1):
        for found in map(partial(_examples, reader, made, reader.index(made.home)), sentences):
            for sort, example in found:
                examples[sort].append(example)
        if done % 200 == 0:
            print(f"Home {done} of {homes}", flush=True)
    owners = (owner for each in examples["thing"] for owner in each.shortlist.owners)
    types = sorted({"", *(name for owner in owners for name in type_names(owner))})
    arrays = dict(trained.arrays)
    for sort, each in examples.items():
        scorer = _fit(each, {name: row for row, name in enumerate(types)}, steps)
        arrays |= {
            f"link.{sort}.{name}": array.detach().numpy() for name, array in scorer.arrays().items()
        }
    return replace(trained, arrays=arrays, types=types)
