"""One language's file of words and patterns."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from specllm.reader import labels

from .syntax import Pattern, PatternError, clause_labels, parse
from .things import read_yaml

PATTERNS = Path(__file__).parent.parent / "patterns"
EXTRAS = read_yaml(Path(__file__).with_name("extras.yaml"))


def is_held_out(name: str, one_in: int = 20) -> bool:
    """Whether this pattern or home is among those that are never trained on."""
    return zlib.crc32(name.encode()) % one_in == 0


@dataclass(frozen=True)
class Entry:
    """A noun in each of its language's forms."""

    forms: tuple[str, ...]
    plural: bool = False


@dataclass(frozen=True)
class Section:
    """Patterns with the same labels. Those of orders and conditions have no kind."""

    title: str
    kind: str
    asked: str
    labels: dict[str, str]
    patterns: tuple[Pattern, ...]


class Language:
    def __init__(self, code: str, file: Mapping[str, Any]) -> None:
        self.code = code
        self.spaces = file.get("spaces") != "no"
        self.forms: dict[str, list[str]] = file["forms"]
        self.numbers = {word: float(n) for word, n in file.get("numbers", {}).items()}
        extras = EXTRAS["languages"].get(code, {})
        self.things = _things(file["things"], extras.get("things", {}))
        self.own_rooms = _entries(extras.get("own_rooms", ()))
        self.greetings: list[str] = extras.get("greetings", [])
        self.assistants: list[str] = extras.get("assistants", [])
        self.syllables: list[str] = extras.get("syllables", [])
        self.places = {name: _entries(each) for name, each in file["places"].items()}
        self.foreign = {sort: _entries(each) for sort, each in file["foreign"].items()}
        self.qualifiers: dict[str, list[str]] = file["qualifiers"]
        self.people = _entries(file["people"])
        self.nicknames: list[str] = file["nicknames"]
        self.names: dict[str, list[str]] = file.get("names", {})
        self.homophones: dict[str, list[str]] = file.get("homophones", {})
        self.rules = {name: _parsed(name, each) for name, each in file["rules"].items()}
        self.orders, self.conditions = (
            [_section(title, each, has_kind=False) for title, each in file[pool].items()]
            for pool in ("orders", "conditions")
        )
        self.sentences, self.whole = (
            [_section(title, each, has_kind=True) for title, each in file.get(pool, {}).items()]
            for pool in ("sentences", "whole")
        )
        self.remarks = _parsed("remarks", file.get("remarks", ()))


def load_languages(folder: Path = PATTERNS) -> dict[str, Language]:
    return {
        path.stem: Language(path.stem, read_yaml(path)) for path in sorted(folder.glob("*.yaml"))
    }


def _entries(lines: Iterable[str]) -> tuple[Entry, ...]:
    return tuple(Entry(tuple(line.removeprefix("+").split("/")), line[0] == "+") for line in lines)


def _things(
    own: Mapping[str, list[str]], extra: Mapping[str, list[str]]
) -> dict[str, tuple[Entry, ...]]:
    moved = {line for lines in extra.values() for line in lines}
    return {
        name: _entries([*(e for e in own.get(name, ()) if e not in moved), *extra.get(name, ())])
        for name in {**own, **extra}
    }


def _parsed(title: str, sources: Iterable[str]) -> tuple[Pattern, ...]:
    patterns = []
    for source in sources:
        try:
            patterns.append(parse(source))
        except (PatternError, TypeError) as error:
            raise PatternError(f"{title}: {source}: {error}") from error
    return tuple(patterns)


def _section(title: str, sources: Iterable[str], has_kind: bool) -> Section:
    words = title.split()
    kind = words.pop(0) if has_kind else ""
    if has_kind and kind not in labels.KINDS:
        raise PatternError(f"{title}: {kind!r} is no kind")
    asked = words.pop() if words and words[-1] in labels.ASKED[1:] else ""
    return Section(title, kind, asked, clause_labels(words), _parsed(title, sources))
