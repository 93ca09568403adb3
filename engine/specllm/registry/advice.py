"""Which models fit this machine, and which one to recommend."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from specllm.errors import ModelError, RequestError
from specllm.registry.catalogue import LARGE, Entry, catalogue
from specllm.registry.library import Footprint, Library
from specllm.registry.offered import FILE
from specllm.registry.speed import Speed
from specllm.settings import MIB, NONE

QUICK_SECONDS = 3.3  # "About three seconds" for a command.
_NO_FIGURES = dict.fromkeys(
    ("download_mb", "disk_mb", "memory_mb", "command_seconds", "weak_at_control")
)


class Advice:
    """`room` is always the bytes that one more model may take."""

    def __init__(self, library: Library) -> None:
        self.speed: Speed | None = None
        self.refused: set[str] = set()  # Catalogue models that the hub would not give us.
        self._library = library

    def note_speed(self, speed: Speed | None) -> None:
        """Keep the best measurement: a slower one only shows that the machine was busy."""
        if speed and (self.speed is None or speed.products > self.speed.products):
            self.speed = speed

    def recommend(self, room: int, loaded: Iterable[str] = (), language: str | None = None) -> str:
        """The best model that fits and has `language`; or NONE, if each is weak or slow."""
        fitting = self._fitting(room, loaded)
        usable = (each for each in fitting if not language or each.has_language(language))
        return next((each.id for each in usable if self._is_good(each)), NONE)

    def alternative(self, name: str, room: int) -> str:
        """What to do in place of loading `name`."""
        others = [each for each in self._fitting(room) if each.id != name]
        if best := next(filter(self._is_good, others), None):
            return f"Try {best.id}, which needs {self._memory_mb(best):,} MB."
        advice = f"Choose `{NONE}`, which is the reader alone, or use a bigger machine."
        # Other clients may be content with less. Only a model that this project has run is named.
        if other := next((each for each in others if each.measured), None):
            flaw = "weak at controlling a home" if other.is_weak else "slow here"
            return f"{advice} {other.id} fits in {self._memory_mb(other):,} MB, but is {flaw}."
        return advice

    def check_fit(self, name: str, footprint: Footprint, room: int, hint: str = "") -> None:
        if footprint.memory > room:
            raise RequestError(
                f"{name} needs {footprint.memory // MIB:,} MB of memory at {footprint.quant}, and "
                f"{max(room, 0) // MIB:,} MB can be spared. {self.alternative(name, room)}{hint}",
                "model",
                "does_not_fit",
            )

    def describe(
        self,
        others: Iterable[str],
        room: int,
        loaded: Sequence[str] = (),
        pinned: Sequence[str] = (),
        freed: int = 0,
        language: str | None = None,
    ) -> list[dict[str, Any]]:
        """A row for each model that is in the catalogue, loaded or pinned, or has files here.

        `freed` is the memory that a new default model would get from the one that it replaces.
        """
        library = self._library
        present = (name for name in others if library.on_disk(name) or library.stored_bytes(name))
        rows = []
        for name in dict.fromkeys((*catalogue(), *present, *loaded, *pinned)):
            entry, footprint = catalogue().get(name), self._known_footprint(name)
            needs = 0 if name in loaded or footprint is None else footprint.memory
            row = {
                "id": name,
                "name": entry.name if entry else name.removeprefix(FILE).rpartition("/")[2],
                "licence": entry.licence if entry else None,
                "languages": entry and entry.languages,
                "has_language": entry.has_language(language) if entry and language else None,
                "score": entry and entry.score,
                "draft": library.draft_of(name),
                **(self._figures(name, footprint) if footprint else _NO_FIGURES),
                "stored_mb": -(-library.stored_bytes(name) // MIB),
                "fits": needs <= max(0, room + freed),
                "fits_beside": needs <= max(0, room),
                "measured": bool(entry and entry.measured),
                "on_disk": library.on_disk(name) is not None,
                "loaded": name in loaded,
                "pinned": name in pinned,
            }
            rows.append(row)
        return rows

    def _fitting(self, room: int, loaded: Iterable[str] = ()) -> list[Entry]:
        return [
            entry
            for name, entry in catalogue().items()
            if name not in self.refused
            and (name in loaded or self._library.footprint(name).memory <= room)
        ]

    def _is_good(self, entry: Entry) -> bool:
        seconds = self.speed.command_seconds(self._library.footprint(entry.id)) if self.speed else 0
        return not entry.is_weak and seconds <= QUICK_SECONDS

    def _memory_mb(self, entry: Entry) -> int:
        return self._library.footprint(entry.id).memory // MIB

    def _known_footprint(self, name: str) -> Footprint | None:
        """None where the checkpoint is damaged, or where finding out would need the hub."""
        with suppress(ModelError):
            if name in catalogue() or self._library.on_disk(name):
                return self._library.footprint(name)
        return None

    def _figures(self, name: str, footprint: Footprint) -> dict[str, Any]:
        parts, draft, entry = [footprint], self._library.draft_of(name), catalogue().get(name)
        if draft in catalogue():
            parts.append(self._library.footprint(str(draft), as_draft=True))
        return {
            "download_mb": sum(part.download for part in parts) // MIB,
            "disk_mb": sum(part.download + part.stored for part in parts) // MIB,
            "memory_mb": footprint.memory // MIB,
            "command_seconds": self.speed and round(self.speed.command_seconds(footprint), 1),
            "weak_at_control": entry.is_weak if entry else footprint.parameters < LARGE,
        }
