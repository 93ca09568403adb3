"""Takes a transformers cache apart: keys and values, which can be cut, and a rest that cannot."""

import copy
from collections.abc import Iterator, MutableMapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import cache_utils

from specllm.models.base import Arrays

# By layer. These tensors are never written to, so that caches can share them.
KeysValues = dict[int, list[torch.Tensor]]

_ATTENTION = (cache_utils.DynamicLayer, cache_utils.DynamicSlidingWindowLayer)
_WITH_KEYS = (*_ATTENTION, cache_utils.LinearAttentionAndFullAttentionLayer)
_STATELESS = cache_utils.DummyLayer  # It borrows another layer's keys, or needs none.


def keep_whole_windows(state: object) -> None:
    """Have sliding layers keep what leaves their window, so that they can return anywhere."""
    for layer in getattr(state, "layers", ()):
        if type(layer) is cache_utils.DynamicSlidingWindowLayer:
            layer.activate_past_recording()  # type: ignore[no-untyped-call]


def is_all_attention(state: object) -> bool:
    if type(state) is not cache_utils.DynamicCache:
        return False
    return all(type(layer) in (*_ATTENTION, _STATELESS) for layer in state.layers)


def take_keys(state: object) -> KeysValues:
    """Remove the keys and values from `state`."""
    taken = {}
    for i, layer in enumerate(getattr(state, "layers", ())):
        if type(layer) in _WITH_KEYS and layer.keys is not None:
            taken[i] = [layer.keys, layer.values]
            layer.keys = layer.values = None
    return taken


def assemble(rest: Any, keys_values: KeysValues, length: int) -> Any:
    """A cache of `length` tokens that a pass may change."""
    state = copy.deepcopy(rest)
    for i, pair in keys_values.items():
        layer = state.layers[i]
        layer.keys, layer.values = (tensor[..., :length, :] for tensor in pair)
        if hasattr(layer, "cumulative_length"):
            layer.cumulative_length = length
    return state


def tensors(state: object) -> list[torch.Tensor]:
    values = (holder[key] for _, holder, key in _leaves(state, ""))
    return [value for value in values if isinstance(value, torch.Tensor)]


def to_arrays(state: object, name: str) -> dict[str, NDArray[Any]]:
    """Every tensor and counter in `state`, each with an extra first axis."""
    arrays = {}
    for path, holder, key in _leaves(state, name):
        value = torch.as_tensor(holder[key]).cpu()
        arrays[path] = (value.float() if value.dtype == torch.bfloat16 else value).numpy()[None]
    return arrays


def from_arrays(like: Any, name: str, arrays: Arrays) -> Any:
    """The inverse of `to_arrays`, given any state of the same model."""
    state = copy.deepcopy(like)
    for path, holder, key in _leaves(state, name):
        old, stored = holder[key], np.asarray(arrays[path][0])
        if isinstance(old, torch.Tensor):
            holder[key] = torch.tensor(stored, dtype=old.dtype, device=old.device)
        else:
            holder[key] = stored.item()
    return state


def _leaves(node: Any, path: str) -> Iterator[tuple[str, Any, Any]]:
    """Yield a name, a container and a key for each tensor, integer and flag below `node`."""
    holder = node if isinstance(node, list | MutableMapping) else getattr(node, "__dict__", {})
    for key in range(len(holder)) if isinstance(holder, list) else list(holder):
        value = holder[key]
        if isinstance(value, torch.Tensor | int):
            yield f"{path}.{key}", holder, key
        elif key != "config" and not callable(value):
            yield from _leaves(value, f"{path}.{key}")
