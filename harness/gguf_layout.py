"""How llama.cpp has each family's settings and tensors in a GGUF file."""

from functools import cache
from pathlib import Path
from typing import Any

import gguf
import numpy as np

from harness.process import HarnessError
from specllm.models.architecture import Architecture
from specllm.models.base import Floats

_RENAMED = {"qwen3_5_text": "qwen35", "gemma3_text": "gemma3", "gemma4_text": "gemma4"}
_RENAMED |= {"ministral3": "mistral3", "mistral": "llama", "qwen2": "qwen3"}
_PREDICTOR = {
    "fc": "eh_proj",
    "pre_fc_norm_embedding": "enorm",
    "pre_fc_norm_hidden": "hnorm",
    "norm": "shared_head_norm",
}


def _kind(arch: Architecture) -> str:
    return _RENAMED.get(arch.family.model_types[0], arch.family.model_types[0])


def start(path: Path, arch: Architecture) -> Any:
    """A writer that has the model's settings."""
    writer, heads = (
        gguf.GGUFWriter(path, _kind(arch), use_temp_file=arch.hidden_size > 1024),
        arch.heads,
    )
    wide = arch.borrowers_intermediate_size
    widths = [wide if arch.borrows(i) else arch.intermediate_size for i in range(arch.layers)]
    writer.add_context_length(arch.max_context)
    writer.add_embedding_length(arch.hidden_size)
    writer.add_feed_forward_length(widths if len(set(widths)) > 1 else widths[0])
    writer.add_block_count(arch.layers + arch.predictor)
    writer.add_head_count(heads.queries)
    writer.add_head_count_kv(heads.keys)
    writer.add_key_length(heads.size)
    writer.add_value_length(heads.size)
    writer.add_layer_norm_rms_eps(arch.epsilon)
    _add_rope(writer, arch)
    if arch.logit_cap:
        writer.add_final_logit_softcapping(arch.logit_cap)
    if arch.window_rope:
        writer.add_sliding_window(max(arch.windows))
        writer.add_sliding_window_pattern([bool(window) for window in arch.windows])
        writer.add_rope_freq_base_swa(arch.window_rope["rope_theta"])
    if writer.arch == "granite":
        writer.add_attention_scale(heads.scale)
        writer.add_embedding_scale(arch.embedding_scale)
        writer.add_residual_scale(arch.residual_scale)
        writer.add_logit_scale(1 / arch.logit_scale)
    if writer.arch == "gemma4" and arch.window_heads:
        writer.add_shared_kv_layers(arch.borrowers)
        writer.add_embedding_length_per_layer_input(arch.layer_input_size)
        writer.add_key_length_swa(arch.window_heads.size)
        writer.add_value_length_swa(arch.window_heads.size)
        writer.add_rope_dimension_count_swa(arch.window_heads.size)
    if delta := arch.delta:
        writer.add_ssm_conv_kernel(4)
        writer.add_ssm_state_size(delta.key_size)
        writer.add_ssm_group_count(delta.keys)
        writer.add_ssm_time_step_rank(delta.values)
        writer.add_ssm_inner_size(delta.values * delta.value_size)
        writer.add_full_attention_interval(min({*range(arch.layers)} - {*arch.recurrent}) + 1)
        writer.add_rope_dimension_sections([11, 11, 10, 0])
        writer.add_nextn_predict_layers(int(arch.predictor))
    return writer


def _add_rope(writer: Any, arch: Architecture) -> None:
    rope, settings = arch.ropes[0], arch.rope
    writer.add_rope_dimension_count(2 * rope.pairs)
    writer.add_rope_freq_base(settings["rope_theta"])
    if settings["rope_type"] == "proportional":
        turns = np.arange(rope.pairs) < rope.share * rope.pairs
        writer.add_tensor("rope_freqs.weight", np.where(turns, 1, 1e30).astype(np.float32))
    elif settings["rope_type"] in ("linear", "yarn"):
        writer.add_rope_scaling_type(gguf.RopeScalingType(settings["rope_type"]))
        writer.add_rope_scaling_factor(settings["factor"])
        writer.add_rope_scaling_orig_ctx_len(settings["original_max_position_embeddings"])
    if beta := settings.get("llama_4_scaling_beta"):
        writer.add_attn_temperature_scale(beta)
        writer.add_rope_scaling_yarn_log_mul(settings["mscale_all_dim"])


@cache
def _names(kind: str, layers: int) -> Any:
    known = {name: arch for arch, name in gguf.MODEL_ARCH_NAMES.items()}
    return gguf.get_tensor_name_map(known[kind], layers)


def name_of(arch: Architecture, name: str) -> str:
    """llama.cpp's name for a tensor of a checkpoint."""
    last = f"model.layers.{arch.layers}."
    if name.startswith("mtp.layers.0."):
        name = name.replace("mtp.layers.0.", last)
    elif name.startswith("mtp."):
        return f"blk.{arch.layers}.nextn.{_PREDICTOR[name.split('.')[1]]}.weight"
    name = name.replace(".dt_bias", ".dt_proj.bias").replace("layer_scalar", "layer_scalar.weight")
    if not (theirs := _names(_kind(arch), arch.layers + 1).get_name(name, (".weight", ".bias"))):
        raise HarnessError(f"llama.cpp has no name for {name}.")
    return str(theirs)


def values_of(arch: Architecture, name: str, values: Floats) -> Floats:
    """A checkpoint's tensor, as llama.cpp wants it."""
    kind, module = _kind(arch), name.split(".")[-2]
    if module in ("q_proj", "k_proj") and kind in ("llama", "smollm3", "granite", "mistral3"):
        # llama.cpp rotates neighbouring values, where transformers pairs a head's two halves.
        halves = values.reshape(-1, 2, arch.heads.size // 2, *values.shape[1:])
        return halves.swapaxes(1, 2).reshape(values.shape)
    if "linear_attn" in name:
        return values if module == "norm" else _by_turns(arch, name, values)
    return values + 1 if "norm" in module and kind in ("gemma3", "qwen35") else values


def _by_turns(arch: Architecture, name: str, values: Floats) -> Floats:
    """There, a delta layer's value heads take its key heads in turn, and not in groups."""
    assert arch.delta
    delta, axis = arch.delta, int("out_proj" in name)
    values = -np.exp(values) if name.endswith("A_log") else values.squeeze()
    size = 1 if len(values) == delta.values else delta.value_size
    start = values.shape[axis] - delta.values * size  # Any queries and keys come first.
    order = np.arange(delta.values * size).reshape(delta.keys, -1, size).swapaxes(0, 1).ravel()
    return values.take([*range(start), *(start + order)], axis)
