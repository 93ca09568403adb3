"""Which models fit this machine, and which one to recommend."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from specllm.errors import ModelError, RequestError
from specllm.registry.catalogue import LARGE, catalogue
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
        """The best model here; or NONE, the reader alone, if that model is weak or slow."""
        name = self.best_fit(room, loaded, language=language)
        if name and catalogue()[name].parameters >= LARGE and self._seconds(name) <= QUICK_SECONDS:
            return name
        return NONE

    def best_fit(
        self, room: int, loaded: Iterable[str] = (), but: str = "", language: str | None = None
    ) -> str | None:
        """The first model that fits and is quick enough; failing that, the quickest that fits.

        If any that fit have `language`, only they count.
        """
        seconds = {}
        for name in catalogue():
            fits = self._library.footprint(name).memory <= room or name in loaded
            if fits and name not in (*self.refused, but):
                seconds[name] = self._seconds(name)
        if language:
            seconds = {
                n: s for n, s in seconds.items() if catalogue()[n].has_language(language)
            } or seconds
        quick = (name for name in seconds if seconds[name] <= QUICK_SECONDS)
        return next(quick, min(seconds, key=seconds.__getitem__, default=None))

    def alternative(self, name: str, room: int) -> str:
        """A sentence that offers another model in place of `name`."""
        other = self.best_fit(room, but=name)
        if other is None:
            return "No other model in the catalogue fits."
        return f"Try {other}, which needs {self._library.footprint(other).memory // MIB:,} MB."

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

    def _seconds(self, name: str) -> float:
        return self.speed.command_seconds(self._library.footprint(name)) if self.speed else 0

    def _known_footprint(self, name: str) -> Footprint | None:
        """None where the checkpoint is damaged, or where finding out would need the hub."""
        with suppress(ModelError):
            if name in catalogue() or self._library.on_disk(name):
                return self._library.footprint(name)
        return None

    def _figures(self, name: str, footprint: Footprint) -> dict[str, Any]:
        parts, draft = [footprint], self._library.draft_of(name)
        if draft in catalogue():
            parts.append(self._library.footprint(str(draft), as_draft=True))
        return {
            "download_mb": sum(part.download for part in parts) // MIB,
            "disk_mb": sum(part.download + part.stored for part in parts) // MIB,
            "memory_mb": footprint.memory // MIB,
            "command_seconds": self.speed and round(self.speed.command_seconds(footprint), 1),
            "weak_at_control": footprint.parameters < LARGE,
        }
