"""A checkpoint without its tensors: all that a model needs beside its converted weights."""

from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from specllm import storage
from specllm.errors import CorruptFileError, StorageError
from specllm.models.base import Quant
from specllm.models.sources.gguf.checkpoint import GgufCheckpoint
from specllm.models.sources.safetensors import Checkpoint

FORMAT_VERSION = 1
_MANIFEST = ".outline"  # Written last, so a folder that has one is whole.


@dataclass(frozen=True)
class Outline:
    """The folder at `path` has the checkpoint's settings, tokenizer and templates."""

    path: Path
    config: dict[str, Any]
    identity: str
    parameters: int
    nbytes: int  # Of the whole checkpoint.
    quant: Quant | None  # These two are None unless the checkpoint was quantised already.
    weight_bytes: int | None


def read_outline(folder: Path) -> Outline | None:
    """None unless the folder holds a whole one."""
    try:
        stored = storage.read_json(folder / _MANIFEST, FORMAT_VERSION) or {}
        sizes = stored.pop("sizes")
        whole = all((folder / name).stat().st_size == size for name, size in sizes.items())
        return Outline(folder, **stored) if whole else None
    except (StorageError, OSError, KeyError, TypeError, AttributeError):
        return None


def write_outline(checkpoint: Checkpoint | GgufCheckpoint, folder: Path) -> None:
    """Raises StorageError, or ModelError for a fault in the checkpoint."""
    if (old := read_outline(folder)) and old.identity == checkpoint.identity:
        return
    with suppress(CorruptFileError):  # One from a later release is left as it is.
        storage.read_json(folder / _MANIFEST, FORMAT_VERSION)
    files = checkpoint.small_files()
    storage.remove(folder)
    for name, content in files.items():
        with storage.replacing(folder / name) as file:
            file.write(content)
    facts = {f.name: getattr(checkpoint, f.name) for f in fields(Outline) if f.name != "path"}
    sizes = {name: len(content) for name, content in files.items()}
    storage.write_json(folder / _MANIFEST, FORMAT_VERSION, facts | {"sizes": sizes})
