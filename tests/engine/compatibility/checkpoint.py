"""A tiny checkpoint whose values are the same under any release of any library."""

import json

import numpy as np
from safetensors.numpy import save_file

from tests.engine.tiny import SHAPE, write_tokenizer

MODEL = "test/steady"
HOME = {"role": "system", "content": "You look after a house by the sea."}
SETTINGS = {"mode": "speculative", "memory_reserve": 300, "give_way_to": ["Plex"]}
SETTINGS |= {"train_on_requests": True}
QUESTION = {"temperature": 0, "max_tokens": 40, "frequency_penalty": 2, "logit_bias": {"2": -100}}


def write_checkpoint(folder):
    folder.mkdir()
    shapes = {"embed_tokens": (259, 64), "norm": (64,)}
    layer = {"input_layernorm": (64,), "post_attention_layernorm": (64,)}
    layer |= {f"self_attn.{p}_proj": (32 if p in "kv" else 64, 64) for p in "qkvo"}
    layer |= {"mlp.gate_proj": (96, 64), "mlp.up_proj": (96, 64), "mlp.down_proj": (64, 96)}
    shapes |= {f"layers.0.{name}": shape for name, shape in layer.items()}
    random = np.random.RandomState(0)  # NumPy promises never to change this generator.
    tensors = {
        f"model.{name}.weight": (random.randint(-64, 64, shape) / 256).astype(np.float32)
        + (len(shape) == 1)
        for name, shape in shapes.items()
    }
    save_file(tensors, folder / "model.safetensors")
    config = SHAPE | {"model_type": "llama", "num_hidden_layers": 1, "tie_word_embeddings": True}
    (folder / "config.json").write_text(json.dumps(config))
    write_tokenizer(folder)
    return folder
