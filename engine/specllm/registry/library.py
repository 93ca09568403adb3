"""From a model's name to its files: what it needs, fetching it, and deleting it."""

import shutil
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from specllm import storage
from specllm.errors import ModelError, RequestError
from specllm.models.base import Progress, Quant
from specllm.models.load import convert, converted_files
from specllm.models.sizes import sizes_of
from specllm.models.sources import open_source
from specllm.models.sources.outline import Outline, write_outline
from specllm.models.sources.prequantised import FP8, quantisation_of, refusal
from specllm.registry import download, remote
from specllm.registry.catalogue import LARGE, catalogue
from specllm.registry.converted import Converted, size_of
from specllm.registry.offered import PREFIXES, offered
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
    stored: int = 0  # The converted weights on disk, of which some may never be in memory.
    prefilled: int = 0  # A count of weights, as in `Sizes`.


def staged(report: Report, stage: str) -> Progress:
    return lambda done, total: report(stage, done / max(total, 1))


def disk_of(path: Path) -> tuple[int, int]:
    """The device that holds `path`, or would hold it, and the bytes free there."""
    existing = next(p for p in (path.absolute(), *path.absolute().parents) if p.exists())
    return existing.stat().st_dev, shutil.disk_usage(existing).free


def check_space(name: str, needs: Iterable[tuple[Path, int]]) -> None:
    """Refuse unless each path has room for its bytes. Those on one disk add up."""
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


def _is_path(given: str) -> bool:
    return Path(given).is_dir() or given.lower().endswith(".gguf") or not remote.is_hub_id(given)


