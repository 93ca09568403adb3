"""Reads MASSIVE, CLINC150 and the lists of devices. public.yaml gives their labels' meanings."""

import gzip
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from specllm.reader import labels

from .language import Language, is_held_out
from .lesson import Allowed, Lesson, Stretch
from .sentence import Mention
from .things import read_yaml

MEANINGS = read_yaml(Path(__file__).with_suffix(".yaml"))
_SLOT = re.compile(r"\[(\w+) : ([^\]]*)\]")
_ASSISTANT = re.compile(rf"(?<![a-z])({MEANINGS['massive_assistants']})(?![a-z])")
# Slots whose words are short nouns or names, of the sort that a device could be called.
_NAME_SLOTS = ("food_type", "business_name", "game_name", "person", "definition_word", "place_name")


def read_meaning(meaning: str) -> tuple[Allowed, dict[str, Allowed]]:
    """The kinds, and the labels of the one clause."""
    kinds, *rest = (tuple(part.split()) for part in meaning.split("/"))
    return kinds, dict(zip(("goal", "aspect"), rest, strict=False))


def massive_rows(path: Path, partition: str) -> Iterator[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from (row for row in map(json.loads, file) if row["partition"] == partition)


def massive_kinds(intent: str, english: str) -> Allowed:
    """`english` is the request's annotated text."""
    kinds, _ = read_meaning(MEANINGS["massive"][intent])
    if words := MEANINGS["massive_other_kinds"].get(intent):
        return kinds[1:] if re.search(words, english) else kinds[:1]
    return kinds


def _slots(annotated: str, spaces: bool) -> tuple[str, list[tuple[str, int, int]]]:
    text, slots = "", []
    for at, piece in enumerate(_SLOT.split(annotated)):
        if at % 3 == 1:
            name = piece
            continue
        piece = piece if spaces else re.sub(r"(?<![a-z]) | (?![a-z])", "", piece)
        if at % 3 == 2:
            slots.append((name, len(text), len(text) + len(piece)))
        text += piece
    return text, slots


class Massive:
    """The `train` part. `names` has each language's words that could be a device's name."""

    def __init__(self, folder: Path, english: Language) -> None:
        self._english = {
            r["id"]: r["annot_utt"] for r in massive_rows(folder / "en-US.jsonl.gz", "train")
        }
        self._concepts = {
            entry.forms[0].lower(): concept
            for concept, entries in (english.things | english.places).items()
            for entry in entries
        }
        self._places = set(english.places)
        self.rows = {
            path.name.split(".")[0]: [
                (r["id"], r["intent"], r["annot_utt"]) for r in massive_rows(path, "train")
            ]
            for path in sorted(folder.glob("*.jsonl.gz"))
        }
        self.names: dict[str, list[str]] = {}
        for locale, rows in self.rows.items():
            found = (slot for *_, annotated in rows for slot in _SLOT.findall(annotated))
            words = {words for name, words in found if name in _NAME_SLOTS and words.count(" ") < 2}
            self.names.setdefault(locale[:2], sorted(words))

    def lesson(self, locale: str, row: tuple[str, str, str]) -> Lesson:
        request, intent, annotated = row
        text, slots = _slots(annotated, spaces=locale[:2] not in ("ja", "zh"))
        kinds = massive_kinds(intent, self._english[request])
        lesson = Lesson(text, locale[:2], kinds)
        if clause := read_meaning(MEANINGS["massive"][intent])[1]:
            lesson.clauses.append(Stretch(0, len(text), clause))
        if labels.KINDS[kinds[0]]:
            lesson.plain.extend(Stretch(*name.span(), {}) for name in _ASSISTANT.finditer(text))
        english = _SLOT.findall(self._english[request])
        for name, start, end in slots:
            spans = MEANINGS["massive_slots"].get(name, "").split()
            if tags := tuple(s for s in spans if any(s in labels.KINDS[kind] for kind in kinds)):
                same = [words for slot, words in english if slot == name]
                concept = self._concepts.get(same[0], "") if len(same) == 1 else ""
                fits = concept and tags == (("place",) if concept in self._places else ("target",))
                lesson.spans.append(
                    Stretch(start, end, {"tag": tags}, Mention(concept) if fits else None)
                )
        return lesson


def clinc_lessons(folder: Path) -> list[Lesson]:
    meanings = {
        intent: read_meaning(meaning)
        for meaning, intents in MEANINGS["clinc"].items()
        for intent in intents.split()
    }
    lessons = []
    for text, intent in json.loads((folder / "clinc150.json").read_bytes())["train"]:
        if intent in meanings:
            kinds, clause = meanings[intent]
            asked = "yes_or_no" if intent in ("yes", "no") else "none"
            lessons.append(Lesson(text, "en", kinds, asked, [Stretch(0, len(text), clause)]))
    return lessons


@dataclass(frozen=True)
class Listed:
    """A device of a listed home. `name` leaves out its room."""

    thing: str
    name: str
    room: str
    maker: str
    model: str


def listed_devices(folder: Path, held_out: bool) -> list[Listed]:
    devices = []
    for path in sorted(folder.glob("*.yaml")):
        if is_held_out(path.name, one_in=5) != held_out:
            continue
        rooms: Mapping[str, list[dict[str, Any]]] = read_yaml(path).get("devices") or {}
        for room, device in ((room, each) for room, found in rooms.items() for each in found):
            if thing := MEANINGS["device_types"].get(device.get("device_type")):
                product = device.get("device_info") or {}
                name = re.sub(re.escape(room), "", device["name"], flags=re.I).strip()
                devices.append(
                    Listed(
                        thing, name, room, product.get("manufacturer", ""), product.get("model", "")
                    )
                )
    return devices
