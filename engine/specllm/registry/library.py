"""From a model's name to its files: what it needs, fetching it, and deleting it."""

import shutil
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import get_args

from specllm import storage
from specllm.errors import ModelError, RequestError
from specllm.models.base import Progress, Quant
from specllm.models.load import can_load, convert, converted_files, estimate_bytes
from specllm.models.sources.outline import Outline, open_source, read_outline, write_outline
from specllm.registry import download
from specllm.registry.catalogue import LARGE, catalogue
from specllm.registry.data_folder import slug
from specllm.registry.labels import Labels
from specllm.settings import MIB, NONE, Settings

Report = Callable[[str, float], None]  # Takes a stage and a fraction. It may raise to cancel.
_WORKING_TOKENS = 2560  # The cache that a model must have room for: a large home's prompt.
_WORKING_BYTES = 128 * MIB  # The tokenizer, grammars and activations.
_SPARE_DISK = 64 * MIB


@dataclass(frozen=True)
class Footprint:
    """What a model takes, in bytes."""

    parameters: int
    quant: Quant
    weights: int
    memory: int
    download: int


def staged(report: Report, stage: str) -> Progress:
    return lambda done, total: report(stage, done / max(total, 1))


def disk_of(path: Path) -> tuple[int, int]:
    """The device that holds `path`, or would hold it, and the bytes free there."""
    existing = next(p for p in (path.absolute(), *path.absolute().parents) if p.exists())
    return existing.stat().st_dev, shutil.disk_usage(existing).free


def _size(path: Path) -> int:
    with suppress(OSError):  # It may have been deleted since it was listed.
        return path.stat().st_size
    return 0


