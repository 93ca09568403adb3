"""Gemma 4 E2B and E4B: Gemma 3, with an embedding for each layer.

The later layers have no keys and values of their own. So a prefill can leave them out.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import ClassVar

import numpy as np

from specllm.kernels import Matrix
from specllm.kernels.graph import Graph
from specllm.models.architecture import LAYER_EMBEDDING, Architecture, Config, Layers, Parameter
from specllm.models.base import Floats
from specllm.models.families.gemma3 import Gemma3, Gemma3Layers
from specllm.models.families.llama import linear, paths

_ROPES = {
    "full_attention": {"rope_type": "proportional", "partial_rotary_factor": 0.25},
    "sliding_attention": {},
}


class Gemma4(Gemma3):
    model_types = ("gemma4_text", "gemma4")
    defaults: ClassVar[Config] = {
        **Gemma3.defaults,
        "vocab_size": 262144,
        "sliding_window": 512,
        "hidden_size_per_layer_input": 256,
        "query_pre_attn_scalar": 1,
    }
    turns_part_of_a_head = True
    norm_offset = 0.0

    def runs(self, config: Config) -> bool:
        """The larger models have experts, or use their keys as values."""
        return (
            super().runs(config)
            and not (config.get("enable_moe_block") or config.get("attention_k_eq_v"))
            and config.get("vocab_size_per_layer_input", 262144) >= config["vocab_size"]
            and _full_head_size(config) is not None
        )

    def describe(self, config: Config) -> Architecture:
        arch = super().describe(
            {**config, "rope_parameters": config.get("rope_parameters") or _ROPES}
        )
        widening = 2 if config.get("use_double_wide_mlp") else 1
        return replace(
            arch,
            heads=replace(arch.heads, size=_full_head_size(config) or 0),
            borrowers=int(config.get("num_kv_shared_layers") or 0),
            borrowers_intermediate_size=widening * arch.intermediate_size,
            layer_input_size=int(config["hidden_size_per_layer_input"] or 0),
        )

    def slides(self, config: Config, layer: int) -> bool:
        return layer < config["num_hidden_layers"] - 1 and super().slides(config, layer)

    def fits_the_kernels(self, arch: Architecture) -> bool:
        lenders = {arch.forgets(i) for i in range(arch.layers - arch.borrowers)}
        return (
            super().fits_the_kernels(arch) and {*map(arch.forgets, range(arch.layers))} <= lenders
        )

    def parameters(self, arch: Architecture) -> Iterator[Parameter]:
        yield from super().parameters(arch)
        if size := arch.layer_input_size:
            for name, tensor, shape in (
                ("inputs.after.norm", "per_layer_projection_norm", (size,)),
                ("inputs", "per_layer_model_projection", (arch.layers * size, arch.hidden_size)),
                (LAYER_EMBEDDING, "embed_tokens_per_layer", (arch.vocab_size, arch.layers * size)),
            ):
                yield Parameter(name, [f"model.{tensor}.weight"], shape, least_bits=8)

    def layer_parameters(self, arch: Architecture, layer: int) -> Iterator[Parameter]:
        yield from super().layer_parameters(arch, layer)
        yield Parameter(f"{layer}.scale", paths(layer, "layer_scalar"), (1,), optional=True)
        hidden, size = arch.hidden_size, arch.layer_input_size
        if size:
            yield from linear(layer, "input_gate", ["per_layer_input_gate"], (size, hidden), 8)
            yield from linear(layer, "input", ["per_layer_projection"], (hidden, size), 8)
            norm = paths(layer, "post_per_layer_input_norm.weight")
            yield Parameter(f"{layer}.input.after.norm", norm, (hidden,))

    def layers(
        self, arch: Architecture, matrices: Mapping[str, Matrix], vectors: Mapping[str, Floats]
    ) -> Layers:
        return Gemma4Layers(arch, matrices, vectors)


def _full_head_size(config: Config) -> int | None:
    """Of the layers with no window. None if layers differ in any other way."""
    if not (special := config.get("per_layer_config")):
        return int(config.get("global_head_dim", 512) if special is None else config["head_dim"])
    first, *others = special.values()
    is_plain = set(first) == {"head_dim"} and all(other == first for other in others)
    return int(first["head_dim"]) if is_plain else None


class Gemma4Layers(Gemma3Layers):
    @property
    def _inputs(self) -> Floats:
        """[tokens, layers x layer_input_size]"""
        return self.buffer("layer inputs", self.arch.layers * self.arch.layer_input_size)

    def take(self, layer_inputs: Floats) -> None:
        self._inputs[: len(layer_inputs)] = layer_inputs * self.arch.layer_input_size**0.5

    def open(self, graph: Graph) -> None:
        """Each layer's input is its embedding, blended with a projection of the main one."""
        if self.arch.layer_input_size:
            projected, scale = (
                self.buffer("inputs", self._inputs.shape[1]),
                self.arch.hidden_size**-0.5,
            )
            graph.linear(self.stream, self.matrices["inputs"], projected, scale=scale)
            norm = self.vectors["inputs.after.norm"]
            graph.normalise(projected, norm, self._inputs, accumulate=True, scale=0.5**0.5)

    def record(self, graph: Graph, i: int, last: bool = False) -> None:
        super().record(graph, i, last or self.arch.borrows(i + 1))
        if size := self.arch.layer_input_size:
            gate, own = self.project(graph, f"{i}.input_gate"), self._inputs[:, i * size :]
            self.add(graph, f"{i}.input", gate, gate=self.gate, factor=own)

    def value_norm(self, size: int) -> Floats:
        return np.ones(size, np.float32)

    def scale_after(self, name: str) -> float:
        layer, _, matrix = name.partition(".")
        ends_layer = matrix == ("input" if self.arch.layer_input_size else "down")
        scale = self.vectors.get(f"{layer}.scale")
        return float(scale[0]) if ends_layer and scale is not None else 1.0


FAMILIES = [Gemma4()]
