"""A checkpoint without its tensors: all that a model needs beside its converted weights."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from specllm import storage
from specllm.errors import CorruptFileError, StorageError
from specllm.models.sources.safetensors import Checkpoint

FORMAT_VERSION = 1
_MANIFEST = ".outline"  # Written last, so a folder that has one is whole.


@dataclass(frozen=True)
class Outline:
    """`folder` has the checkpoint's settings, tokenizer and templates."""

    folder: Path
    config: dict[str, Any]
    identity: str
    parameters: int
    nbytes: int  # Of the whole checkpoint.


def read_outline(folder: Path) -> Outline | None:
    """None unless the folder holds a whole one."""
    try:
        stored = storage.read_json(folder / _MANIFEST, FORMAT_VERSION) or {}
        sizes = stored.pop("sizes")
        whole = all((folder / name).stat().st_size == size for name, size in sizes.items())
        return Outline(folder, **stored) if whole else None
    except (StorageError, OSError, KeyError, TypeError, AttributeError):
        return None


def write_outline(checkpoint: Checkpoint, folder: Path) -> None:
    """Raises StorageError."""
    if (old := read_outline(folder)) and old.identity == checkpoint.identity:
        return
    with suppress(CorruptFileError):  # One from a later release is left as it is.
        storage.read_json(folder / _MANIFEST, FORMAT_VERSION)
    storage.remove(folder)
    sizes = {}
    for path in (*checkpoint.folder.glob("*.json"), *checkpoint.folder.glob("*.jinja")):
        with storage.replacing(folder / path.name) as copy:
            sizes[path.name] = copy.write(path.read_bytes())
    facts = {key: getattr(checkpoint, key) for key in ("config", "identity", "parameters", "nbytes")}
    storage.write_json(folder / _MANIFEST, FORMAT_VERSION, facts | {"sizes": sizes})


def open_source(folder: Path) -> Checkpoint | Outline:
    return read_outline(folder) or Checkpoint(folder)
