"""Tiny random checkpoints, with a byte-level tokenizer and a ChatML template."""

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
    model.save_pretrained(folder)
    write_tokenizer(folder)
    return folder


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
