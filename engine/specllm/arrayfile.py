"""A checksummed file of named arrays, written as a stream and read into resident memory.

Layout: magic, format version (u32), the arrays at multiples of 64 bytes, a JSON index, the
index's length (u32), and a CRC-32 of all that comes before it.
"""

import json
import os
import weakref
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from specllm.errors import CorruptFileError, StorageError
from specllm.kernels.memory import Bytes, allocate
from specllm.storage import check_version, replacing

_MAGIC = b"SPECLLM\0"
_ALIGNMENT = 64
_MOST_INDEX_BYTES = 64 << 20
_READ_BYTES = 1 << 20  # Summed while it is still in the CPU's cache.


def _u32(value: int) -> bytes:
    return value.to_bytes(4, "little")


def _check_header(path: Path, file: BinaryIO, version: int) -> None:
    if file.read(len(_MAGIC)) != _MAGIC:
        raise CorruptFileError(f"{path} is damaged: its header is wrong.")
    check_version(path, int.from_bytes(file.read(4), "little"), version)


def write_arrays(
    path: Path, version: int, meta: Mapping[str, Any], items: Iterable[tuple[str, NDArray[Any]]]
) -> None:
    """Store `items`, unless `path` holds a newer format.

    Consecutive items of one name are joined along their first axis.
    """
    with suppress(OSError, CorruptFileError), path.open("rb") as old:
        _check_header(path, old, version)
    index: dict[str, dict[str, Any]] = {}
    checksum = 0
    with replacing(path) as file:

        def put(data: bytes | memoryview) -> None:
            nonlocal checksum
            checksum = zlib.crc32(data, checksum)
            file.write(data)

        put(_MAGIC + _u32(version))
        for name, array in items:
            if name in index:
                index[name]["shape"][0] += len(array)
            else:
                put(bytes(-file.tell() % _ALIGNMENT))
                index[name] = {"at": file.tell(), "type": array.dtype.str, "shape": [*array.shape]}
            put(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
        footer = json.dumps({"meta": meta, "arrays": index}).encode()
        put(footer + _u32(len(footer)))
        file.write(_u32(checksum))


class Extent:
    """An array's bytes that were left on disk. They stay readable if the file is deleted."""

    def __init__(self, file: BinaryIO, start: int) -> None:
        self._descriptor, self._start = os.dup(file.fileno()), start
        self._name = file.name
        weakref.finalize(self, os.close, self._descriptor)

    def read(self, start: int, size: int) -> Bytes:
        try:
            content = os.pread(self._descriptor, size, self._start + start)
        except OSError as error:
            raise StorageError(f"Cannot read {self._name}: {error.strerror}.") from error
        if len(content) < size:
            raise CorruptFileError(f"{self._name} has been cut short.")
        return np.frombuffer(content, np.uint8)


def read_meta(path: Path, version: int) -> dict[str, Any] | None:
    """The stored details alone, unchecked. None if they cannot be read, for whatever reason."""
    with (
        suppress(OSError, StorageError, ValueError, TypeError, LookupError, RecursionError),
        path.open("rb") as file,
    ):
        _check_header(path, file, version)
        return dict(_footer(file)["meta"])
    return None


def read_arrays(path: Path, version: int) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """The stored details and arrays. The arrays share one allocation, freed with the last."""
    return read_leaving(path, version, "")[:2]


def read_leaving(
    path: Path, version: int, name: str
) -> tuple[dict[str, Any], dict[str, NDArray[Any]], Extent | None]:
    """The same, but any array of bytes that has this name is only checked, and is left on disk."""
    try:
        with path.open("rb") as file:
            _check_header(path, file, version)
            footer = _footer(file)
            left = footer["arrays"].pop(name, None)
            gap = left["shape"][0] // _ALIGNMENT * _ALIGNMENT if left else 0
            gap_at = left["at"] if left else 0
            content = _checked_content(path, file, gap_at, gap)
            arrays = {
                key: np.ndarray(
                    entry["shape"],
                    _numeric(entry["type"]),
                    content,
                    entry["at"] - (gap if entry["at"] > gap_at else 0),
                )
                for key, entry in footer["arrays"].items()
            }
            return dict(footer["meta"]), arrays, Extent(file, gap_at) if left else None
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise CorruptFileError(f"{path} is damaged: its index is wrong.") from error


def _footer(file: BinaryIO) -> Any:
    end = file.seek(-8, os.SEEK_END)
    if (length := int.from_bytes(file.read(4), "little")) > min(end, _MOST_INDEX_BYTES):
        raise ValueError(length)
    file.seek(end - length)
    return json.loads(file.read(length))


def _checked_content(path: Path, file: BinaryIO, gap_at: int, gap: int) -> Bytes:
    """All that comes before the checksum, but for `gap` bytes."""
    size = file.seek(0, os.SEEK_END) - 4
    if not 0 <= gap_at <= gap_at + gap <= size:
        raise ValueError(gap)
    content, spare, checksum = allocate(size - gap), np.empty(_READ_BYTES, np.uint8), 0
    passing = (spare[: gap - at] for at in range(0, gap, _READ_BYTES))
    file.seek(0)
    for stretch in (content[:gap_at], *passing, content[gap_at:]):
        for start in range(0, len(stretch), _READ_BYTES):
            part = stretch[start : start + _READ_BYTES].data
            file.readinto(part)  # type: ignore[attr-defined]
            checksum = zlib.crc32(part, checksum)
    if file.read() != _u32(checksum):
        raise CorruptFileError(f"{path} is damaged: its checksum is wrong.")
    return content


def _numeric(name: str) -> np.dtype[Any]:
    kind: np.dtype[Any] = np.dtype(name)
    if kind.kind not in "biuf":
        raise ValueError(name)
    return kind
