"""Tiny random checkpoints, with a byte-level tokenizer and a ChatML template."""

import copy
import json
import shutil
from pathlib import Path

from tokenizers import Tokenizer, decoders, models, pre_tokenizers

SPECIAL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
SHAPE = {
    "vocab_size": 256 + len(SPECIAL),
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 16,
    "max_position_embeddings": 8192,
    "initializer_range": 0.15,
    "bos_token_id": 1,
    "eos_token_id": 2,
    "pad_token_id": 0,
}
WINDOWS = {"sliding_window": 20, "layer_types": ["sliding_attention", "full_attention"] * 2}
# The families with layers of their own, each with all that sets it apart.
FAMILIES = {
    "qwen3.5": (
        "qwen3_5_text",
        {
            "num_hidden_layers": 4,
            "layer_types": ["linear_attention", "full_attention"] * 2,
            "head_dim": 32,
            "linear_num_key_heads": 8,
            "linear_num_value_heads": 16,
            "linear_key_head_dim": 64,
            "linear_value_head_dim": 64,
        },
    ),
    "gemma 3": (
        "gemma3_text",
        {
            **WINDOWS,
            "num_hidden_layers": 4,
            "query_pre_attn_scalar": 16,
            "rope_scaling": {"rope_type": "linear", "factor": 8.0},
        },
    ),
    "gemma 4": (
        "gemma4_text",
        {
            "num_hidden_layers": 6,
            "sliding_window": 20,
            "layer_types": ["sliding_attention", "full_attention"] * 3,
            "num_key_value_heads": 1,
            "global_head_dim": 32,
            "num_kv_shared_layers": 2,
            "use_double_wide_mlp": True,
            "hidden_size_per_layer_input": 32,
            "vocab_size_per_layer_input": SHAPE["vocab_size"],
            "final_logit_softcapping": 3.0,
        },
    ),
    "ministral 3": (
        "ministral3",
        {
            "rope_parameters": {
                "rope_type": "yarn",
                "rope_theta": 500.0,
                "factor": 256.0,
                "original_max_position_embeddings": 32,
                "mscale": 1.0,
                "mscale_all_dim": 1.0,
                "llama_4_scaling_beta": 0.3,
            }
        },
    ),
}


def write_tokenizer(folder):
    symbols = SPECIAL + sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({symbol: i for i, symbol in enumerate(symbols)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(SPECIAL)
    tokenizer.save(str(folder / "tokenizer.json"))
    settings = {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "eos_token": "<|im_end|>",
        "chat_template": TEMPLATE,
    }
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))


def make_checkpoint(folder, arch="llama", seed=0, **config):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM

    folder = Path(folder)
    torch.manual_seed(seed)
    model = AutoModelForCausalLM.from_config(AutoConfig.for_model(arch, **SHAPE | config))
    with torch.no_grad():
        # Norms start at one and biases at zero, which would hide a model that ignores them.
        for name, weights in model.named_parameters():
            if weights.ndim == 1 and ("norm" in name or name.endswith(".bias")):
                weights += 0.2 * torch.randn_like(weights)
            if arch == "gemma4_text" and "k_norm" in name:  # It has no other scale of attention.
                weights *= len(weights) ** -0.5
            if name.endswith("A_log"):  # Or most heads would forget all at every token.
                weights -= 5
        for name, scale in model.named_buffers():
            if name.endswith("layer_scalar"):
                scale -= 0.4 * torch.rand(1)
    model.save_pretrained(folder)
    write_tokenizer(folder)
    return folder


def make_family(folder, name, **config):
    arch, settings = FAMILIES[name]
    folder = make_checkpoint(folder, arch, **copy.deepcopy(settings) | config)
    # Weights that half precision holds exactly, so that their rounding hides no fault.
    return rewrite(folder, lambda tensors: {k: v.half().float() for k, v in tensors.items()})


def rewrite(folder, tensors=dict, config=dict):
    """Pass a checkpoint's tensors and its config.json through these functions."""
    from safetensors.torch import load_file, save_file

    weights, settings = folder / "model.safetensors", folder / "config.json"
    changed = {name: each.clone() for name, each in tensors(load_file(weights)).items()}
    save_file(changed, weights, {"format": "pt"})
    settings.write_text(json.dumps(config(json.loads(settings.read_text()))))
    return folder


def add_predictor(folder):
    """Give a Qwen3.5 checkpoint a random predictor, named as the published ones are."""
    import torch

    def added(tensors):
        torch.manual_seed(5)
        start, size = "model.layers.1.", SHAPE["hidden_size"]
        like = {
            f"layers.0.{k.removeprefix(start)}": v.shape for k, v in tensors.items() if start in k
        }
        norms = ("norm", "pre_fc_norm_embedding", "pre_fc_norm_hidden")
        like |= {"fc.weight": (size, 2 * size)} | {f"{name}.weight": (size,) for name in norms}
        return tensors | {f"mtp.{name}": 0.15 * torch.randn(shape) for name, shape in like.items()}

    return rewrite(folder, added, lambda config: config | {"mtp_num_hidden_layers": 1})


def with_another_tokenizer(source, folder):
    """The same model, with the IDs of all but its special tokens in reverse order."""
    from safetensors.numpy import load_file, save_file

    shutil.copytree(source, folder)
    order = [*range(len(SPECIAL)), *range(SHAPE["vocab_size"] - 1, len(SPECIAL) - 1, -1)]
    tensors = load_file(folder / "model.safetensors")
    for name in tensors.keys() & {"model.embed_tokens.weight", "lm_head.weight"}:
        tensors[name] = tensors[name][order]
    save_file(tensors, folder / "model.safetensors")
    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    vocabulary = tokenizer["model"]["vocab"]
    tokenizer["model"]["vocab"] = {symbol: order[token] for symbol, token in vocabulary.items()}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder
