"""What a model will take, worked out from its settings alone."""

import math
from contextlib import suppress
from dataclasses import dataclass

from specllm import kernels
from specllm.errors import ModelError
from specllm.kernels.matrix import bytes_per_weight
from specllm.models.architecture import LAYER_EMBEDDING, PREDICTOR, Architecture, Config
from specllm.models.base import Quant
from specllm.models.cache.choice import fixed_bytes
from specllm.models.conversion import bits_of
from specllm.models.families import native_architecture
from specllm.models.weights import BITS


@dataclass(frozen=True)
class Sizes:
    weights: int  # Bytes in memory.
    cache_per_token: int
    prefilled: int  # The weights that each token of a prompt is multiplied by, roughly.
    cache_fixed: int = 0
    left_on_disk: int = 0


def sizes_of(config: Config, parameters: int, quant: Quant, device: str = "cpu") -> Sizes:
    """`parameters` counts only for a model that the kernels do not run."""
    if not kernels.available():
        return _rough(config, parameters, "none")
    with suppress(ModelError):  # Loading names the fault.
        if device == "cpu" and (arch := native_architecture(config)):
            return _native(arch, quant)
    return _rough(config, parameters, quant)


def _native(arch: Architecture, quant: Quant) -> Sizes:
    resident = left = prefilled = 0.0
    for entry in (entry for entry in arch.family.parameters(arch) if not entry.optional):
        count = math.prod(entry.shape)
        size = count * (bytes_per_weight(bits_of(entry, quant)) if entry.is_matrix else 4)
        if entry.name == LAYER_EMBEDDING:
            left += size
            continue
        resident += size
        is_left_out = entry.name.startswith(PREDICTOR) or arch.borrows(entry.layer or 0)
        prefilled += 0 if is_left_out else count
    per_token = arch.cache_bytes_per_token
    return Sizes(int(resident), per_token, int(prefilled), fixed_bytes(arch), int(left))


def _rough(config: Config, parameters: int, quant: Quant) -> Sizes:
    text = config.get("text_config") or config
    hidden_size = text.get("hidden_size") or text.get("n_embd") or 0
    heads = text.get("num_attention_heads") or text.get("n_head") or 1
    layers = text.get("num_hidden_layers") or text.get("n_layer") or 0
    head_size = text.get("head_dim") or hidden_size // heads
    keys = (text.get("num_key_value_heads") or heads) * head_size
    tables = 1 if text.get("tie_word_embeddings", True) else 2
    vocabulary = min(parameters, tables * text.get("vocab_size", 0) * hidden_size)
    size = (parameters - vocabulary) * bytes_per_weight(BITS[quant])
    size += vocabulary * bytes_per_weight(max(BITS[quant], 8))
    return Sizes(int(size), layers * keys * 4, parameters)
