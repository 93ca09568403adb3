"""Llama, which SmolLM2 is too. The other dense families override what they do differently."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from specllm.kernels import Matrix
from specllm.kernels.graph import MAX_HEAD
from specllm.kernels.matrix import BLOCK, TILE
from specllm.kernels.shapes import Heads
from specllm.models import rope
from specllm.models.architecture import Architecture, Config, Layers, Parameter
from specllm.models.base import Floats
from specllm.models.layers import DenseLayers


class Llama:
    model_types: tuple[str, ...] = ("llama",)
    defaults: ClassVar[Config] = {}  # For what a published config.json leaves out.
    layer_types: tuple[str, ...] = ("attention", "full_attention", "sliding_attention")
    tied_by_default = False
    turns_part_of_a_head = False
    norm_offset = 0.0  # Some checkpoints store a norm's weights less one.
    # Our name for each norm of a layer's stream, and the checkpoint's.
    norms: Mapping[str, str] = {"qkv": "input_layernorm", "up": "post_attention_layernorm"}
    # The checkpoint's modules that make the MLP's first matrix, and its second.
    up_modules: tuple[str, ...] = ("mlp.gate_proj", "mlp.up_proj")
    down_module = "mlp.down_proj"

    def architecture(self, config: Config) -> Architecture | None:
        config = {**self.defaults, **config}
        if not (self.runs(config) and set(config.get("layer_types") or ()) <= {*self.layer_types}):
            return None
        arch = self.describe(config)
        return arch if self.fits_the_kernels(arch) else None

    def runs(self, config: Config) -> bool:
        return config.get("hidden_act", "silu") == "silu" and not config.get("num_local_experts")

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
            rope=rope_settings(config, config.get("rope_parameters") or config.get("rope_scaling")),
            max_context=int(config["max_position_embeddings"]),
            epsilon=float(config.get("rms_norm_eps", 1e-6)),
            tied=bool(config.get("tie_word_embeddings", self.tied_by_default)),
        )

    def fits_the_kernels(self, arch: Architecture) -> bool:
        all_heads = [heads for heads in (arch.heads, arch.window_heads) if heads]
        columns = [arch.hidden_size, arch.intermediate_size, arch.layer_input_size]
        columns += [heads.queries * heads.size for heads in all_heads]
        return (
            arch.layers > 0
            and not any(size % BLOCK for size in columns)
            and all(0 < heads.size <= MAX_HEAD and heads.size % TILE == 0 for heads in all_heads)
            and all(heads.queries % heads.keys == 0 for heads in all_heads)
            and all(each.settings["rope_type"] in rope.VARIANTS for each in arch.ropes)
            and all(
                e.share == 1 or (self.turns_part_of_a_head and 0 < e.share < 1) for e in arch.ropes
            )
        )

    def rotates(self, config: Config, layer: int) -> bool:
        return True

    def slides(self, config: Config, layer: int) -> bool:
        """Whether the layer attends only within the sliding window."""
        types = config.get("layer_types")
        return bool(types and types[layer] == "sliding_attention")

    def parameters(self, arch: Architecture) -> Iterator[Parameter]:
        # The output layer loses much at 4 bits, and in small models the embedding is that layer.
        table, norm = (arch.vocab_size, arch.hidden_size), (arch.hidden_size,)
        yield Parameter("embedding", ["model.embed_tokens.weight"], table, least_bits=8)
        for layer in range(arch.layers):
            yield from self.layer_parameters(arch, layer)
        yield Parameter("output.norm", ["model.norm.weight"], norm, offset=self.norm_offset)
        if not arch.tied:
            yield Parameter("output", ["lm_head.weight"], table, arch.tied is None, least_bits=8)

    def layer_parameters(self, arch: Architecture, layer: int) -> Iterator[Parameter]:
        hidden = arch.hidden_size
        inner = (arch.borrows(layer) and arch.borrowers_intermediate_size) or arch.intermediate_size
        yield from self.mixer_parameters(arch, layer)
        yield from linear(layer, "up", self.up_modules, (2 * inner, hidden))
        yield from linear(layer, "down", [self.down_module], (hidden, inner))
        for name, module in self.norms.items():
            sources = paths(layer, f"{module}.weight")
            yield Parameter(f"{layer}.{name}.norm", sources, (hidden,), offset=self.norm_offset)

    def mixer_parameters(self, arch: Architecture, layer: int) -> Iterator[Parameter]:
        """Those of the half of a layer that looks at other tokens."""
        attention, hidden = arch.attention(layer), arch.hidden_size
        heads, parts = attention.heads, "q" if attention.borrows else "qkv"
        modules = [f"self_attn.{part}_proj" for part in parts]
        yield from linear(layer, "qkv", modules, (attention.row_size, hidden))
        yield from linear(layer, "mix", ["self_attn.o_proj"], (hidden, heads.queries * heads.size))
        for name, part in zip(("query_norm", "key_norm"), parts, strict=False):
            sources = paths(layer, f"self_attn.{part}_norm.weight")
            yield Parameter(
                f"{layer}.{name}", sources, (heads.size,), True, offset=self.norm_offset
            )

    def layers(
        self, arch: Architecture, matrices: Mapping[str, Matrix], vectors: Mapping[str, Floats]
    ) -> Layers:
        return DenseLayers(arch, matrices, vectors)


def paths(layer: int, *tensors: str) -> list[str]:
    return [f"model.layers.{layer}.{tensor}" for tensor in tensors]


def linear(
    layer: int, name: str, modules: Sequence[str], shape: tuple[int, int], least_bits: int = 4
) -> Iterator[Parameter]:
    """A matrix that is stacked from a layer's modules, and its bias if they have one."""
    weights, biases = (paths(layer, *(f"{m}.{end}" for m in modules)) for end in ("weight", "bias"))
    yield Parameter(f"{layer}.{name}", weights, shape, least_bits=least_bits)
    yield Parameter(f"{layer}.{name}.bias", biases, shape[:1], optional=True)


def rope_settings(config: Config, given: Config | None) -> dict[str, Any]:
    return {
        "rope_type": (given or {}).get("type", "default"),
        "rope_theta": config.get("rope_theta", 10000.0),
        "partial_rotary_factor": config.get("partial_rotary_factor", 1.0),
        "max_position_embeddings": config["max_position_embeddings"],
        "original_max_position_embeddings": config["max_position_embeddings"],
        **(given or {}),
    }


FAMILIES = [Llama()]
