"""From a GGUF file's metadata to the config.json of the checkpoint that it was made from.

A ModelError's message goes on from the file's name.
"""

import math
from collections.abc import Callable, Mapping
from typing import Any

from specllm.errors import ModelError
from specllm.models.architecture import MOST_LAYERS
from specllm.models.sources.gguf.header import Array

Json = dict[str, Any]

_NUMBERS = {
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
    "final_logit_softcapping": "final_logit_softcapping",
}
_REQUIRED = list(_NUMBERS)[:5]
_SCALING = {
    "type": "rope_type",
    "factor": "factor",
    "original_context_length": "original_max_position_embeddings",
    "yarn_beta_fast": "beta_fast",
    "yarn_beta_slow": "beta_slow",
}
_GEMMA3_27B_LAYERS = 62


def _common(own: Json) -> Json:
    config = {ours: own[key] for key, ours in _NUMBERS.items() if key in own}
    if odd := [key for key, value in config.items() if not isinstance(value, int | float)]:
        raise ModelError(f"has a {odd[0]} that is not one number")
    if missing := [key for key in _REQUIRED if key not in own]:
        raise ModelError(f"lacks its {missing[0]}")
    if odd := [key for key in _REQUIRED if type(own[key]) is not int or own[key] <= 0]:
        raise ModelError(f"has a damaged {odd[0]} of {own[odd[0]]}")
    if odd := [key for key in _NUMBERS if not 0 <= own.get(key, 0) < math.inf]:
        raise ModelError(f"has a damaged {odd[0]} of {own[odd[0]]}")
    size = config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
    for key in ("rope.dimension_count", "attention.value_length"):
        if own.get(key, size) != size:
            raise ModelError(f"has a {key} other than the size of its heads")
    scaling = {k.rpartition(".")[2]: v for k, v in own.items() if k.startswith("rope.scaling.")}
    scaling.pop("finetuned", None)
    if scaling.get("type", "none") != "none":
        if unknown := scaling.keys() - _SCALING.keys():
            raise ModelError(f"uses rope.scaling.{min(unknown)}")
        config["rope_scaling"] = {_SCALING[key]: value for key, value in scaling.items()}
    if divisors := own.get("divisors"):
        if "rope_scaling" in config or 2 * len(divisors) != size:
            raise ModelError("has RoPE frequencies that do not fit its other settings")
        config["rope_scaling"] = {"rope_type": "divided", "divisors": divisors}
    return config | {"head_dim": size}


def _granite(own: Json) -> Json:
    if not own.get("rope.scaling.finetuned", True):  # llama.cpp's way to say so.
        raise ModelError("is a Granite model without RoPE")
    return _common(own)


def _ministral(own: Json) -> Json:
    weight = own.pop("rope.scaling.yarn_log_multiplier", 0)
    config = _common(own)
    if "rope_scaling" in config:
        beta = own.get("attention.temperature_scale", 0)
        config["rope_scaling"] |= {
            "mscale": 1,
            "mscale_all_dim": weight,
            "llama_4_scaling_beta": beta,
        }
    return config


def _windows(own: Json) -> Json:
    window, pattern = (
        own.get("attention.sliding_window"),
        own.get("attention.sliding_window_pattern", 6),
    )
    if not isinstance(pattern, list):
        pattern = [window and (i + 1) % pattern for i in range(own["block_count"])]
    return {
        "sliding_window": window,
        "layer_types": ["sliding_attention" if slides else "full_attention" for slides in pattern],
        "rope_theta": own["rope.freq_base"],
        "rope_local_base_freq": own.get("rope.freq_base_swa", 1e4),
    }


def _gemma3(own: Json) -> Json:
    """The file leaves out the scale of queries, which llama.cpp tells from the model's size."""
    config = _common(own)
    is_largest = own["block_count"] == _GEMMA3_27B_LAYERS
    scalar = (
        config["hidden_size"] / config["num_attention_heads"] if is_largest else config["head_dim"]
    )
    return config | _windows(own) | {"query_pre_attn_scalar": scalar}


def _gemma4(own: Json) -> Json:
    widths = own["feed_forward_length"]
    first, last = (widths[0], widths[-1]) if isinstance(widths, list) else (widths, widths)
    config = _common(own | {"feed_forward_length": first}) | _windows(own)
    ropes = {"full_attention": config.pop("rope_scaling")}
    return config | {
        "head_dim": own["attention.key_length_swa"],
        "global_head_dim": config["head_dim"],
        "rope_parameters": ropes,
        "num_kv_shared_layers": own.get("attention.shared_kv_layers", 0),
        "use_double_wide_mlp": last != first,
        "hidden_size_per_layer_input": own["embedding_length_per_layer_input"],
    }


def _qwen35(own: Json) -> Json:
    turning, predictors = own.pop("rope.dimension_count"), own.get("nextn_predict_layers", 0)
    config, layers = _common(own), own["block_count"] - predictors
    recurrent = own.get("attention.recurrent_layers", [])[:layers]
    return config | {
        "num_hidden_layers": layers,
        "mtp_num_hidden_layers": predictors,
        "partial_rotary_factor": turning / config["head_dim"],
        "layer_types": ["linear_attention" if each else "full_attention" for each in recurrent],
        "full_attention_interval": own.get("full_attention_interval", 4),
        "linear_conv_kernel_dim": own["ssm.conv_kernel"],
        "linear_num_key_heads": own["ssm.group_count"],
        "linear_num_value_heads": own["ssm.time_step_rank"],
        "linear_key_head_dim": own["ssm.state_size"],
        "linear_value_head_dim": own["ssm.inner_size"] // own["ssm.time_step_rank"],
        "linear_heads_tiled": True,  # llama.cpp has put the value heads in that order.
    }


# Each architecture's `model_type`, and how its settings are read.
ARCHITECTURES: dict[str, tuple[str, Callable[[Json], Json]]] = {
    **{name: (name, _common) for name in ("llama", "smollm3", "qwen2", "qwen3")},
    "qwen35": ("qwen3_5_text", _qwen35),
    "gemma3": ("gemma3_text", _gemma3),
    "gemma4": ("gemma4_text", _gemma4),
    "granite": ("granite", _granite),
    "mistral3": ("ministral3", _ministral),
}


def config_of(architecture: str, fields: Mapping[str, Any], divisors: list[float]) -> Json:
    """`divisors` are the file's own of RoPE's frequencies, if it has any."""
    own: Json = {
        key.partition(".")[2]: value.read() if isinstance(value, Array) else value
        for key, value in fields.items()
        if key.startswith(f"{architecture}.")
    }
    if (layers := own.get("block_count", 0)) > MOST_LAYERS:
        raise ModelError(f"has a damaged block_count of {layers}")
    model_type, read = ARCHITECTURES[architecture]
    return read(own | {"divisors": divisors}) | {"model_type": model_type}
