"""A BERT encoder's layers as named arrays, at int8. The base and the trained reader share this."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from specllm.kernels.graph import Floats
from specllm.kernels.matrix import Matrix, padded, quantise

Arrays = Mapping[str, NDArray[Any]]
BITS = 8
# Our name for each, and those that transformers has for the tensors that are stacked in it.
_LINEARS = {
    "qkv": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "up": ("intermediate.dense",),
    "down": ("output.dense",),
}
_NORMS = {"mix_norm": "attention.output.LayerNorm", "down_norm": "output.LayerNorm"}


@dataclass(frozen=True)
class EncoderShape:
    hidden_size: int
    mlp_size: int
    heads: int
    layers: int
    epsilon: float


def linear_arrays(name: str, weight: Floats, bias: Floats, bits: int = BITS) -> Arrays:
    padding = padded(len(bias)) - len(bias)
    return {name: quantise(weight, bits).data, f"{name}.bias": np.pad(bias, (0, padding))}


def layer_arrays(
    shape: EncoderShape, tensor: Callable[[str], Floats]
) -> Iterator[tuple[str, NDArray[Any]]]:
    """`tensor` gives a float tensor by its name in transformers."""
    for layer in range(shape.layers):
        prefix = f"encoder.layer.{layer}"
        for name, parts in _LINEARS.items():
            weight, bias = (
                np.concatenate([tensor(f"{prefix}.{part}.{which}") for part in parts])
                for which in ("weight", "bias")
            )
            yield from linear_arrays(f"{layer}.{name}", weight, bias).items()
        for name, theirs in _NORMS.items():
            yield f"{layer}.{name}", tensor(f"{prefix}.{theirs}.weight")
            yield f"{layer}.{name}.bias", tensor(f"{prefix}.{theirs}.bias")


def matrix_of(arrays: Arrays, name: str, cols: int, bits: int = BITS) -> Matrix:
    return Matrix(arrays[name], len(arrays[f"{name}.bias"]), cols, bits)
