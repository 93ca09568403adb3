"""What a home can hold, in no language."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml


def read_yaml(path: Path) -> Any:
    """Every scalar stays a string, since `on`, `no` and `7:30` are words here."""
    with path.open("rb") as file:
        return yaml.load(file, yaml.CBaseLoader)


@dataclass(frozen=True)
class Thing:
    """things.yaml explains the fields. `lineage` is its name, and then its ancestors'."""

    lineage: tuple[str, ...]
    device: str
    types: tuple[str, ...]
    models: tuple[str, ...]
    like: tuple[str, ...]
    brands: tuple[tuple[str, str], ...]
    spoken: bool
    silent: bool

    @property
    def name(self) -> str:
        return self.lineage[0]

    def brand(self, word: str) -> str:
        """The one that this word for it names, if any."""
        return dict(self.brands).get(word.casefold(), "")


def _flatten(tree: dict[str, Any], parent: Thing) -> Iterator[Thing]:
    for name, fields in tree.items():
        thing = Thing(
            (name, *parent.lineage),
            fields.get("device", parent.device),
            tuple(fields.get("types", parent.types)),
            tuple(fields.get("models", parent.models)),
            tuple(fields.get("like", ())),
            tuple((w, brand) for brand, words in fields.get("brands", {}).items() for w in words),
            "spoken" in fields,
            "silent" in fields,
        )
        yield thing
        yield from _flatten(fields.get("children", {}), thing)


_FILE = read_yaml(Path(__file__).with_suffix(".yaml"))
_ROOT = Thing((), "other", (), (), (), (), False, True)
THINGS = {thing.name: thing for thing in _flatten(_FILE["things"], _ROOT)}
GROUPS: dict[str, list[str]] = _FILE["groups"]
DEFAULT_GROUPS: dict[str, str] = _FILE["defaults"]
AREAS: dict[str, list[str]] = _FILE["areas"]
FLOORS: list[str] = _FILE["floors"]
QUALIFIERS: list[str] = _FILE["qualifiers"]


@cache
def family(name: str) -> tuple[Thing, ...]:
    """The thing and all under it that have words."""
    return tuple(each for each in THINGS.values() if name in each.lineage and not each.silent)
