"""Quantises the trained network for the engine."""

from collections.abc import Mapping

from specllm.reader.base import BaseName, shape_of
from specllm.reader.encoder import OUTPUT_BITS
from specllm.reader.layers import layer_arrays, linear_arrays
from specllm.reader.trained import Trained

from .data.language import Language
from .network import Network


def export(network: Network, base: BaseName, languages: Mapping[str, Language]) -> Trained:
    """With no link network or calibration yet. Those are fitted to what the int8 encoder gives."""
    tensors = {name: each.numpy() for name, each in network.trained().items()}
    shape = shape_of(network.encoder.config.to_dict())
    arrays = {
        **dict(layer_arrays(shape, lambda name: tensors[f"encoder.{name}"])),
        **linear_arrays("output", tensors["output.weight"], tensors["output.bias"], OUTPUT_BITS),
        "contexts": tensors["contexts"],
    }
    return Trained(base, arrays, {code: each.numbers for code, each in languages.items()})
