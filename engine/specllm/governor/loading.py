"""Brings one model from its name into memory, away from the worker, which keeps answering."""

import threading
import time
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path

from specllm.chat.codec import Codec
from specllm.errors import ModelError
from specllm.governor.advice import Advice
from specllm.governor.drafters import DraftSource
from specllm.governor.library import Footprint, Library, Report, staged
from specllm.governor.resident import Resident
from specllm.governor.store import Store
from specllm.governor.watcher import Watcher
from specllm.models.catalogue import catalogue
from specllm.models.download import DownloadError
from specllm.models.load import load_model
from specllm.settings import Settings


def fetch(library: Library, advice: Advice, name: str, room: int, report: Report) -> Path:
    """Download and convert a model, unless it could not run in `room` bytes."""
    try:
        footprint = library.footprint(name)
        advice.check_fit(name, footprint, room)
        folder = library.fetch(name, footprint, report)
    except DownloadError as error:
        if not error.refused:
            raise
        advice.refused |= {name} & catalogue().keys()
        raise DownloadError(f"{error} {advice.alternative(name, room)}", refused=True) from None
    advice.refused -= {name}
    return folder


def fetch_draft(library: Library, name: str, report: Report) -> tuple[Path, Footprint]:
    footprint = library.footprint(name, as_draft=True)
    return library.fetch(name, footprint, report), footprint


class Loader:
    def __init__(
        self, settings: Settings, store: Store, library: Library, advice: Advice, watcher: Watcher
    ) -> None:
        self._settings = settings
        self._store = store
        self._library = library
        self._advice = advice
        self._watcher = watcher
        self._one_at_a_time = threading.Lock()  # Or two models could both count on the same room.

    def download(self, name: str, report: Report) -> None:
        fetch(self._library, self._advice, name, self._watcher.host.tightest.total, report)
        if draft := self._library.draft_of(name):
            fetch_draft(self._library, draft, report)

    def load(self, name: str, keep_reserve: bool, report: Report) -> Resident:
        room = partial(self._watcher.room, keep_reserve)
        folder = fetch(self._library, self._advice, name, room(), report)
        footprint, settings = self._library.footprint(name), self._settings
        with self._one_at_a_time:
            began = time.monotonic()
            self._advice.check_fit(name, footprint, room())
            report("loading", 0)
            self._watcher.refresh(incoming=footprint.weights).result()  # Make way first.
            progress = staged(report, "loading")
            model = load_model(
                folder, footprint.quant, settings.weights_dir, settings.device, progress
            )
        entry = catalogue().get(name)
        codec = Codec(folder, model.vocab_size, entry.tool_format if entry else "compact")
        resident = Resident(name, folder, footprint.quant, model, codec, settings, self._store)
        resident.draft = self._library.draft_of(name)
        if resident.draft:
            try:
                resident.drafters.source = self._draft_source(resident, resident.draft, report)
            except CancelledError:
                raise
            except Exception as error:  # A model answers as well without its draft.
                resident.drafters.fail("model", error)
        report("loading", 1)
        self._watcher.refresh()
        if self._watcher.has_room_for_draft(resident):
            resident.drafters.load_draft()
        resident.load_seconds = time.monotonic() - began
        return resident

    def _draft_source(self, target: Resident, name: str, report: Report) -> DraftSource:
        folder, footprint = fetch_draft(self._library, name, report)
        if Codec(folder, target.model.vocab_size).vocabulary_id != target.codec.vocabulary_id:
            raise ModelError(f"{name} has a different vocabulary from {target.name}.")
        weights_dir, device = self._settings.weights_dir, self._settings.device
        load = partial(load_model, folder, footprint.quant, weights_dir, device)
        return DraftSource(load, footprint.weights)
