"""Private, atomic, versioned files. A kill at any point leaves the old file or the new one."""

import fcntl
import json
import logging
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from specllm.errors import CorruptFileError, NewerFormatError, StorageError

_UNFINISHED = ".unfinished"
_LOGGER = logging.getLogger(__name__)


def make_folder(path: Path) -> None:
    """Create `path` and its missing parents, each private to the owner."""
    for folder in (*reversed(path.parents), path):
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` once the block ends without an error."""
    scratch = None
    try:
        make_folder(path.parent)
        handle, scratch = tempfile.mkstemp(_UNFINISHED, f".{path.name}.", path.parent)
        with os.fdopen(handle, "w+b") as file:
            with suppress(OSError):  # Some network file systems have no locks.
                fcntl.flock(handle, fcntl.LOCK_EX)
            yield file
            file.flush()
            os.fsync(handle)
            Path(scratch).replace(path)
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        if scratch:
            with suppress(OSError):
                Path(scratch).unlink()


def try_saving(save: Callable[[], object]) -> None:
    """Save something that the engine can do without. A full disk must not stop the answers."""
    try:
        save()
    except StorageError as error:
        _LOGGER.warning("%s", error)


def remove(path: Path) -> None:
    """Delete a file or a folder, if it is there."""
    try:
        if path.exists():
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)
    except OSError as error:
        raise StorageError(f"Cannot delete {error.filename}: {error.strerror}.") from error


def sweep(folder: Path) -> None:
    """Delete what killed writers left below `folder`. A live writer's file is locked."""
    for path in folder.rglob(f".*{_UNFINISHED}"):
        with suppress(OSError), path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            path.unlink()


def check_version(path: Path, found: object, known: int) -> None:
    """Raise unless `found` is a format version that this release reads."""
    if type(found) is not int or found < 1:
        raise CorruptFileError(f"{path} is damaged: it has no format version.")
    if found > known:
        raise NewerFormatError(
            f"{path} has format version {found}, and this release reads up to {known}. "
            "Upgrade SpecLLM, or move the file away."
        )


def read_json(path: Path, version: int) -> dict[str, Any] | None:
    """The object that `write_json` stored, without its version; None if there is no file."""
    try:
        stored = json.loads(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise CorruptFileError(f"{path} is damaged: {error}.") from error
    if not isinstance(stored, dict):
        raise CorruptFileError(f"{path} is damaged: it does not hold an object.")
    check_version(path, stored.pop("format_version", None), version)
    return stored


def write_json(path: Path, version: int, content: Mapping[str, Any]) -> None:
    """Store `content`, unless `path` holds a newer format."""
    with suppress(CorruptFileError):
        read_json(path, version)
    with replacing(path) as file:
        file.write(json.dumps({"format_version": version, **content}).encode())
