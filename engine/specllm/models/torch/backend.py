"""Runs any causal model that transformers loads, on the CPU or a GPU."""

import inspect
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from specllm import kernels
from specllm.errors import ModelError
from specllm.models.base import Arrays, Cache, Floats, Mask, Model, Output, Progress, Quant
from specllm.models.sources.prequantised import quantisation_of, refusal
from specllm.models.sources.safetensors import Checkpoint
from specllm.models.torch import state as torch_state
from specllm.models.torch.cache import TorchCache
from specllm.models.torch.weights import FORMAT_VERSION, quantise_model, weight_bytes

_LOGGER = logging.getLogger(__name__)

_STATE_ARGUMENTS = ("cache", "past_key_values", "cache_params", "state")
_UNSTATED_CONTEXT = 32768  # Recurrent models have no limit of their own.


class TorchModel(Model):
    backend = "torch"

    def __init__(self, network: Any, device: torch.device, identity: str) -> None:
        self._network, self._device = network, device
        self._arguments = set(inspect.signature(network.forward).parameters)
        self._state_argument = next((a for a in _STATE_ARGUMENTS if a in self._arguments), None)
        ours, others = weight_bytes(network)
        # Between torch's small operations its idle threads would spin on the cores our pool needs.
        self._one_thread = ours > others
        self.identity, self.nbytes = identity, ours + others
        config = network.config.get_text_config(decoder=True)
        self.max_context = getattr(config, "max_position_embeddings", None) or _UNSTATED_CONTEXT

        self._recurrent = not torch_state.is_all_attention(self._empty_state())
        self._sample = TorchCache(self._recurrent)
        self.vocab_size = self._pass(self._sample, [0], 1).shape[-1]
        keys = torch_state.tensors(self._sample.keys_values)
        self.cache_bytes_per_token = sum(tensor.nbytes for tensor in keys)
        if self._recurrent and self._hides_state():
            self._state_argument, self._sample = None, self.new_cache()
            self._pass(self._sample, [0], 1)
        if self._state_argument is None:
            _LOGGER.warning("This architecture has no usable cache, so every token is slow.")
        self._token_by_token = self._recurrent and self._forgets_in_blocks()

    def new_cache(self) -> TorchCache:
        return TorchCache(self._recurrent)

    def restore(self, tokens: Sequence[int], arrays: Arrays) -> TorchCache:
        return self._sample.restored(list(tokens), arrays)

    def forward(
        self, cache: Cache, tokens: Sequence[int], outputs: int = 1, only: Mask | None = None
    ) -> Output:
        assert isinstance(cache, TorchCache)
        logits, left = [np.empty((0, self.vocab_size), np.float32)], list(tokens)
        for size in cache.pass_sizes(len(left), drafts=max(0, outputs - 1)):
            for step in [1] * size if self._token_by_token and cache.tokens else [size]:
                part, left = left[:step], left[step:]
                logits.append(self._pass(cache, part, min(step, max(0, outputs - len(left)))))
        return Output(np.concatenate(logits))

    def _pass(self, cache: TorchCache, tokens: list[int], outputs: int) -> Floats:
        with torch.no_grad(), _threads(1 if self._one_thread else torch.get_num_threads()):
            state = cache.state() if cache.tokens else self._empty_state()
            # A model that keeps no state has to prefill everything again.
            start = 0 if state is None else len(cache.tokens)
            ids = torch.tensor([cache.tokens[start:] + tokens], device=self._device)
            optional = {
                "position_ids": torch.arange(ids.shape[1], device=self._device)[None] + start,
                "logits_to_keep": max(1, outputs),
                "use_cache": self._state_argument is not None,
                self._state_argument: state,
            }
            result = self._network(ids, **{k: optional[k] for k in self._arguments & {*optional}})
            cache.append(tokens, result.get(self._state_argument, state))
            logits: torch.Tensor = result.logits[0, result.logits.shape[1] - outputs :]
            return logits.float().cpu().numpy()

    def _empty_state(self) -> Any:
        """None where the model makes a state of its own kind."""
        if not self._state_argument or not self._network._supports_default_dynamic_cache():
            return None
        state = transformers.DynamicCache(config=self._network.config)
        torch_state.keep_whole_windows(state)
        return state

    def _probe(self, cache: TorchCache) -> Floats:
        return self._pass(cache.fork(), [3, 4], 1)

    def _forgets_in_blocks(self) -> bool:
        """Some recurrent layers, Mamba's for one, start afresh if given several tokens at once."""
        arrays = self._sample.arrays()
        changed = {name: array + 1 for name, array in arrays.items() if ".recurrent_states" in name}
        other = self.restore(self._sample.tokens, {**arrays, **changed})
        return bool(changed) and np.array_equal(self._probe(self._sample), self._probe(other))

    def _hides_state(self) -> bool:
        """Some layers keep their state in themselves, where conversations would mix it up."""
        return not np.allclose(self._probe(self._sample), self._probe(self._sample), atol=1e-3)


@contextmanager
def _threads(count: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def load_torch_model(
    folder: Path,
    quant: Quant,
    weights_dir: Path,
    device: str = "cpu",
    progress: Progress | None = None,
) -> TorchModel:
    """`quant` needs our kernels, so on a GPU or without them the weights stay as stored."""
    checkpoint, where = Checkpoint(folder), _device(device)
    network = _network(checkpoint)
    precision = "stored"
    if where.type == "cpu" and kernels.available():
        precision = f"{quant}-{FORMAT_VERSION}"
        path = weights_dir / f"{checkpoint.identity}-torch-{quant}.weights"
        with _threads(1):
            quantise_model(network, quant, path, progress)
    identity = f"{checkpoint.identity}-torch-{where.type}-{precision}-{transformers.__version__}"
    try:
        return TorchModel(network if where.type == "cpu" else network.to(where), where, identity)
    except Exception as error:  # Each architecture is other people's code.
        raise ModelError(f"The model in {folder} does not run on {device}: {error}") from error


def _device(name: str) -> torch.device:
    try:
        device = torch.device(name)
    except RuntimeError:
        device = None
    if device is None or device.type not in ("cpu", "cuda"):
        raise ModelError(f"The device {name!r} is unknown. Use cpu, cuda or cuda:N.")
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        cause = "torch finds no such GPU" if torch.version.cuda else "this torch is built for CPUs"
        raise ModelError(f"Cannot use {name}: {cause}. Use --device cpu, or a CUDA install.")
    return device


def _network(checkpoint: Checkpoint) -> Any:
    if method := quantisation_of(checkpoint.config):  # Its loader may fetch and run kernels.
        raise refusal(checkpoint.path, method)
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        loaded: Any = transformers.AutoModelForCausalLM.from_pretrained(
            checkpoint.path,
            dtype="auto",
            attn_implementation=None,  # The configuration could name code on the hub.
            experts_implementation=None,
            use_safetensors=True,
            trust_remote_code=False,
            local_files_only=True,
            output_loading_info=True,
        )
    except Exception as error:  # The library raises many kinds.
        cause = str(error).partition("\n")[0]
        if "auto_map" in checkpoint.config and "custom code" in str(error):
            cause = "it needs the checkpoint's own code, which is never run"
        raise ModelError(f"Cannot load {checkpoint.path}: {cause}") from error
    network, report = loaded
    if report["missing_keys"]:
        raise ModelError(f"{checkpoint.path} lacks the tensor {min(report['missing_keys'])}.")
    return network.eval().requires_grad_(False)
