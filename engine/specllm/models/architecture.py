"""What a checkpoint's config says about a model of the dense Llama family."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from specllm.errors import ModelError
from specllm.kernels.matrix import BLOCK, TILE
from specllm.kernels.plan import MAX_HEAD, Heads
from specllm.models import rope

_FAMILY = ("llama", "mistral", "qwen2", "qwen3", "smollm3", "granite", "granitemoehybrid")
_ATTENTION = {"attention", "full_attention", "sliding_attention"}


@dataclass(frozen=True)
class Architecture:
    vocab_size: int
    width: int
    mlp_width: int
    heads: Heads
    windows: tuple[int, ...]  # For each layer; 0 sees everything.
    rotates: tuple[bool, ...]  # For each layer.
    rope: Mapping[str, Any]
    max_context: int
    epsilon: float
    tied: bool
    embedding_scale: float
    residual_scale: float
    logit_scale: float

    @property
    def layers(self) -> int:
        return len(self.windows)

    @property
    def cache_bytes_per_token(self) -> int:
        """Keys and values, in half precision."""
        return self.layers * self.heads.keys * self.heads.size * 4


def _rotates(config: Mapping[str, Any], layers: int) -> tuple[bool, ...]:
    if config["model_type"] == "smollm3":
        every = config.get("no_rope_layer_interval", 4)
        flags = config.get("no_rope_layers") or [(i + 1) % every for i in range(layers)]
        return tuple(map(bool, flags[:layers]))
    if config["model_type"] == "granitemoehybrid":
        return (config.get("position_embedding_type") == "rope",) * layers
    return (True,) * layers


def _windows(config: Mapping[str, Any], rotates: tuple[bool, ...]) -> tuple[int, ...]:
    window, layers = config.get("sliding_window") or 0, range(len(rotates))
    if config["model_type"] == "mistral":
        sliding = [True for _ in layers]
    elif config.get("layer_types"):
        sliding = [config["layer_types"][i] == "sliding_attention" for i in layers]
    elif not config.get("use_sliding_window"):
        sliding = [False for _ in layers]
    elif config["model_type"] == "smollm3":
        sliding = [not rotate for rotate in rotates]
    else:
        sliding = [i >= config.get("max_window_layers", 28) for i in layers]
    return tuple(int(window) if slides else 0 for slides in sliding)


def _rope(config: Mapping[str, Any]) -> dict[str, Any]:
    given = config.get("rope_parameters") or config.get("rope_scaling") or {}
    return {
        "rope_type": given.get("type", "default"),
        "rope_theta": config.get("rope_theta", 10000.0),
        "partial_rotary_factor": config.get("partial_rotary_factor", 1.0),
        "max_position_embeddings": config["max_position_embeddings"],
        "original_max_position_embeddings": config["max_position_embeddings"],
        **given,
    }


def _describe(config: Mapping[str, Any]) -> Architecture:
    queries = int(config["num_attention_heads"])
    size = int(config.get("head_dim") or config["hidden_size"] // queries)
    keys = int(config.get("num_key_value_heads") or queries)
    rotates = _rotates(config, int(config["num_hidden_layers"]))
    return Architecture(
        vocab_size=int(config["vocab_size"]),
        width=int(config["hidden_size"]),
        mlp_width=int(config.get("shared_intermediate_size") or config["intermediate_size"]),
        heads=Heads(queries, keys, size, config.get("attention_multiplier", size**-0.5)),
        windows=_windows(config, rotates),
        rotates=rotates,
        rope=_rope(config),
        max_context=int(config["max_position_embeddings"]),
        epsilon=float(config.get("rms_norm_eps", 1e-6)),
        tied=bool(config.get("tie_word_embeddings", config["model_type"] == "smollm3")),
        embedding_scale=float(config.get("embedding_multiplier", 1)),
        residual_scale=float(config.get("residual_multiplier", 1)),
        logit_scale=1 / float(config.get("logits_scaling", 1)),
    )


def native_architecture(config: Mapping[str, Any]) -> Architecture | None:
    """The model's shape, or None if it needs the torch back end."""
    if (
        config.get("model_type") not in _FAMILY
        or config.get("hidden_act", "silu") != "silu"
        or config.get("num_local_experts")
        or config.get("quantization_config")
        or not _ATTENTION.issuperset(config.get("layer_types") or ())
    ):
        return None
    try:
        arch = _describe(config)
        heads = arch.heads
        fits = (
            not any(n % BLOCK for n in (arch.width, arch.mlp_width, heads.queries * heads.size))
            and heads.size % TILE == 0
            and 0 < heads.size <= MAX_HEAD
            and heads.queries % heads.keys == 0
            and arch.layers > 0
            and arch.rope["rope_type"] in rope.VARIANTS
            and arch.rope["partial_rotary_factor"] in (1, None)
        )
    except (LookupError, TypeError, ValueError, ZeroDivisionError) as error:
        raise ModelError(f"config.json has a missing or wrong value: {error}.") from error
    return arch if fits else None
