"""A GGUF file's metadata and list of tensors.

The gguf package's reader believes every count that it meets, and takes 20 s and a gigabyte over a
vocabulary. This one checks each count against the bytes that are left, and steps over lists.
"""

import math
import mmap
import struct
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from gguf import GGML_QUANT_SIZES, GGMLQuantizationType, GGUFReader, GGUFValueType

from specllm.errors import ModelError

_LENGTH = struct.Struct("<Q")
_LFS_POINTER = b"version https://git-lfs"
_VERSIONS = (2, 3)
# A file of gigabytes has room for absurd counts, so there are also limits, well above any model's.
_MOST_HEADER_BYTES = 64 << 20
_MOST_ENTRIES = 1 << 14  # Of fields, and of tensors.
_MOST_ITEMS = 1 << 21  # In a list.
_MOST_AXES = 4
_SMALLEST_FIELD, _SMALLEST_TENSOR = 13, 32


@dataclass(frozen=True)
class Tensor:
    name: str
    kind: str  # Such as "Q4_K".
    shape: tuple[int, ...]  # Rows first.
    start: int
    nbytes: int


@dataclass(frozen=True)
class Array:
    """Where a list lies in the file. A vocabulary is read only when it is needed."""

    path: Path
    start: int
    nbytes: int
    item: Any  # A NumPy type, or None for strings.

    def read(self) -> list[Any]:
        data = np.fromfile(self.path, np.uint8, self.nbytes, offset=self.start)
        if self.item is not None:
            return list(data.view(self.item).tolist())
        raw, at, strings = data.tobytes(), 0, []
        while at < len(raw):
            start, at = at + 8, at + 8 + _LENGTH.unpack_from(raw, at)[0]
            strings.append(raw[start:at].decode(errors="replace"))
        return strings


@dataclass(frozen=True)
class Header:
    fields: dict[str, Any]
    tensors: dict[str, Tensor]


class _Reader:
    """Raises ValueError, KeyError or struct.error for damage."""

    def __init__(self, path: Path, data: mmap.mmap) -> None:
        self._path, self._data, self._at = path, data, len(b"GGUF")

    def header(self, file_size: int) -> Header:
        if (version := self._number("I")) and not version & 0xFFFF:
            raise ModelError(f"{self._path} was written for big-endian machines.")
        if version not in _VERSIONS:
            raise ModelError(f"{self._path} has an unknown version of GGUF: {version}.")
        tensor_count = self._count(_SMALLEST_TENSOR, _MOST_ENTRIES)
        field_count = self._count(_SMALLEST_FIELD, _MOST_ENTRIES)
        fields = {self._text(): self._value() for _ in range(field_count)}
        tensors = {each.name: each for each in (self._tensor() for _ in range(tensor_count))}
        if (len(fields), len(tensors)) != (field_count, tensor_count):
            raise ValueError("a name is there twice")
        alignment = fields.get("general.alignment", 32)
        if type(alignment) is not int or alignment <= 0 or alignment.bit_count() != 1:
            raise ValueError("the alignment is no power of two")
        first, end = self._at + -self._at % alignment, 0
        for each in sorted(tensors.values(), key=lambda each: each.start):
            if each.start < end or each.start % alignment:
                raise ValueError("a tensor is out of place")
            if first + (end := each.start + each.nbytes) > file_size:
                raise ValueError("a tensor ends after the file")
        return Header(fields, {n: replace(t, start=first + t.start) for n, t in tensors.items()})

    def _take(self, size: int) -> bytes:
        start, self._at = self._at, self._at + size
        return self._data[start : self._at]

    def _number(self, form: str) -> int:
        return int(struct.unpack(f"<{form}", self._take(struct.calcsize(f"<{form}")))[0])

    def _count(self, item_bytes: int, most: int) -> int:
        count = self._number("Q")
        if count > most or count * item_bytes > len(self._data) - self._at:
            raise ValueError("a count is too large")
        return count

    def _text(self) -> str:
        return self._take(self._count(1, _MOST_HEADER_BYTES)).decode()

    def _value(self) -> Any:
        if (kind := self._number("I")) == GGUFValueType.STRING:
            return self._text()
        if kind == GGUFValueType.ARRAY:
            return self._array()
        item = np.dtype(GGUFReader.gguf_scalar_to_np[kind])
        return np.frombuffer(self._take(item.itemsize), item, 1).item()

    def _array(self) -> Array:
        kind, data = self._number("I"), self._data
        is_text = kind == GGUFValueType.STRING
        item = None if is_text else np.dtype(GGUFReader.gguf_scalar_to_np[kind])
        size = _LENGTH.size if item is None else item.itemsize
        count = self._count(size, _MOST_ITEMS)
        start = end = self._at
        if is_text:
            for _ in range(count):
                if (end := end + size + _LENGTH.unpack_from(data, end)[0]) > len(data):
                    raise ValueError("a text is too long")
        self._at = end if is_text else start + count * size
        return Array(self._path, start, self._at - start, item)

    def _tensor(self) -> Tensor:
        """Its `start` counts from the first tensor's."""
        name, axes = self._text(), self._number("I")
        if not 0 < axes <= _MOST_AXES:
            raise ValueError("a tensor has too many axes, or none")
        shape = tuple(self._number("Q") for _ in range(axes))[::-1]
        if (kind := self._number("I")) not in GGML_QUANT_SIZES:
            raise ModelError(f"{self._path} has a tensor of an unknown type: {kind}.")
        block, block_bytes = GGML_QUANT_SIZES[kind]
        if 0 in shape or shape[-1] % block:
            raise ValueError("a tensor has no whole number of blocks")
        nbytes = math.prod(shape) // block * block_bytes
        return Tensor(name, GGMLQuantizationType(kind).name, shape, self._number("Q"), nbytes)


@lru_cache(maxsize=256)
def read_header(path: Path, revision: str) -> Header:
    """`revision` differs whenever the file does."""
    try:
        with path.open("rb") as file:
            opening, size = file.read(len(_LFS_POINTER)), path.stat().st_size
            if opening == _LFS_POINTER:
                raise ModelError(
                    f"{path} is a git-lfs pointer, and not the model. Run `git lfs pull`."
                )
            if not opening.startswith(b"GGUF"):
                raise ModelError(f"{path} is not a GGUF file.")
            length = min(size, _MOST_HEADER_BYTES)
            with mmap.mmap(file.fileno(), length, access=mmap.ACCESS_READ) as data:
                return _Reader(path, data).header(size)
    except OSError as error:
        raise ModelError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, KeyError, struct.error) as error:
        raise ModelError(f"{path} is cut short or damaged. Download it again.") from error
