"""Puts a transformers model's linear layers and embeddings on our quantised kernels."""

import ctypes
import logging
import mmap
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional
from torch.utils._pytree import tree_map_only

from specllm.arrayfile import read_arrays, write_arrays
from specllm.errors import CorruptFileError, ModelError
from specllm.kernels import Matrix, matmul, quantise
from specllm.kernels.matrix import BLOCK, TILE
from specllm.models.base import Progress, Quant
from specllm.models.weights import BITS

_LOGGER = logging.getLogger(__name__)

FORMAT_VERSION = 1
_ROWS_AT_ONCE = 64 * TILE
_MADV_PAGEOUT = 21
_DESCRIPTIVE = {"dtype", "device", "shape", "ndim", "is_cuda", "is_meta", "requires_grad"}
_DESCRIPTIVE |= {"size", "dim", "numel", "is_floating_point"}


class QuantisedWeight(torch.Tensor):
    """Stands in for a weight, so that the layer around it need not be known or replaced.

    Products and look-ups go to the kernels. Any other use gets the weight as floats.
    """

    matrix: Matrix

    @classmethod
    def of(cls, matrix: Matrix) -> "QuantisedWeight":
        weight = torch.zeros(()).expand(matrix.rows, matrix.cols).as_subclass(cls)
        weight.matrix = matrix
        return weight

    @classmethod
    def __torch_function__(
        cls, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        kwargs = kwargs or {}
        if func is functional.linear and isinstance(args[1], cls):
            return args[1].product(args[0], args[2] if len(args) > 2 else kwargs.get("bias"))
        if func is functional.embedding:
            return args[1].look_up(args[0])
        described = getattr(func, "__self__", func) if func.__name__ == "__get__" else func
        if getattr(described, "__name__", "") in _DESCRIPTIVE:
            return torch.Tensor.__torch_function__(func, (torch.Tensor,), args, kwargs)  # type: ignore[no-untyped-call]
        args, kwargs = tree_map_only(cls, cls.floats, (args, kwargs))
        return func(*args, **kwargs)

    def product(self, x: torch.Tensor, bias: torch.Tensor | None) -> torch.Tensor:
        rows = x.reshape(-1, self.matrix.cols).float().numpy()
        result = torch.from_numpy(np.ascontiguousarray(matmul(self.matrix, rows)))
        result = result.view(*x.shape[:-1], self.matrix.rows)
        return result if bias is None else result + bias

    def look_up(self, indices: torch.Tensor) -> torch.Tensor:
        rows = self.matrix.take(indices.reshape(-1).numpy())
        return torch.from_numpy(rows).reshape(*indices.shape, self.matrix.cols)

    def floats(self) -> torch.Tensor:
        return self.look_up(torch.arange(self.matrix.rows))


def quantise_model(model: nn.Module, quant: Quant, path: Path, progress: Progress | None) -> None:
    """Swap in the weights stored at `path`, converting them first if need be.

    The model's own weights are still mapped from the checkpoint, so they take no memory unless
    read. What the kernels cannot take, such as norms, becomes float32.
    """
    layers = [
        (name, layer)
        for name, layer in model.named_modules()
        if isinstance(layer, nn.Linear | nn.Embedding) and layer.weight.shape[-1] % BLOCK == 0
    ]
    sources: dict[int, tuple[str, torch.Tensor, int]] = {}  # By identity, as some are tied.
    for name, layer in layers:
        # Errors in the vocabulary's rows reach the logits directly, so they keep at least 8 bits.
        is_table = isinstance(layer, nn.Embedding) or name.endswith(("lm_head", "embed_out"))
        is_wide = is_table or name.endswith("linear_attn.out_proj")  # As on the native back end.
        bits = max(BITS[quant], 8) if is_wide else BITS[quant]
        sources.setdefault(id(layer.weight), (name, layer.weight, bits))
    shapes = {name: [*weight.shape, bits] for name, weight, bits in sources.values()}

    arrays = _stored(path, shapes)
    if arrays is None:
        pieces = _pieces(list(sources.values()), progress)
        write_arrays(path, FORMAT_VERSION, {"matrices": shapes}, pieces)
        arrays = read_arrays(path, FORMAT_VERSION)[1]
    weights = {name: QuantisedWeight.of(Matrix(arrays[name], *shapes[name])) for name in shapes}

    for module in model.modules():
        for key, old in module._parameters.items():
            if id(old) in sources:
                module._parameters[key] = weights[sources[id(old)][0]]  # type: ignore[assignment]
        for tensor in (*module._parameters.values(), *module._buffers.values()):
            if tensor is not None and not isinstance(tensor, QuantisedWeight):
                kind = torch.float32 if tensor.is_floating_point() else tensor.dtype
                tensor.data = tensor.data.to(kind, copy=True)  # A copy frees the mapped file.


def weight_bytes(model: nn.Module) -> tuple[int, int]:
    """The bytes of weights on our kernels, and of the others."""
    ours = others = 0
    for weight in {id(w): w for m in model.modules() for w in m._parameters.values()}.values():
        if isinstance(weight, QuantisedWeight):
            ours += weight.matrix.data.nbytes
        elif weight is not None:
            others += weight.nbytes
    return ours, others


def _stored(path: Path, shapes: dict[str, list[int]]) -> dict[str, NDArray[Any]] | None:
    if not path.exists():
        return None
    try:
        meta, arrays = read_arrays(path, FORMAT_VERSION)
    except CorruptFileError as error:
        _LOGGER.warning("%s Converting the model again.", error)
        return None
    # Another release of transformers may name or split the layers differently.
    return arrays if meta.get("matrices") == shapes else None


def _pieces(
    sources: list[tuple[str, torch.Tensor, int]], progress: Progress | None
) -> Iterator[tuple[str, NDArray[Any]]]:
    done, total = 0, sum(weight.numel() for _, weight, _ in sources)
    for name, weight, bits in sources:
        for part in torch.split(weight.detach(), _ROWS_AT_ONCE):
            rows = part.float().numpy()
            if not np.isfinite(rows).all():
                raise ModelError(f"The checkpoint is damaged: {name} is not finite.")
            yield name, quantise(rows, bits).data
            _page_out(part)
            done += rows.size
            if progress:
                progress(done, total)


def _page_out(tensor: torch.Tensor) -> None:
    """Let Linux drop the mapped pages that have been read. This is advice, and loses nothing."""
    start = tensor.data_ptr() - tensor.data_ptr() % mmap.PAGESIZE
    ctypes.CDLL(None).madvise(ctypes.c_void_p(start), ctypes.c_size_t(tensor.nbytes), _MADV_PAGEOUT)
