"""Llama, which SmolLM2 is too. The other dense families override what they do differently."""

from collections.abc import Iterator, Mapping
from typing import Any

from specllm.kernels import Matrix
from specllm.kernels.graph import MAX_HEAD, Graph, Heads, rows_buffer
from specllm.kernels.matrix import BLOCK, TILE
from specllm.models import rope
from specllm.models.architecture import Architecture, Config, Layers, Parameter
from specllm.models.base import Floats

_ATTENTION = {"attention", "full_attention", "sliding_attention"}


class Llama:
    model_types: tuple[str, ...] = ("llama",)
    tied_by_default = False
    # The checkpoint's modules that make the MLP's first matrix, and its second.
    up_modules: tuple[str, ...] = ("mlp.gate_proj", "mlp.up_proj")
    down_module = "mlp.down_proj"

    def architecture(self, config: Config) -> Architecture | None:
        if (
            config.get("hidden_act", "silu") != "silu"
            or config.get("num_local_experts")
            or not _ATTENTION.issuperset(config.get("layer_types") or ())
        ):
            return None
        arch = self.describe(config)
        return arch if _fits_the_kernels(arch) else None

    def describe(self, config: Config) -> Architecture:
        queries = int(config["num_attention_heads"])
        size = int(config.get("head_dim") or config["hidden_size"] // queries)
        keys = int(config.get("num_key_value_heads") or queries)
        layers, window = range(int(config["num_hidden_layers"])), config.get("sliding_window") or 0
        return Architecture(
            family=self,
            vocab_size=int(config["vocab_size"]),
            hidden_size=int(config["hidden_size"]),
            intermediate_size=int(config["intermediate_size"]),
            heads=Heads(queries, keys, size, size**-0.5),
            windows=tuple(int(window) if self.slides(config, i) else 0 for i in layers),
            rotates=tuple(self.rotates(config, i) for i in layers),
            rope=_rope(config),
            max_context=int(config["max_position_embeddings"]),
            epsilon=float(config.get("rms_norm_eps", 1e-6)),
            tied=bool(config.get("tie_word_embeddings", self.tied_by_default)),
        )

    def rotates(self, config: Config, layer: int) -> bool:
        return True

    def slides(self, config: Config, layer: int) -> bool:
        """Whether the layer attends only within the sliding window."""
        types = config.get("layer_types")
        return bool(types and types[layer] == "sliding_attention")

    def parameters(self, arch: Architecture) -> Iterator[Parameter]:
        table = (arch.vocab_size, arch.hidden_size)
        yield Parameter("embedding", ["model.embed_tokens.weight"], table)
        for layer in range(arch.layers):
            yield from self._layer_parameters(arch, layer)
        yield Parameter("output.norm", ["model.norm.weight"], (arch.hidden_size,))
        if not arch.tied:
            yield Parameter("output", ["lm_head.weight"], table)

    def _layer_parameters(self, arch: Architecture, layer: int) -> Iterator[Parameter]:
        heads, hidden, inner = arch.heads, arch.hidden_size, arch.intermediate_size
        queries = heads.queries * heads.size
        qkv = queries + 2 * heads.keys * heads.size

        def paths(suffix: str, *modules: str) -> list[str]:
            return [f"model.layers.{layer}.{module}.{suffix}" for module in modules]

        for name, modules, shape in (
            ("qkv", [f"self_attn.{part}_proj" for part in "qkv"], (qkv, hidden)),
            ("mix", ["self_attn.o_proj"], (hidden, queries)),
            ("up", self.up_modules, (2 * inner, hidden)),
            ("down", [self.down_module], (hidden, inner)),
        ):
            yield Parameter(f"{layer}.{name}", paths("weight", *modules), shape)
            yield Parameter(f"{layer}.{name}.bias", paths("bias", *modules), shape[:1], True)
        for name, module, size, optional in (
            ("qkv.norm", "input_layernorm", hidden, False),
            ("up.norm", "post_attention_layernorm", hidden, False),
            ("query_norm", "self_attn.q_norm", heads.size, True),
            ("key_norm", "self_attn.k_norm", heads.size, True),
        ):
            yield Parameter(f"{layer}.{name}", paths("weight", module), (size,), optional)

    def layers(
        self, arch: Architecture, matrices: Mapping[str, Matrix], vectors: Mapping[str, Floats]
    ) -> Layers:
        return DenseLayers(arch, matrices, vectors)


class DenseLayers:
    """Holds the buffers that every layer shares. Each layer adds its result to `stream`."""

    def __init__(
        self, arch: Architecture, matrices: Mapping[str, Matrix], vectors: Mapping[str, Floats]
    ) -> None:
        heads = arch.heads
        self.stream = rows_buffer(arch.hidden_size)
        self._arch, self._matrices, self._vectors = arch, matrices, vectors
        self._qkv = rows_buffer((heads.queries + 2 * heads.keys) * heads.size)
        self._attended = rows_buffer(heads.queries * heads.size)
        self._gate_and_up = rows_buffer(2 * arch.intermediate_size)

    def record(self, graph: Graph, i: int, last: bool = False) -> None:
        arch, matrices, vector = self._arch, self._matrices, self._vectors.get
        stream, qkv = self.stream, self._qkv

        def project(name: str, out: Floats) -> None:
            norm, bias = vector(f"{name}.norm"), vector(f"{name}.bias")
            graph.linear(stream, matrices[name], out, norm=norm, bias=bias)

        def add(name: str, source: Floats, gated: bool = False) -> None:
            bias, scale = vector(f"{name}.bias"), arch.residual_scale
            graph.linear(
                source, matrices[name], stream, gated=gated, bias=bias, scale=scale, accumulate=True
            )

        project(f"{i}.qkv", qkv)
        norms = vector(f"{i}.query_norm"), vector(f"{i}.key_norm")
        graph.store_keys(qkv, i, arch.heads, arch.rotates[i], norms)
        graph.outputs_only = last  # Past here, only tokens that give logits matter.
        graph.attend(qkv, i, arch.heads, arch.windows[i], self._attended)
        add(f"{i}.mix", self._attended)
        project(f"{i}.up", self._gate_and_up)
        add(f"{i}.down", self._gate_and_up, gated=True)


def _rope(config: Config) -> dict[str, Any]:
    given = config.get("rope_parameters") or config.get("rope_scaling") or {}
    return {
        "rope_type": given.get("type", "default"),
        "rope_theta": config.get("rope_theta", 10000.0),
        "partial_rotary_factor": config.get("partial_rotary_factor", 1.0),
        "max_position_embeddings": config["max_position_embeddings"],
        "original_max_position_embeddings": config["max_position_embeddings"],
        **given,
    }


def _fits_the_kernels(arch: Architecture) -> bool:
    heads = arch.heads
    columns = (arch.hidden_size, arch.intermediate_size, heads.queries * heads.size)
    return (
        not any(size % BLOCK for size in columns)
        and heads.size % TILE == 0
        and 0 < heads.size <= MAX_HEAD
        and heads.queries % heads.keys == 0
        and arch.layers > 0
        and arch.rope["rope_type"] in rope.VARIANTS
        and arch.rope["partial_rotary_factor"] in (1, None)
    )


FAMILIES = [Llama()]
