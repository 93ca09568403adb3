"""Chooses a back end for a checkpoint, and converts its weights on first use."""

import logging
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from specllm import kernels
from specllm.errors import CorruptFileError, LostWeightsError, ModelError
from specllm.models import conversion, repacking, weights
from specllm.models.architecture import Architecture
from specllm.models.base import Model, Progress, Quant
from specllm.models.families import native_architecture
from specllm.models.native import NativeModel
from specllm.models.sources import Source, open_source
from specllm.models.sources.gguf.checkpoint import GgufCheckpoint
from specllm.models.sources.outline import Outline
from specllm.storage import remove, sweep

_LOGGER = logging.getLogger(__name__)


def _native(config: Mapping[str, Any], device: str = "cpu") -> Architecture | None:
    return native_architecture(config) if device == "cpu" and kernels.available() else None


def _path(source: Source, quant: Quant, weights_dir: Path) -> Path:
    return weights_dir / f"{source.identity}-{source.quant or quant}.weights"


def _is_converted(source: Source, arch: Architecture, quant: Quant, weights_dir: Path) -> bool:
    """A file is stale, and does not count, if its family now gives a matrix other bits."""
    path = _path(source, quant, weights_dir)
    if source.quant:  # Such a checkpoint sets its own bits.
        return path.exists()
    stored = weights.stored_bits(path)
    known = (entry for entry in arch.family.parameters(arch) if entry.name in stored)
    return path.exists() and all(stored[e.name] == conversion.bits_of(e, quant) for e in known)


def _convert(
    source: Source,
    arch: Architecture,
    quant: Quant,
    path: Path,
    progress: Progress | None,
) -> None:
    if isinstance(source, Outline):
        remove(path)
        raise LostWeightsError(
            f"The weights in {path} were damaged, stale or missing. The next load remakes them."
        )
    sweep(path.parent)
    if isinstance(source, GgufCheckpoint) and source.quant:
        repacking.repack(source, arch, path, progress)
    else:
        conversion.convert(source, arch, quant, path, progress)


def convert(
    folder: Path, quant: Quant, weights_dir: Path, progress: Progress | None = None
) -> bool:
    """Prepare a model's weights file ahead of its first load. False if it is not a native one."""
    source = open_source(folder)
    arch, path = _native(source.config), _path(source, quant, weights_dir)
    if arch and not _is_converted(source, arch, quant, weights_dir):
        _convert(source, arch, quant, path, progress)
    return arch is not None


def converted_files(folder: Path, weights_dir: Path) -> list[Path]:
    """The checkpoint's weights files, without any that are stale."""
    source = open_source(folder)
    paths = set(weights_dir.glob(f"{source.identity}-*.weights"))
    if arch := _native(source.config):
        stale = (q for q in weights.BITS if not _is_converted(source, arch, q, weights_dir))
        paths -= {_path(source, quant, weights_dir) for quant in stale}
    return sorted(paths)


def can_load(outline: Outline, quant: Quant, weights_dir: Path, device: str) -> bool:
    """Whether the model loads without its checkpoint."""
    arch = _native(outline.config, device)
    return arch is not None and _is_converted(outline, arch, quant, weights_dir)


def load_model(
    folder: Path,
    quant: Quant,
    weights_dir: Path,
    device: str = "cpu",
    progress: Progress | None = None,
) -> Model:
    """`folder` is a checkpoint, or the outline of one that has been converted.

    A checkpoint that is quantised already is loaded as it is, whatever `quant` says.
    """
    source = open_source(folder)
    arch, path = _native(source.config, device), _path(source, quant, weights_dir)
    if arch is None and isinstance(source, GgufCheckpoint):
        cause = "it has a shape that they cannot run" if device == "cpu" else f"not on {device}"
        raise ModelError(f"A GGUF file runs only on the CPU kernels, and {cause}: {folder}.")
    if arch is None:
        # Imported late: torch takes seconds and hundreds of megabytes.
        from specllm.models.torch.backend import load_torch_model

        return load_torch_model(folder, quant, weights_dir, device, progress)
    if _is_converted(source, arch, quant, weights_dir):
        try:
            return NativeModel(arch, weights.read(path))
        except CorruptFileError as error:
            _LOGGER.warning("%s Converting the model again.", error)
    _convert(source, arch, quant, path, progress)
    return NativeModel(arch, weights.read(path))


def set_threads(count: int) -> None:
    """Set the threads of both back ends. Call it between passes."""
    kernels.set_threads(count)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(count)
    else:
        os.environ["OMP_NUM_THREADS"] = str(count)  # Read by torch, if it is imported later.
