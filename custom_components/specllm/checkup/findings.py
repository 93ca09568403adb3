"""Finds the entities that are hard to address by voice."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..voice.home.entities import Entity, Home
from .verdicts import Trial
from .wishes import Twins

PROBLEMS = ("twin", "serial", "failed", "no_area", "twin_elsewhere")  # The gravest is first.

# "The lights in here" and "turn it up" find these by their area.
_ROOM_BOUND = ("light", "fan", "cover", "climate", "media_player")
_CODE = re.compile(
    r"""
    \d{5}                                   # A long number.
    | [a-z]{2}\d{3} | \d{3}[a-z]{3}         # A model number.
    | \d[a-f]+\d[a-f] | [a-f]\d+[a-f]\d     # Hexadecimal digits.
    | (?:[0-9a-f]{2}:){2}[0-9a-f]{2}        # A hardware address.
    | \d+\.\d+\.\d+\.\d+                    # An IP address.
    """,
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Finding:
    """With `check_` before it, `problem` is the key of a phrase that quotes `words`."""

    entity: Entity
    problem: str
    words: str = ""
    others: Sequence[Entity] = ()


def find_problems(home: Home, trials: Sequence[Trial]) -> list[Finding]:
    """A failed command for a whole area says nothing about any one name, and is left out."""
    twins = Twins(home)
    found = [finding for entity in home.entities for finding in _inspect(entity, twins)]
    failed = {
        trial.command.entities[0]: trial.command.sentence
        for trial in reversed(trials)
        if not trial.passed and len(trial.command.entities) == 1
    }
    found += [Finding(entity, "failed", sentence) for entity, sentence in failed.items()]
    return sorted(found, key=lambda finding: PROBLEMS.index(finding.problem))


def _inspect(entity: Entity, twins: Twins) -> Iterator[Finding]:
    for name in entity.names:
        others = twins.of(entity, name)
        if near := [
            other for other in others if not entity.area or other.area in ("", entity.area)
        ]:
            yield Finding(entity, "twin", name, near)
        elif others:
            yield Finding(entity, "twin_elsewhere", name, others)
    if all(_CODE.search(name) for name in entity.names):
        yield Finding(entity, "serial", entity.name)
    if not entity.area and entity.domain in _ROOM_BOUND:
        yield Finding(entity, "no_area")
