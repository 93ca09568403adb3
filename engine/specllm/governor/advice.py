"""Which models fit this machine, and which one to recommend."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from specllm.errors import ModelError, RequestError
from specllm.governor.library import Footprint, Library
from specllm.governor.speed import Speed
from specllm.models.catalogue import LARGE, catalogue
from specllm.settings import MIB

QUICK_SECONDS = 3.3  # "About three seconds" for a command.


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

    def recommend(self, room: int, loaded: Iterable[str] = (), but: str = "") -> str | None:
        """The best model that fits and is quick enough; failing that, the quickest that fits."""
        seconds = {}
        for name in catalogue():
            footprint = self._library.footprint(name)
            if name not in (*self.refused, but) and (footprint.memory <= room or name in loaded):
                seconds[name] = self.speed.command_seconds(footprint) if self.speed else 0
        quick = (name for name in seconds if seconds[name] <= QUICK_SECONDS)
        return next(quick, min(seconds, key=seconds.__getitem__, default=None))

    def alternative(self, name: str, room: int) -> str:
        """A sentence that offers another model in place of `name`."""
        other = self.recommend(room, but=name)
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
        self, others: Iterable[str], room: int, loaded: Sequence[str] = ()
    ) -> list[dict[str, Any]]:
        """A row for each catalogue model, and for those of `others` that are on disk."""
        rows = []
        for name in dict.fromkeys((*catalogue(), *filter(self._library.on_disk, others))):
            with suppress(ModelError):
                rows.append(self._row(name, room, name in loaded))
        return rows

    def _row(self, name: str, room: int, loaded: bool) -> dict[str, Any]:
        entry, footprint = catalogue().get(name), self._library.footprint(name)
        draft = self._library.draft_of(name)
        parts = [footprint]
        if draft in catalogue():
            parts.append(self._library.footprint(str(draft), as_draft=True))
        return {
            "id": name,
            "name": entry.name if entry else name.rpartition("/")[2],
            "licence": entry.licence if entry else None,
            "draft": draft,
            "download_mb": sum(part.download for part in parts) // MIB,
            "disk_mb": sum(part.download + part.weights for part in parts) // MIB,
            "memory_mb": footprint.memory // MIB,
            "fits": loaded or footprint.memory <= room,
            "command_seconds": self.speed and round(self.speed.command_seconds(footprint), 1),
            "measured": bool(entry and entry.measured),
            "weak_at_control": footprint.parameters < LARGE,
            "on_disk": self._library.on_disk(name) is not None,
            "loaded": loaded,
        }