class Library:
    """A name is a hub ID, or the absolute path of a folder that the user gave at start."""

    def __init__(self, settings: Settings, stored: Iterable[str] = ()) -> None:
        self._settings = settings
        self._labels = Labels(settings.weights_dir)
        self._fetching: dict[str, threading.Lock] = {}
        self.folders = {name: name for name in stored if Path(name).is_absolute()}
        for given in (settings.model, settings.draft):
            if given and given != NONE and (Path(given).is_dir() or not download.is_hub_id(given)):
                path = str(Path(given).expanduser().absolute())
                self.folders |= {given: path, path: path}

    def resolve(self, name: str) -> str:
        """The model's own name. This is what keeps API callers inside the model folders."""
        if name in self.folders or download.is_hub_id(name):
            return self.folders.get(name, name)
        raise RequestError(
            "A model's name must be a hub ID such as owner/name. "
            "A folder can only be given with --model.",
            "model",
            "invalid_model",
        )

    def on_disk(self, name: str) -> Path | None:
        if name in self.folders:
            return Path(name) if Path(name).is_dir() else None
        kept = (self._outline(name, quant) for quant in get_args(Quant))
        return download.on_disk(name) or next(filter(None, kept), None)

    def draft_of(self, name: str) -> str | None:
        """--draft belongs to --model, or to every model where that is not given."""
        model, draft = self._settings.model, self._settings.draft
        if draft == NONE or "model" not in self._settings.drafters:
            return None
        if draft and (model in (None, NONE) or self.resolve(str(model)) == name):
            return self.resolve(draft)
        return entry.draft if (entry := catalogue().get(name)) else None

    def footprint(self, name: str, as_draft: bool = False) -> Footprint:
        """Asks the hub only about a model that is neither in the catalogue nor on disk."""
        if entry := catalogue().get(name):
            config, parameters, size = dict(entry.shape), entry.parameters, entry.download_mb * MIB
        elif folder := self.on_disk(name):
            source = open_source(folder)
            config, parameters = source.config, source.parameters
            size = 0 if name in self.folders else source.nbytes
        else:
            remote = self._describe(name)
            config, parameters, size = (
                download.read_config(remote),
                remote.parameters,
                remote.nbytes,
            )
        quant = self._quant(parameters, as_draft)
        weights, per_token = estimate_bytes(config, parameters, quant)
        tokens = min(self._settings.context or _WORKING_TOKENS, _WORKING_TOKENS)
        memory = weights + tokens * per_token + (0 if as_draft else _WORKING_BYTES)
        return Footprint(parameters, quant, weights, memory, size)

    def check_disk(self, name: str, footprint: Footprint) -> None:
        """Refuse unless the rest of the download and the converted weights have space."""
        folder, weights_dir = self._source(name, footprint.quant), self._settings.weights_dir
        needs = []
        if folder is None and name not in self.folders:
            left = footprint.download - download.downloaded_bytes(name)
            needs.append((download.cache_dir(), max(left, 0)))
        converted = converted_files(folder, weights_dir) if folder else []
        if self._settings.device == "cpu" and not any(footprint.quant in p.name for p in converted):
            needs.append((weights_dir, footprint.weights))
        by_device: dict[int, int] = {}
        for path, size in needs:
            device, free = disk_of(path)
            need = by_device[device] = by_device.get(device, _SPARE_DISK) + size
            if size and need > free:
                raise RequestError(
                    f"{name} needs {need // MIB:,} MB of disk at {path}, "
                    f"and {free // MIB:,} MB is free.",
                    "model",
                    "disk_full",
                )

    def fetch(self, name: str, footprint: Footprint, report: Report) -> Path:
        """Download and convert what is missing, and return the folder to load the model from."""
        # Two targets may share a draft, and one must not remove what the other is converting.
        lock = self._fetching.setdefault(name, threading.Lock())
        while not lock.acquire(timeout=0.1):
            report("queued", 0)
        try:
            return self._fetch(name, footprint, report)
        finally:
            lock.release()

    def _fetch(self, name: str, footprint: Footprint, report: Report) -> Path:
        settings = self._settings
        self.check_disk(name, footprint)
        folder = self._source(name, footprint.quant) or self._download(name, report)
        source = open_source(folder)
        self._labels.note(name, [source.identity])
        progress = staged(report, "converting")
        cpu = settings.device == "cpu"
        native = cpu and convert(folder, footprint.quant, settings.weights_dir, progress)
        if not native or name in self.folders or isinstance(source, Outline):
            return folder
        storage.try_saving(partial(write_outline, source, self._outline_folder(name)))
        ours = download.is_private(settings.data_dir) and download.is_claimed(name)
        if ours and not self._was_given(name) and (kept := self._outline(name, footprint.quant)):
            storage.try_saving(partial(download.delete, name))
            return kept
        return folder

    def _download(self, name: str, report: Report) -> Path:
        report("downloading", 0)
        remote, repo = self._describe(name), download.repo_dir(name)
        self._labels.note(name)
        if download.is_private(self._settings.data_dir) and not repo.exists():
            download.claim(repo)
        return download.download(remote, staged(report, "downloading"))

    def fetched(self) -> list[str]:
        """The hub's models that an engine with this weights folder has begun to fetch."""
        return list(filter(download.is_hub_id, self._labels.models()))

    def stored_bytes(self, name: str) -> int:
        """What deleting the model would free, whether or not all of it is there."""
        downloaded = 0 if name in self.folders else download.downloaded_bytes(name)
        files = (*self._converted(name), *self._outline_folder(name).glob("*"))
        return downloaded + sum(map(_size, files))

    def leftovers(self, names: Iterable[str]) -> dict[Path, int]:
        """The size of each file of converted weights that belongs to none of these models."""
        claimed = {path for name in names for path in self._converted(name)}
        return {path: _size(path) for path in self._weights_files() if path not in claimed}

    def check_deletable(self, name: str) -> None:
        if name not in self.folders and self._was_given(name):
            message = f"A folder of {name} was given at start, so it is not deleted."
            raise RequestError(message, "model", "conflict")

    def delete(self, name: str) -> None:
        """Remove what we made or fetched. A folder that the user gave is never touched."""
        for path in (*self._converted(name), self._outline_folder(name)):
            storage.remove(path)
        if name not in self.folders:
            download.delete(name)
        self._labels.remove(name)

    def _was_given(self, name: str) -> bool:
        """Whether a folder that was given at start lies in this model's download."""
        repo = download.repo_dir(name).resolve()
        return any(Path(folder).resolve().is_relative_to(repo) for folder in self.folders.values())

    def _source(self, name: str, quant: Quant) -> Path | None:
        """The folder from which the model loads at `quant` with no download."""
        if name in self.folders:
            return self.on_disk(name)
        return download.on_disk(name) or self._outline(name, quant)

    def _outline(self, name: str, quant: Quant) -> Path | None:
        settings, outline = self._settings, read_outline(self._outline_folder(name))
        usable = outline and can_load(outline, quant, settings.weights_dir, settings.device)
        return outline.folder if outline and usable else None

    def _outline_folder(self, name: str) -> Path:
        return self._settings.weights_dir / f"{slug(name)}.outline"

    def _weights_files(self) -> list[Path]:
        return sorted(self._settings.weights_dir.glob("*.weights"))

    def _converted(self, name: str) -> list[Path]:
        checkpoints = self._labels.checkpoints(name)
        with suppress(ModelError):  # A damaged checkpoint has no identity.
            if folder := self.on_disk(name):
                checkpoints.add(open_source(folder).identity)
        return [p for p in self._weights_files() if p.name.partition("-")[0] in checkpoints]

    def _describe(self, name: str) -> download.Remote:
        if name in self.folders:
            raise ModelError(f"There is no folder {name}.")
        return download.describe(name)

    def _quant(self, parameters: int, as_draft: bool) -> Quant:
        chosen = self._settings.quant or (None if self._settings.device == "cpu" else "none")
        if as_draft:
            return "none" if chosen == "none" else "int8"
        return chosen or ("int4" if parameters >= LARGE else "int8")