class Library:
    """A name is a hub ID, an ID in the model folder, or a path that the user gave at start."""

    def __init__(self, settings: Settings, stored: Iterable[str] = ()) -> None:
        self._settings = settings
        self._converted = Converted(settings)
        self._fetching: dict[str, threading.Lock] = {}
        self._offered = offered(settings.model_folder)
        self.folders = {name: name for name in stored if Path(name).is_absolute()}  # And files.
        for given in (settings.model, settings.draft):
            if given and given != NONE and not given.startswith(PREFIXES) and _is_path(given):
                path = str(Path(given).expanduser().absolute())
                self.folders |= {given: path, path: path}

    def resolve(self, name: str) -> str:
        """The model's own name. This is what keeps API callers inside the model folders."""
        if name in self.folders or name.startswith(PREFIXES) or remote.is_hub_id(name):
            return self.folders.get(name, name)
        raise RequestError(
            "A model's name must be a hub ID such as owner/name, or owner/name:Q4_K_M for a GGUF "
            "file. A path can only be given with --model.",
            "model",
            "invalid_model",
        )

    def offered(self) -> list[str]:
        """Look afresh at what the model folder holds."""
        self._offered = offered(self._settings.model_folder)
        return list(self._offered)

    def on_disk(self, name: str) -> Path | None:
        return self._original(name) or self._converted.outline(name)

    def damage(self, name: str) -> str | None:
        """Why the model's files on this disk cannot be read, if they cannot."""
        try:
            if self.on_disk(name):
                self.footprint(name)
        except ModelError as error:
            return str(error)
        return None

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
        if name.startswith(PREFIXES) and name not in self._offered:
            self.offered()
        fixed: Quant | None = None
        weights: int | None = None
        if entry := catalogue().get(name):
            config, parameters, size = dict(entry.shape), entry.parameters, entry.download_mb * MIB
        elif path := self.on_disk(name):
            source = open_source(path)
            config, parameters, size = source.config, source.parameters, source.nbytes
            fixed, weights = source.quant, source.weight_bytes
        else:
            found = self._describe(name)
            parameters, size = found.parameters, found.nbytes
            # A GGUF file's shape is unknown until it is here, and is then checked again.
            tag = remote.split_id(name)[1]
            config = {} if tag else remote.read_config(found)
            if "Q" in tag:
                fixed, weights = "int4" if "Q4" in tag else "int8", size
        quant = fixed or self._quant(parameters, as_draft)
        device = self._settings.device
        if (method := quantisation_of(config)) and (method, device) != (FP8, "cpu"):
            raise refusal(name, method)
        sizes = sizes_of(config, parameters, quant, device)
        weights = weights or sizes.weights
        tokens = min(self._settings.context or _WORKING_TOKENS, _WORKING_TOKENS)
        memory = weights + tokens * sizes.cache_per_token + sizes.cache_fixed
        memory += 0 if as_draft else _WORKING_BYTES
        size = size if self._is_hubs(name) else 0
        stored = weights + sizes.left_on_disk
        return Footprint(parameters, quant, weights, memory, size, stored, sizes.prefilled)

    def check_disk(self, name: str, footprint: Footprint) -> None:
        """Refuse unless the rest of the download and the converted weights have space."""
        folder, weights_dir = self._source(name, footprint.quant), self._settings.weights_dir
        needs = []
        if folder is None and self._is_hubs(name):
            left = footprint.download - download.downloaded_bytes(name)
            needs.append((download.cache_dir(), max(left, 0)))
        converted = converted_files(folder, weights_dir) if folder else []
        if self._settings.device == "cpu" and not any(footprint.quant in p.name for p in converted):
            needs.append((weights_dir, footprint.stored))
        check_space(name, needs)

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
        settings, converted = self._settings, self._converted
        self.check_disk(name, footprint)
        path = self._source(name, footprint.quant) or self._download(name, report)
        source = open_source(path)
        converted.labels.note(name, [source.identity])
        progress = staged(report, "converting")
        cpu = settings.device == "cpu"
        native = cpu and convert(path, footprint.quant, settings.weights_dir, progress)
        if not native or isinstance(source, Outline) or (name in self.folders and path.is_dir()):
            return path
        keep = partial(write_outline, source, converted.outline_folder(name))
        if path.is_dir():
            storage.try_saving(keep)
        else:  # A GGUF file has no tokenizer in the form that the chat layer reads.
            keep()
            path = converted.outline_folder(name)
        if self._may_remove_download(name) and (kept := converted.outline(name, footprint.quant)):
            storage.try_saving(partial(download.delete, name))
            return kept
        return path

    def _download(self, name: str, report: Report) -> Path:
        report("downloading", 0)
        found, repo = self._describe(name), download.repo_dir(name)
        self._converted.labels.note(name)
        download.claim_if_new(repo, self._settings.data_dir)
        return download.download(found, staged(report, "downloading"))

    def fetched(self) -> list[str]:
        """What an engine with this weights folder has begun to fetch, but for given paths."""
        return [name for name in self._converted.labels.models() if not Path(name).is_absolute()]

    def stored_bytes(self, name: str) -> int:
        """What deleting the model would free, whether or not all of it is there."""
        downloaded = download.downloaded_bytes(name) if self._is_hubs(name) else 0
        return downloaded + self._converted.nbytes(name, self._original(name))

    def leftovers(self, names: Iterable[str]) -> dict[Path, int]:
        """The size of each file of converted weights that belongs to none of these models."""
        converted = self._converted
        claimed = {path for name in names for path in converted.weights(name, self._original(name))}
        return {path: size_of(path) for path in converted.all_weights() if path not in claimed}

    def check_deletable(self, name: str) -> None:
        if self._is_hubs(name) and self._was_given(name):
            message = f"A folder of {name} was given at start, so it is not deleted."
            raise RequestError(message, "model", "conflict")

    def delete(self, name: str) -> None:
        """Remove what we made or fetched. The user's own files are never touched."""
        self._converted.delete(name, self._original(name))
        if self._is_hubs(name):
            download.delete(name)
        self._converted.labels.remove(name)

    def _is_hubs(self, name: str) -> bool:
        return name not in self.folders and not name.startswith(PREFIXES)

    def _original(self, name: str) -> Path | None:
        """The model's checkpoint, if it is here."""
        if self._is_hubs(name):
            return download.on_disk(name)
        path = Path(name) if name in self.folders else self._offered.get(name)
        return path if path and path.exists() else None

    def _source(self, name: str, quant: Quant) -> Path | None:
        """What the model loads from at `quant` with no download."""
        return self._original(name) or self._converted.outline(name, quant)

    def _may_remove_download(self, name: str) -> bool:
        ours = self._is_hubs(name) and download.is_private(self._settings.data_dir)
        return ours and download.is_claimed(name) and not self._was_given(name)

    def _was_given(self, name: str) -> bool:
        """Whether a path that was given at start lies in this model's download."""
        repo = download.repo_dir(name).resolve()
        return any(Path(folder).resolve().is_relative_to(repo) for folder in self.folders.values())

    def _describe(self, name: str) -> remote.Remote:
        if name in self.folders:
            kind = "file" if name.lower().endswith(".gguf") else "folder"
            raise ModelError(f"There is no {kind} {name}.")
        if not self._is_hubs(name):
            raise ModelError(f"The model folder has no {name!r:.200}.")
        return remote.describe(name)

    def _quant(self, parameters: int, as_draft: bool) -> Quant:
        chosen = self._settings.quant or (None if self._settings.device == "cpu" else "none")
        if as_draft:
            return "none" if chosen == "none" else "int8"
        return chosen or ("int4" if parameters >= LARGE else "int8")
