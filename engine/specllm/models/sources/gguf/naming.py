"""From GGUF's names for settings and tensors to those of a safetensors checkpoint."""

import re
from collections.abc import Mapping
from typing import Any

from specllm.errors import ModelError

# Whether each architecture's queries and keys are stored with RoPE's pairs side by side.
ARCHITECTURES = {"llama": True, "smollm3": True, "granite": True, "qwen2": False, "qwen3": False}
ROPE_DIVISORS = "rope_freqs.weight"

_SETTINGS = {
    "context_length": "max_position_embeddings",
    "embedding_length": "hidden_size",
    "feed_forward_length": "intermediate_size",
    "block_count": "num_hidden_layers",
    "attention.head_count": "num_attention_heads",
    "attention.head_count_kv": "num_key_value_heads",
    "attention.key_length": "head_dim",
    "attention.layer_norm_rms_epsilon": "rms_norm_eps",
    "rope.freq_base": "rope_theta",
    "attention.scale": "attention_multiplier",
    "embedding_scale": "embedding_multiplier",
    "residual_scale": "residual_multiplier",
    "logit_scale": "logits_scaling",
}
_SCALING = {
    "type": "rope_type",
    "factor": "factor",
    "original_context_length": "original_max_position_embeddings",
    "yarn_beta_fast": "beta_fast",
    "yarn_beta_slow": "beta_slow",
}
_MODULES = {"token_embd": "model.embed_tokens", "output_norm": "model.norm", "output": "lm_head"}
_LAYER_MODULES = {
    "attn_norm": "input_layernorm",
    "attn_q": "self_attn.q_proj",
    "attn_k": "self_attn.k_proj",
    "attn_v": "self_attn.v_proj",
    "attn_q_norm": "self_attn.q_norm",
    "attn_k_norm": "self_attn.k_norm",
    "attn_output": "self_attn.o_proj",
    "ffn_norm": "post_attention_layernorm",
    "ffn_gate": "mlp.gate_proj",
    "ffn_up": "mlp.up_proj",
    "ffn_down": "mlp.down_proj",
}
_TENSOR = re.compile(r"(?:blk\.(\d+)\.)?(\w+)\.(weight|bias)")


def tensor_name(name: str) -> str | None:
    """None for a tensor that none of our architectures has."""
    layer, module, part = match.groups() if (match := _TENSOR.fullmatch(name)) else (None, "", "")
    if layer is None:
        return f"{_MODULES[module]}.{part}" if module in _MODULES and part == "weight" else None
    known = _LAYER_MODULES.get(module)
    return known and f"model.layers.{layer}.{known}.{part}"


def settings(architecture: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    """As config.json has them. A ModelError's message goes on from the file's name."""
    own = {k.partition(".")[2]: v for k, v in fields.items() if k.startswith(f"{architecture}.")}
    config = {ours: own[key] for key, ours in _SETTINGS.items() if key in own}
    if odd := [key for key, value in config.items() if not isinstance(value, int | float)]:
        raise ModelError(f"has a {odd[0]} that is not one number")
    size = config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
    for key in ("rope.dimension_count", "attention.value_length"):
        if own.get(key, size) != size:
            raise ModelError(f"has a {key} other than the size of its heads")
    scaling = {k.rpartition(".")[2]: v for k, v in own.items() if k.startswith("rope.scaling.")}
    # For Granite, llama.cpp uses this key to say whether there is any RoPE.
    if not scaling.pop("finetuned", True) and architecture == "granite":
        raise ModelError("is a Granite model without RoPE")
    if scaling.get("type", "none") != "none":
        if unknown := scaling.keys() - _SCALING.keys():
            raise ModelError(f"uses rope.scaling.{min(unknown)}")
        config["rope_scaling"] = {_SCALING[key]: value for key, value in scaling.items()}
    return config | {"model_type": architecture, "head_dim": size}
