"""Whole sentences with all that should be read in them, and the judging of a reading.

docs/reader-training.md describes the format.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from specllm.reader import labels
from specllm.reader.linking.home import Home, home_from
from specllm.reader.reader import Reader
from specllm.reader.reading import Clause, Reading, Span
from specllm.reader.values.numbers import squeeze

from .data.things import read_yaml

Expected = dict[str, Any]
_TEXTS = ("title", "text", "phrase", "person", "town")
# What is adjusted when no aspect is said.
_OWN_ASPECTS = {
    "light": "brightness",
    "media_player": "volume",
    "climate": "temperature",
    "fan": "speed",
    "humidifier": "humidity",
    "vacuum": "cleaning",
    "lawn_mower": "mowing",
}
_DEFAULTS = {"role": "do", "goal": labels.NONE, "aspect": labels.NONE}


@dataclass(frozen=True)
class Case:
    text: str
    language: str
    asked: str
    kind: str
    clauses: list[Expected]
    home: Home


def load_cases(folder: Path) -> list[Case]:
    """A file's name begins with its language."""
    cases = []
    for path in sorted(folder.glob("*.yaml")):
        file = read_yaml(path)
        home = home_from(file["home"])
        cases += [
            Case(
                each["say"],
                path.stem[:2],
                each.get("asked", labels.NONE),
                each["kind"],
                each.get("clauses", []),
                home,
            )
            for each in file["cases"]
        ]
    return cases


def readings(reader: Reader, cases: Iterable[Case]) -> Iterator[Reading]:
    home = index = None
    for case in cases:
        if case.home is not home:
            home, index = case.home, reader.index(case.home)
        yield reader.read(case.text, case.language, case.asked, index)


def mistakes(case: Case, reading: Reading) -> list[str]:
    """The parts that are wrong. What a case leaves out must be absent from the reading."""
    if reading.kind != case.kind:
        return ["kind"]
    if not labels.KINDS[case.kind]:
        return []
    expected = case.clauses or [{}]
    if len(expected) != len(reading.clauses):
        return ["clauses"]
    return [
        part
        for wanted, clause in zip(expected, reading.clauses, strict=True)
        for part, is_right in _checks(wanted, clause)
        if not is_right
    ]


def plan_mistakes(case: Case, reading: Reading) -> list[str]:
    """Those that would change what is done. A rightly linked device makes some parts idle."""
    found = mistakes(case, reading)
    if not found or found in (["kind"], ["clauses"]):
        return found
    return [
        part
        for wanted, clause in zip(case.clauses or [{}], reading.clauses, strict=True)
        for part, is_right in _checks(wanted, clause)
        if not is_right and not _is_idle(part, wanted, clause)
    ]


def _is_idle(part: str, wanted: Expected, clause: Clause) -> bool:
    target = wanted.get("target")
    if part == "places":  # "The landing light" is that light, whether or not "landing" is a place.
        return target == "none" or (isinstance(target, list) and len(target) == 1)
    aspects = {clause.aspect, wanted.get("aspect", labels.NONE)} - {labels.NONE}
    if part != "aspect" or len(aspects) > 1:
        return False
    aspect = aspects.pop()
    if clause.fields.get("value", {}).get("unit") == "degree":
        return aspect == "temperature"
    return isinstance(target, list) and _OWN_ASPECTS.get(target[0].partition(".")[0]) == aspect


def meant(span: Span) -> str:
    """An ID, "none", or the meaning of words that need no link."""
    if span.links:
        return span.links[0].id or "none"
    return span.meaning.get("scope") or span.meaning["device"]


def _named(clause: Clause, *names: str) -> list[Span]:
    return [span for span in clause.spans if span.name in names]


def _checks(wanted: Expected, clause: Clause) -> Iterator[tuple[str, bool]]:
    for head, default in _DEFAULTS.items():
        yield head, getattr(clause, head) == wanted.get(head, default)
    targets = _named(clause, "target")
    yield "target", _all_meant(targets, [wanted["target"]] if "target" in wanted else [])
    if targets and isinstance(wanted.get("target"), list) and wanted["target"][1:]:
        # Only with several to choose from does the plural change what is done.
        yield "plural", (targets[0].meaning["plural"] == "yes") == ("many" in wanted)
    places = wanted.get("places", [])
    yield (
        "places",
        _all_meant(_named(clause, "place"), [places] if isinstance(places, str) else places),
    )
    excepted = _named(clause, "except_target", "except_place")
    if _named(clause, "except_target") and len(excepted) > len(wanted.get("except", [])):
        excepted = _named(clause, "except_target")  # "The hall light" is one exception.
    yield "except", _all_meant(excepted, wanted.get("except", []))
    quantity = {span.meaning["quantifier"] for span in _named(clause, "quantity")}
    yield "quantity", quantity == {wanted.get("quantity")} - {None}
    items = [squeeze(span.text) for span in _named(clause, "item")]
    yield "items", items == [squeeze(item) for item in wanted.get("items", [])]
    for name in _TEXTS:
        yield name, _words(clause, name) == squeeze(wanted.get(name, ""))
    for name in labels.MEASURED:
        yield name, _same_fields(clause, name, wanted.get(name))


def _all_meant(spans: Sequence[Span], wanted: Sequence[str | list[str]]) -> bool:
    choices = [[each] if isinstance(each, str) else each for each in wanted]
    return len(spans) == len(choices) and all(
        any(meant(s) in each for s in spans) for each in choices
    )


def _words(clause: Clause, name: str) -> str:
    return "".join(squeeze(span.text) for span in _named(clause, name))


def _same_fields(clause: Clause, name: str, wanted: Any) -> bool:
    if wanted is None:
        return not clause.fields.get(name) and not _named(clause, name)
    if isinstance(wanted, str):
        wanted = {"seconds": wanted}
    if "words" in wanted:
        return not clause.fields.get(name) and _words(clause, name) == squeeze(wanted["words"])
    return _comparable(clause.fields.get(name, {})) == _comparable(wanted)


def _comparable(fields: dict[str, Any]) -> dict[str, Any]:
    """A clock time has taken in its part of the day."""

    def plain(value: Any) -> Any:
        try:
            return round(float(value), 2)
        except (ValueError, TypeError):
            return value

    return {
        key: plain(value) for key, value in fields.items() if key != "part" or "clock" not in fields
    }
