"""Gives the odds that a phrase means each entity or place of a home, or none of them.

A quick pass over all names picks a shortlist. A small trained network then weighs what the sound,
the meaning, the place and the goal say for each, so no threshold is set by hand.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from specllm.kernels.graph import Floats
from specllm.reader import labels
from specllm.reader.layers import Arrays
from specllm.reader.linking.home import Entity, Place
from specllm.reader.linking.index import HomeIndex, Names
from specllm.reader.linking.phrases import Phrase
from specllm.reader.linking.sound import coverage, likeness, words_of
from specllm.reader.reading import Candidate
from specllm.reader.scores import sigmoid, softmax

SHORTLIST = 24
_MOST_LINKS = 12
_LEAST_ODDS = 0.002
_LEAST_FIT = 0.1
_GOALS, _ASPECTS = labels.HEADS["goal"], labels.HEADS["aspect"]
PURPOSE_SIZE = 2 * len(_GOALS) + len(_ASPECTS) + len(labels.HEADS["device"])


@dataclass(frozen=True)
class Shortlist:
    """What the network sees. Each name has a row of features, of which the first is its fit."""

    owners: list[Entity | Place]
    features: Floats
    purpose: Floats


def shortlist(index: HomeIndex, phrase: Phrase) -> Shortlist:
    names, said = index.names[phrase.sort], words_of(phrase.text)
    meaning = np.einsum("ij,j", names.vectors[phrase.sort], phrase.vector)
    sound = names.sounds.shares("".join(said))
    inside, named_after = _placed(names, phrase.places)
    rough = (
        np.maximum(sigmoid(meaning / 2), sound)
        + 0.3 * sound
        + 0.6 * np.maximum(inside, named_after)
    )
    rows = (
        np.argpartition(-rough, SHORTLIST)[:SHORTLIST]
        if len(rough) > SHORTLIST
        else np.arange(len(rough))
    )
    rows.sort()
    meaning, inside, named_after = meaning[rows], inside[rows], named_after[rows]
    here = np.maximum(inside, named_after) if phrase.places else 1
    sounds = _sounds(names, rows, said, [words_of(place.text) for place in phrase.places])
    columns: list[Floats | NDArray[np.bool_] | float] = [
        sigmoid(meaning),
        np.clip(meaning, -16, 16) / 8,
        np.clip(meaning - meaning.max(), -16, 0) / 8,
        float((sigmoid(meaning) * here).max()),
        sound[rows],
        *sounds,
        sounds[1] - sounds[1].max(),
        sounds[-2] - sounds[-2].max(),
        inside,
        named_after,
        names.areas[rows] > 0,
        bool(phrase.places),
        max(
            (link.odds for place in phrase.places for link in place.links if not link.id), default=0
        ),
        phrase.plural,
        min(len("".join(said)), 12) / 12,
    ]
    features = np.empty((len(rows), len(columns)), np.float32)
    for at, column in enumerate(columns):
        features[:, at] = column
    return Shortlist([names.owners[row] for row in rows], features, _purpose(phrase))


def fitting(index: HomeIndex, phrase: Phrase) -> dict[str, float]:
    """Every entity that the words alone describe, by the best of its names."""
    names = index.names[phrase.sort]
    fits = sigmoid(np.einsum("ij,j", names.vectors[phrase.sort], phrase.vector))
    rows = np.flatnonzero(fits >= _LEAST_FIT)
    return {names.owners[row].id: float(fits[row]) for row in rows[np.argsort(fits[rows])]}


def _placed(names: Names, places: Sequence[Phrase]) -> tuple[Floats, Floats]:
    """The odds that each entity is in a place that was said, and that it is named after one."""
    odds = np.zeros(len(names.place_rows) + 1, np.float32)
    named_after = np.zeros(len(names.keys), np.float32)
    for place in places:
        best = max((link.odds for link in place.links if link.id), default=0) + 1e-30
        for link in place.links:
            if link.id:
                row = names.place_rows[link.id]
                odds[row] = max(odds[row], link.odds / best * (1 - _none(place)))
        meaning = np.einsum("ij,j", names.vectors["place"], place.vector)
        named_after = np.maximum(named_after, sigmoid(meaning))
    return np.maximum(odds[names.areas], odds[names.floors]), named_after


def _none(place: Phrase) -> float:
    return next(link.odds for link in place.links if link.id is None)


def _sounds(
    names: Names, rows: NDArray[np.intp], said: tuple[str, ...], places: list[tuple[str, ...]]
) -> list[Floats]:
    key, rooms = "".join(said), ["".join(place) for place in places]
    keys = [names.keys[row] for row in rows]
    bare = [names.bare_words[row] for row in rows]
    homes = ["".join(names.room_words[row]) for row in rows]
    found, _ = coverage(
        said, [names.words[r] + names.product_words[r] + names.room_words[r] for r in rows]
    )
    _, all_said = coverage([*said, *(word for place in places for word in place)], bare)
    return [
        likeness([key], keys),
        likeness([key], keys, partly=True),
        likeness([key], ["".join(each) for each in bare]),
        likeness([key, *(key + room for room in rooms), *(room + key for room in rooms)], keys),
        likeness(rooms, keys, partly=True),
        # The target's words may hold its room, as a compound does.
        likeness([key], homes, partly=True) * (not rooms),
        likeness([key], [home + "".join(each) for home, each in zip(homes, bare, strict=True)]),
        found.min(0),
        found.mean(0),
        found.max(0),
        all_said,
    ]


def _purpose(phrase: Phrase) -> Floats:
    purpose = np.zeros(PURPOSE_SIZE, np.float32)
    asks, goal, aspect = phrase.purpose
    purpose[[asks * len(_GOALS) + _GOALS.index(goal), 2 * len(_GOALS) + _ASPECTS.index(aspect)]] = 1
    if phrase.device is not None:
        purpose[-len(phrase.device) :] = phrase.device
    return purpose


def type_names(owner: Entity | Place) -> tuple[str, str]:
    """Each has a row that says which goals, aspects and kinds of device it suits."""
    if isinstance(owner, Place):
        return "", ""
    return owner.domain, f"{owner.domain}.{owner.device_class}"


class LinkNetwork:
    """`types` names the rows of the `suits` arrays. The first is for any other type."""

    def __init__(self, arrays: Arrays, types: Sequence[str]) -> None:
        self._arrays = arrays
        self._types = {name: row for row, name in enumerate(types)}

    def link(self, index: HomeIndex, phrase: Phrase) -> tuple[Candidate, ...]:
        """The likeliest first. "None of them" is always the first or the last."""
        if not index.names[phrase.sort].keys:
            return (Candidate(None, 1.0),)
        found = shortlist(index, phrase)
        suits, hidden, bias, out = (
            self._arrays[f"link.{phrase.sort}.{name}"]
            for name in ("suits", "hidden", "bias", "out")
        )
        types = [[self._types.get(name, 0) for name in type_names(each)] for each in found.owners]
        suited = np.einsum("ntcp,p->nc", suits[types], found.purpose)
        inputs = np.hstack([found.features, suited])
        logits = np.maximum(np.einsum("nf,hf->nh", inputs, hidden) + bias, 0) @ out
        # An entity counts once, by the best of its names.
        rows = {found.owners[row].id: row for row in np.argsort(logits, kind="stable")}
        *odds, none = softmax(np.append(logits[[*rows.values()]], np.float32(0))).tolist()
        links = [
            Candidate(name, each, float(found.features[row, 0]))
            for (name, row), each in zip(rows.items(), odds, strict=True)
        ]
        links.sort(key=lambda link: -link.odds)
        kept = [links[0], *(link for link in links[1:_MOST_LINKS] if link.odds >= _LEAST_ODDS)]
        # "The lights" spreads its odds over many, and "none" has to beat them together.
        together = sum(each * each for each in odds) / max(links[0].odds, 1e-30)
        return (Candidate(None, none), *kept) if none > together else (*kept, Candidate(None, none))
