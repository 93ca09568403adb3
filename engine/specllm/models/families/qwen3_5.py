"""Qwen3.5: Gated DeltaNet in three layers of four, and gated attention in the fourth.

Its checkpoints also carry a predictor, under `mtp`, which is defined as vLLM runs it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import ClassVar

import numpy as np

from specllm.kernels import Matrix
from specllm.kernels.graph import Graph
from specllm.kernels.matrix import TILE
from specllm.kernels.shapes import MAX_DELTA, TAPS, DeltaHeads
from specllm.models.architecture import PREDICTOR, Architecture, Config, Layers, Parameter
from specllm.models.base import Floats
from specllm.models.families.llama import Llama, linear, paths
from specllm.models.layers import DenseLayers


class Qwen35(Llama):
    model_types = ("qwen3_5_text", "qwen3_5")
    defaults: ClassVar[Config] = {
        "head_dim": 256,
        "max_position_embeddings": 32768,
        "partial_rotary_factor": 0.25,
        "linear_num_key_heads": 16,
        "linear_num_value_heads": 32,
        "linear_key_head_dim": 128,
        "linear_value_head_dim": 128,
    }
    layer_types = ("linear_attention", "full_attention")
    turns_part_of_a_head = True
    norm_offset = 1.0

    def runs(self, config: Config) -> bool:
        return (
            super().runs(config)
            and config.get("linear_conv_kernel_dim", TAPS) == TAPS
            and config.get("attn_output_gate", True)
        )

    def describe(self, config: Config) -> Architecture:
        arch, types = super().describe(config), config.get("layer_types")
        period = config.get("full_attention_interval", 4)
        recurrent = (
            i
            for i in range(arch.layers)
            if (types[i] == "linear_attention" if types else (i + 1) % period)
        )
        sizes = ("num_key_heads", "num_value_heads", "key_head_dim", "value_head_dim")
        keys, values, key_size, value_size = (int(config[f"linear_{name}"]) for name in sizes)
        return replace(
            arch,
            heads=replace(arch.heads, gated=True),
            delta=DeltaHeads(keys, values, key_size, value_size, "linear_heads_tiled" in config),
            recurrent=tuple(recurrent),
            predictor=config.get("mtp_num_hidden_layers") == 1
            and not config.get("mtp_use_dedicated_embeddings"),
        )

    def fits_the_kernels(self, arch: Architecture) -> bool:
        delta = arch.delta
        assert delta
        return (
            super().fits_the_kernels(arch)
            and delta.key_size in range(TILE, MAX_DELTA + 1, TILE)
            and delta.value_size in (MAX_DELTA // 2, MAX_DELTA)
            and delta.values % delta.keys == delta.values % TILE == 0
        )

    def parameters(self, arch: Architecture) -> Iterator[Parameter]:
        yield from super().parameters(arch)
        if not arch.predictor:
            return
        hidden = arch.hidden_size
        own = [
            Parameter("enter", ["mtp.fc.weight"], (hidden, 2 * hidden), least_bits=8),
            Parameter("token.norm", ["mtp.pre_fc_norm_embedding.weight"], (hidden,), offset=1),
            Parameter("state.norm", ["mtp.pre_fc_norm_hidden.weight"], (hidden,), offset=1),
            Parameter("output.norm", ["mtp.norm.weight"], (hidden,), offset=1),
        ]
        for each in (*own, *self.layer_parameters(arch.of_predictor(), 0)):
            sources = [name.replace("model.", "mtp.", 1) for name in each.sources]
            yield replace(
                each, name=PREDICTOR + each.name, sources=sources, only_with="mtp.fc.weight"
            )

    def mixer_parameters(self, arch: Architecture, layer: int) -> Iterator[Parameter]:
        if layer not in arch.recurrent:
            yield from super().mixer_parameters(arch, layer)
            return
        delta = arch.delta
        assert delta
        hidden, values = arch.hidden_size, delta.values * delta.value_size
        for name, modules, shape, bits in (
            ("qkv", ["in_proj_qkv"], (delta.row_size, hidden), 4),
            ("gate", ["in_proj_z"], (values, hidden), 4),
            ("rates", ["in_proj_b", "in_proj_a"], (2 * delta.values, hidden), 8),
            ("mix", ["out_proj"], (hidden, values), 8),  # Other quantisers keep it wide too.
        ):
            yield from linear(layer, name, [f"linear_attn.{m}" for m in modules], shape, bits)
        for name, tensor, size in (
            ("taps", "conv1d.weight", (delta.row_size, 1, TAPS)),
            ("log_decays", "A_log", (delta.values,)),
            ("step_bias", "dt_bias", (delta.values,)),
            ("value_norm", "norm.weight", (delta.value_size,)),
        ):
            yield Parameter(f"{layer}.{name}", paths(layer, f"linear_attn.{tensor}"), size)

    def layers(
        self, arch: Architecture, matrices: Mapping[str, Matrix], vectors: Mapping[str, Floats]
    ) -> Layers:
        return DeltaLayers(arch, matrices, vectors)


class DeltaLayers(DenseLayers):
    def mix(self, graph: Graph, i: int, last: bool) -> Floats:
        arch, vectors = self.arch, self.vectors
        if not (arch.delta and i in arch.recurrent):
            return super().mix(graph, i, last)
        qkv, gate, rates = (
            self.project(graph, f"{i}.{name}", f"{i}.qkv") for name in ("qkv", "gate", "rates")
        )
        mixed = self.buffer("mixed", gate.shape[1])
        graph.delta(
            qkv,
            arch.delta,
            arch.recurrent.index(i),
            out=mixed,
            factor=gate,
            rates=rates,
            taps=np.ascontiguousarray(vectors[f"{i}.taps"][:, 0].T),
            decays=np.exp(vectors[f"{i}.log_decays"]),
            bias=vectors[f"{i}.step_bias"],
            norm=vectors[f"{i}.value_norm"],
        )
        graph.outputs_only |= last
        return mixed


FAMILIES = [Qwen35()]
