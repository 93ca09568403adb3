"""Turns an exported reader back into floats, for more training."""

import torch

from specllm.reader.encoder import OUTPUT_BITS
from specllm.reader.layers import _LINEARS, _NORMS, BITS, Arrays, matrix_of

from .network import Network


@torch.no_grad()
def restore(network: Network, arrays: Arrays) -> None:
    """Sets all that is trained but the `concepts` head, which is not exported."""

    def load(name: str, modules: list[torch.nn.Module], bits: int | None = None) -> None:
        """Their rows are stacked in the array. One with no `bits` is in floats."""
        first = 0
        for module in modules:
            weight, bias = module.get_parameter("weight"), module.get_parameter("bias")
            rows = range(first, first := first + len(bias))
            matrix = matrix_of(arrays, name, weight.shape[-1], bits) if bits else None
            weight.copy_(torch.tensor(matrix.take(rows) if matrix else arrays[name]))
            bias.copy_(torch.tensor(arrays[f"{name}.bias"][rows]))

    for at, layer in enumerate(network.encoder.encoder.layer):
        for name, parts in _LINEARS.items():
            load(f"{at}.{name}", [layer.get_submodule(part) for part in parts], BITS)
        for name, part in _NORMS.items():
            load(f"{at}.{name}", [layer.get_submodule(part)])
    load("output", [network.output], OUTPUT_BITS)
    network.contexts.copy_(torch.tensor(arrays["contexts"]))
