"""From a GGUF file's tensors to those of the checkpoint that it was made from."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from specllm.errors import ModelError
from specllm.models.base import Floats
from specllm.models.sources.gguf.blocks import KINDS
from specllm.models.sources.gguf.header import Tensor

ROPE_DIVISORS = "rope_freqs.weight"
# These store queries and keys with RoPE's pairs side by side.
PAIRED = ("llama", "smollm3", "granite", "mistral3")
# Those for images and sound, and a predictor's copies of the vocabulary.
_UNUSED = re.compile(r"(v|a|mm)\.|rope_freqs\.|.*\.nextn\.(embed_tokens|shared_head_head)\.")
_NAME = re.compile(r"(?:blk\.(\d+)\.)?(.+?)(\.weight|\.bias|)")

_MODULES = {
    "token_embd": "model.embed_tokens",
    "output_norm": "model.norm",
    "output": "lm_head",
    "per_layer_token_embd": "model.embed_tokens_per_layer",
    "per_layer_model_proj": "model.per_layer_model_projection",
    "per_layer_proj_norm": "model.per_layer_projection_norm",
    "nextn.eh_proj": "mtp.fc",
    "nextn.enorm": "mtp.pre_fc_norm_embedding",
    "nextn.hnorm": "mtp.pre_fc_norm_hidden",
    "nextn.shared_head_norm": "mtp.norm",
}
_DENSE = {
    "attn_norm": "input_layernorm",
    **{f"attn_{part}": f"self_attn.{part}_proj" for part in "qkv"},
    **{f"attn_{part}_norm": f"self_attn.{part}_norm" for part in "qk"},
    "attn_output": "self_attn.o_proj",
    "ffn_norm": "post_attention_layernorm",
    **{f"ffn_{part}": f"mlp.{part}_proj" for part in ("gate", "up", "down")},
}
_GEMMA3 = _DENSE | {
    "post_attention_norm": "post_attention_layernorm",
    "ffn_norm": "pre_feedforward_layernorm",
    "post_ffw_norm": "post_feedforward_layernorm",
}
_LAYER_MODULES = {
    "gemma3": _GEMMA3,
    "gemma4": _GEMMA3
    | {
        "inp_gate": "per_layer_input_gate",
        "proj": "per_layer_projection",
        "post_norm": "post_per_layer_input_norm",
        "layer_output_scale": "layer_scalar",
    },
    "qwen35": _DENSE
    | {
        "post_attention_norm": "post_attention_layernorm",
        "attn_qkv": "linear_attn.in_proj_qkv",
        "attn_gate": "linear_attn.in_proj_z",
        "ssm_beta": "linear_attn.in_proj_b",
        "ssm_alpha": "linear_attn.in_proj_a",
        "ssm_conv1d": "linear_attn.conv1d",
        "ssm_a": "linear_attn.A_log",
        "ssm_dt": "linear_attn.dt_bias",
        "ssm_norm": "linear_attn.norm",
        "ssm_out": "linear_attn.out_proj",
    },
}
_BARE = ("layer_output_scale", "ssm_dt")  # No `.weight` or `.bias` follows their other name.


def renamed(
    architecture: str, tensors: Collection[Tensor], config: Mapping[str, Any]
) -> dict[str, Tensor]:
    """A ModelError's message goes on from the file's name."""
    modules, found = _LAYER_MODULES.get(architecture, _DENSE), {}
    predictors = {each.name.partition(".nextn.")[0] for each in tensors if ".nextn." in each.name}
    used = (tensor for tensor in tensors if not _UNUSED.match(tensor.name))
    for tensor in (part for whole in used for part in _parts(whole, config)):
        if tensor.kind not in KINDS:
            known = ", ".join(KINDS)
            raise ModelError(f"has tensors of type {tensor.kind}, and those read are {known}")
        layer, module, end = match.groups() if (match := _NAME.fullmatch(tensor.name)) else [""] * 3
        if module in _MODULES and end == ".weight":
            found[_MODULES[module] + end] = tensor
        elif layer and module in modules:
            beyond = int(layer) - config["num_hidden_layers"]
            if beyond >= 0 and f"blk.{layer}" not in predictors:
                raise ModelError("has more layers than its block_count says")
            start = f"mtp.layers.{beyond}" if beyond >= 0 else f"model.layers.{layer}"
            found[f"{start}.{modules[module]}{'' if module in _BARE else end}"] = tensor
        else:
            raise ModelError(f"has the tensor {tensor.name!r:.60}, which the kernels cannot run")
    return found


def _parts(tensor: Tensor, config: Mapping[str, Any]) -> Iterator[Tensor]:
    """Undo what llama.cpp's converter does to the shapes of Qwen3.5's tensors."""
    before, _, rest = tensor.name.rpartition(".weight")[0].rpartition(".")
    rows, *others = tensor.shape
    if rest == "ssm_conv1d":
        yield replace(tensor, shape=(rows, 1, *others))
    elif rest in ("attn_qkv_gate", "ssm_beta_alpha"):
        heads, is_rates = config["linear_num_value_heads"], rest == "ssm_beta_alpha"
        last = heads if is_rates else heads * config["linear_value_head_dim"]
        names, start = (
            ("ssm_beta", "ssm_alpha") if is_rates else ("attn_qkv", "attn_gate"),
            tensor.start,
        )
        for name, count in zip(names, (rows - last, last), strict=True):
            size = tensor.nbytes // rows * count
            yield Tensor(f"{before}.{name}.weight", tensor.kind, (count, *others), start, size)
            start += size
    else:
        yield tensor


def original_values(architecture: str, name: str, values: Floats) -> Floats:
    """Undo the arithmetic that llama.cpp's converter does in advance."""
    if name.endswith(".A_log"):
        with np.errstate(all="ignore"):  # Callers refuse what is not finite.
            return np.log(-values)
    is_norm = "norm" in name and not name.endswith("linear_attn.norm.weight")
    return values - 1 if is_norm and architecture in ("gemma3", "qwen35") else values
