"""A checksummed file of named arrays, written as a stream and read into resident memory.

Layout: magic, format version (u32), the arrays at multiples of 64 bytes, a JSON index, the
index's length (u32), and a CRC-32 of all that comes before it.
"""

import json
import os
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from specllm.errors import CorruptFileError, StorageError
from specllm.kernels.memory import allocate
from specllm.storage import check_version, replacing

_MAGIC = b"SPECLLM\0"
_ALIGNMENT = 64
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


def read_arrays(path: Path, version: int) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """The stored details and arrays. The arrays share one allocation, freed with the last."""
    try:
        with path.open("rb") as file:
            _check_header(path, file, version)
            content = allocate(os.fstat(file.fileno()).st_size)
            file.seek(0)
            checksum, body = 0, content[:-4]
            for start in range(0, len(body), _READ_BYTES):
                part = body[start : start + _READ_BYTES].data
                file.readinto(part)
                checksum = zlib.crc32(part, checksum)
            if file.read() != _u32(checksum):
                raise CorruptFileError(f"{path} is damaged: its checksum is wrong.")
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}.") from error
    try:
        length = int.from_bytes(body[-4:].tobytes(), "little")
        footer = json.loads(body[-4 - length : -4].tobytes())
        return dict(footer["meta"]), {
            name: np.ndarray(entry["shape"], _numeric(entry["type"]), content, entry["at"])
            for name, entry in footer["arrays"].items()
        }
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise CorruptFileError(f"{path} is damaged: its index is wrong.") from error


def _numeric(name: str) -> np.dtype[Any]:
    kind: np.dtype[Any] = np.dtype(name)
    if kind.kind not in "biuf":
        raise ValueError(name)
    return kind
