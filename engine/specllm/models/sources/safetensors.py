"""Reads a safetensors checkpoint a few rows at a time. Nothing in it is run or unpickled."""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from specllm.errors import ModelError
from specllm.kernels.memory import Bytes
from specllm.models.base import Floats
from specllm.models.sources.identity import identity_of
from specllm.models.sources.prequantised import FP8_KIND, SCALE_SUFFIXES, from_fp8

# NumPy has no bfloat16, which also keeps the safetensors package from reading these for us.
_STORED_AS = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": "<u2", FP8_KIND: "u1"}
_LANGUAGE_MODEL = re.compile(r"^(model\.)?language_model\.(model\.)?")
_OUTSIDE = re.compile(r"^model\.(?=lm_head\.|mtp\.)")
_MAX_HEADER = 100 << 20


@dataclass(frozen=True)
class _Tensor:
    file: Path
    start: int
    kind: str
    shape: tuple[int, ...]


def _read_object(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise ModelError(f"Cannot read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise ModelError(f"{path} is not valid JSON: {error}.") from error
    if not isinstance(content, dict):
        raise ModelError(f"{path} does not hold a JSON object.")
    return content


def _weight_files(folder: Path) -> list[Path]:
    if (single := folder / "model.safetensors").exists():
        return [single]
    if (index := folder / "model.safetensors.index.json").exists():
        shards = _read_object(index).get("weight_map")
        if isinstance(shards, dict) and shards:
            return sorted({folder / Path(str(name)).name for name in shards.values()})
    if files := sorted(folder.glob("*.safetensors")):
        return files
    raise ModelError(
        f"{folder} has no safetensors weights. Pickled checkpoints (.bin, .pt) are never loaded."
    )


def _read_index(path: Path) -> dict[str, _Tensor]:
    try:
        with path.open("rb") as file:
            length = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(min(length, _MAX_HEADER)))
        room = path.stat().st_size - 8 - length
        header.pop("__metadata__", None)
        if any(entry["data_offsets"][1] > room for entry in header.values()):
            raise ModelError(f"{path} is cut short. Download it again.")
        return {
            name: _Tensor(path, 8 + length + at["data_offsets"][0], at["dtype"], tuple(at["shape"]))
            for name, at in header.items()
        }
    except OSError as error:
        raise ModelError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise ModelError(f"{path} is damaged: it is not a safetensors file.") from error


def _text_name(name: str) -> str:
    """A tensor's name as it would be in a checkpoint of the language model alone."""
    return _OUTSIDE.sub("", _LANGUAGE_MODEL.sub("model.", name))


class Checkpoint:
    quant = weight_bytes = None  # These depend on how it is converted.

    def __init__(self, folder: Path) -> None:
        self.path = folder = Path(folder)
        self.config = _read_object(folder / "config.json")
        files = _weight_files(folder)
        self._tensors = {_text_name(k): v for file in files for k, v in _read_index(file).items()}
        self.shapes = {name: tensor.shape for name, tensor in self._tensors.items()}
        self.parameters = sum(map(math.prod, self.shapes.values()))
        self.nbytes = sum(file.stat().st_size for file in files)
        self.identity = identity_of(self.config, files)

    def small_files(self) -> dict[str, bytes]:
        """The settings, the tokenizer and the templates."""
        paths = (*self.path.glob("*.json"), *self.path.glob("*.jinja"))
        try:
            return {path.name: path.read_bytes() for path in paths}
        except OSError as error:
            raise ModelError(f"Cannot read {error.filename}: {error.strerror}.") from error

    def rows(self, name: str, start: int = 0, stop: int | None = None) -> Floats:
        """A slice of a tensor's first axis."""
        tensor = self._tensors[name]
        if tensor.kind not in _STORED_AS:
            raise ModelError(f"{name} is stored as {tensor.kind}. Use an unquantised checkpoint.")
        stored = np.dtype(_STORED_AS[tensor.kind])
        length, *rest = tensor.shape or (1,)
        count, row_size = len(range(length)[start:stop]), math.prod(rest)
        offset = tensor.start + start * row_size * stored.itemsize
        try:
            values = np.fromfile(tensor.file, stored, count * row_size, offset=offset)
            values = values.reshape(count, *rest)
        except (OSError, ValueError) as error:
            raise ModelError(f"Cannot read {name} from {tensor.file}: {error}.") from error
        if tensor.kind == FP8_KIND:
            return self._scaled(name, values, start)
        if tensor.kind == "BF16":
            values = np.left_shift(values, 16, dtype=np.uint32).view(np.float32)
        return values.astype(np.float32, copy=False)

    def _scaled(self, name: str, levels: Bytes, start: int) -> Floats:
        known = [name + suffix for suffix in SCALE_SUFFIXES if name + suffix in self.shapes]
        if len(known) == 1 and levels.ndim == 2:
            scales, rows = self.rows(known[0]), self.shapes[name][0]
            if (values := from_fp8(levels, start, rows, scales, self.config)) is not None:
                return values
        raise ModelError(f"{name} is stored as FP8, with no scales of a form that is known.")
