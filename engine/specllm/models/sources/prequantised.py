"""Safetensors checkpoints that are quantised already. FP8 is read, and the rest are refused."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from specllm.errors import ModelError
from specllm.kernels.memory import Bytes
from specllm.models.base import Floats

FP8 = "fp8"
FP8_KIND = "F8_E4M3"
SCALE_SUFFIXES = ("_scale_inv", "_scale")  # In spite of the first's name, both multiply.


def quantisation_of(config: Mapping[str, Any]) -> str | None:
    """The name of the checkpoint's method, if it has one."""
    inner = config.get("text_config")
    for each in (config, inner if isinstance(inner, Mapping) else {}):
        if each.get("quantization"):
            return "mlx"
        if found := each.get("quantization_config"):
            method = found.get("quant_method") if isinstance(found, Mapping) else None
            return str(method or "an unnamed method")
    return None


def refusal(name: object, method: str) -> ModelError:
    remedy = "Use the original checkpoint or a GGUF file."
    return ModelError(f"{name} is already quantised, with {method:.40}. {remedy}")


def _fp8_values() -> Floats:
    """A sign, four bits of exponent and three of fraction. All ones is NaN; none is infinite."""
    exponent, fraction = np.divmod(np.arange(128), 8)
    sizes = np.ldexp((exponent > 0) + fraction / 8, np.maximum(exponent, 1) - 7)
    sizes[-1] = np.nan
    return np.concatenate([sizes, -sizes], dtype=np.float32)


_FP8_VALUES = _fp8_values()


def from_fp8(
    levels: Bytes, first_row: int, rows: int, scales: Floats, config: Mapping[str, Any]
) -> Floats | None:
    """Some rows of a matrix of `rows`. None unless it has one scale, or one for each block."""
    values = _FP8_VALUES[levels]
    if scales.size == 1:
        return values * scales.reshape(())
    cols = levels.shape[1]
    height, width = (config.get("quantization_config") or {}).get("weight_block_size") or (1, cols)
    if scales.shape != (-(-rows // height), -(-cols // width)):
        return None
    blocks = scales[(first_row + np.arange(len(levels))) // height]
    return values * np.repeat(blocks, width, axis=1)[:, :cols]
