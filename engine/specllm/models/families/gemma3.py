"""Gemma 3: GELU, a norm after each half of a layer, and sliding windows in five layers of six."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from specllm.kernels import Matrix
from specllm.kernels.graph import Graph
from specllm.models.architecture import Architecture, Config, Layers
from specllm.models.base import Floats
from specllm.models.families.llama import Llama, rope_settings
from specllm.models.layers import DenseLayers


class Gemma3(Llama):
    model_types: tuple[str, ...] = ("gemma3_text", "gemma3")
    defaults: ClassVar[Config] = {
        "vocab_size": 262208,
        "num_attention_heads": 8,
        "num_key_value_heads": 4,
        "head_dim": 256,
        "query_pre_attn_scalar": 256,
        "max_position_embeddings": 131072,
        "sliding_window": 4096,
        "rope_theta": 1e6,
    }
    tied_by_default = True
    norm_offset = 1.0
    norms: Mapping[str, str] = {
        "qkv": "input_layernorm",
        "mix.after": "post_attention_layernorm",
        "up": "pre_feedforward_layernorm",
        "down.after": "post_feedforward_layernorm",
    }

    def runs(self, config: Config) -> bool:
        return (
            config.get("hidden_activation", "gelu_pytorch_tanh") == "gelu_pytorch_tanh"
            and not config.get("attn_logit_softcapping")
            and config.get("use_bidirectional_attention") in (None, False, "vision")
        )

    def describe(self, config: Config) -> Architecture:
        arch, ropes = super().describe(config), config.get("rope_parameters") or {}
        heads = replace(arch.heads, scale=config["query_pre_attn_scalar"] ** -0.5)
        full = {**(ropes.get("full_attention") or {}), **(config.get("rope_scaling") or {})}
        local = {"rope_theta": config.get("rope_local_base_freq", 1e4)}
        return replace(
            arch,
            heads=heads,
            window_heads=heads,
            rope=rope_settings(config, full),
            window_rope=rope_settings(config, local | (ropes.get("sliding_attention") or {})),
            embedding_scale=arch.hidden_size**0.5,
            logit_cap=float(config.get("final_logit_softcapping") or 0),
        )

    def slides(self, config: Config, layer: int) -> bool:
        if config.get("layer_types"):
            return super().slides(config, layer)
        return bool((layer + 1) % config.get("sliding_window_pattern", 6))

    def layers(
        self, arch: Architecture, matrices: Mapping[str, Matrix], vectors: Mapping[str, Floats]
    ) -> Layers:
        return Gemma3Layers(arch, matrices, vectors)


class Gemma3Layers(DenseLayers):
    gate = "gelu"

    def add(self, graph: Graph, name: str, source: Floats, **gating: Any) -> None:
        result, bias = (
            self.buffer("result", self.arch.hidden_size),
            self.vectors.get(f"{name}.bias"),
        )
        graph.linear(source, self.matrices[name], result, bias=bias, **gating)
        norm = self.vectors[f"{name}.after.norm"]
        graph.normalise(result, norm, self.stream, accumulate=True, scale=self.scale_after(name))

    def scale_after(self, name: str) -> float:
        """What the whole stream is multiplied by, once that matrix's result is in it."""
        return 1.0


FAMILIES = [Gemma3()]
