"""Brings one model from its name into memory. It runs off the worker, which keeps answering."""

import time
from concurrent.futures import CancelledError
from dataclasses import dataclass
from pathlib import Path

from specllm.chat.codec import Codec
from specllm.decoding.drafters.model import ModelDrafter
from specllm.errors import DownloadError
from specllm.models.base import Model
from specllm.models.load import load_model
from specllm.registry.advice import Advice
from specllm.registry.catalogue import catalogue
from specllm.registry.data_folder import DataFolder
from specllm.registry.draft_models import model_drafter
from specllm.registry.drafters import DraftSource
from specllm.registry.library import Footprint, Library, Report, staged
from specllm.registry.rate_limits import patiently
from specllm.registry.resident import Resident
from specllm.settings import Settings


@dataclass(frozen=True)
class Fetched:
    """A model that is on disk and converted."""

    name: str
    folder: Path
    footprint: Footprint


def fetch(library: Library, advice: Advice, name: str, room: int, report: Report) -> Fetched:
    """Download and convert a model, unless it could not run in `room` bytes."""

    def attempt(report: Report) -> Path:
        footprint = library.footprint(name)
        advice.check_fit(name, footprint, room)
        return library.fetch(name, footprint, report)

    try:
        folder = patiently(attempt, report)
    except DownloadError as error:
        if not error.refused:
            raise
        advice.refused |= {name} & catalogue().keys()
        raise DownloadError(f"{error} {advice.alternative(name, room)}", refused=True) from None
    advice.refused -= {name}
    return Fetched(name, folder, library.footprint(name))


def fetch_draft(library: Library, name: str, report: Report) -> Fetched:
    def attempt(report: Report) -> Path:
        return library.fetch(name, library.footprint(name, as_draft=True), report)

    return Fetched(name, patiently(attempt, report), library.footprint(name, as_draft=True))


def try_draft(library: Library, target: str, report: Report) -> Fetched | Exception | None:
    """The target's draft, if it has one, or why that failed. A model answers as well without."""
    try:
        return fetch_draft(library, name, report) if (name := library.draft_of(target)) else None
    except CancelledError:
        raise
    except Exception as error:
        return error


def open_model(settings: Settings, target: Fetched, report: Report) -> tuple[Model, Codec]:
    quant, progress = target.footprint.quant, staged(report, "loading")
    model = load_model(target.folder, quant, settings.weights_dir, settings.device, progress)
    entry = catalogue().get(target.name)
    return model, Codec(target.folder, model.vocab_size, entry.tool_format if entry else "compact")


def load(
    settings: Settings,
    data: DataFolder,
    target: Fetched,
    draft_name: str | None,
    draft: Fetched | Exception | None,
    report: Report,
) -> Resident:
    """The target in memory. Its draft's weights are left to be loaded when there is room."""
    began, (model, codec) = time.monotonic(), open_model(settings, target, report)
    resident = Resident(
        target.name, draft_name, target.footprint.quant, model, codec, settings, data
    )
    if isinstance(draft, Fetched):
        resident.drafters.offer_draft(_source(settings, draft, model, codec))
    elif draft:
        resident.drafters.offer_draft(draft)
    resident.load_seconds = time.monotonic() - began
    return resident


def _source(settings: Settings, draft: Fetched, target: Model, codec: Codec) -> DraftSource:
    def load_draft() -> ModelDrafter:
        quant, weights_dir = draft.footprint.quant, settings.weights_dir
        model = load_model(draft.folder, quant, weights_dir, settings.device)
        return model_drafter(model, draft.folder, target, codec)

    return DraftSource(load_draft, draft.footprint.weights)
