"""A GGUF file's metadata and list of tensors."""

import re
import struct
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from gguf import GGUFReader, GGUFValueType

from specllm.errors import ModelError

_LENGTH = struct.Struct("<Q")
_LFS_POINTER = b"version https://git-lfs"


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


class _Reader(GGUFReader):  # type: ignore[misc]
    """Steps over lists, which the package would take 20 s and a gigabyte to make into views."""

    def __init__(self, path: Path) -> None:
        self._path = path
        super().__init__(path)

    def _get_field_parts(self, start: int, kind: int) -> Any:
        if kind != GGUFValueType.ARRAY:
            return super()._get_field_parts(start, kind)
        data, first = memoryview(self.data), start + 12
        inner, count = struct.unpack_from("<IQ", data, start)
        item, end = None, first
        if inner == GGUFValueType.STRING:
            for _ in range(count):
                end += 8 + _LENGTH.unpack_from(data, end)[0]
        else:
            item = np.dtype(self.gguf_scalar_to_np[GGUFValueType(inner)])
            end += count * item.itemsize
        return end - start, [Array(self._path, first, end - first, item)], [0], [kind]

    def _push_field(self, field: Any, skip_sum: bool = False) -> Any:
        if field.name == "GGUF.version" and self.byte_order != "I":
            raise ModelError(f"{self._path} was written for big-endian machines.")
        return super()._push_field(field, skip_sum)


@lru_cache(maxsize=256)
def read_header(path: Path, revision: str) -> Header:
    """`revision` differs whenever the file does."""
    try:
        with path.open("rb") as file:
            opening = file.read(len(_LFS_POINTER))
        if opening == _LFS_POINTER:
            raise ModelError(f"{path} is a git-lfs pointer, and not the model. Run `git lfs pull`.")
        if not opening.startswith(b"GGUF"):
            raise ModelError(f"{path} is not a GGUF file.")
        reader = _Reader(path)
        fields = {
            name: last if isinstance(last := field.parts[-1], Array) else field.contents()
            for name, field in reader.fields.items()
        }
    except OSError as error:
        raise ModelError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, LookupError, OverflowError, struct.error) as error:
        raise ModelError(f"{path} {_fault(str(error))}") from error
    tensors = (
        Tensor(
            each.name,
            each.tensor_type.name,
            tuple(reversed(each.shape.tolist())),
            int(each.data_offset),
            int(each.n_bytes),
        )
        for each in reader.tensors
    )
    return Header(fields, {tensor.name: tensor for tensor in tensors})


def _fault(message: str) -> str:
    if "GGMLQuantizationType" in message:
        return f"has a tensor of an unknown type: {re.findall('[0-9]+', message)[-1]}."
    if "version" in message:
        return f"has an unknown version of GGUF: {message}."
    return "is cut short or damaged. Download it again."
