"""Loads the compiled kernels, and picks the best that this CPU runs correctly."""

import ctypes
import functools
import importlib.util
import logging
import os
from ctypes import c_char_p, c_int, c_int64, c_size_t, c_uint32, c_void_p
from typing import Any

from specllm.errors import ModelError

_LOGGER = logging.getLogger(__name__)
_SELF_CHECKS = 3
_SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "kernel": (c_void_p, [c_int]),
    "kernel_name": (c_char_p, [c_void_p]),
    "check": (c_int, [c_void_p, c_uint32]),
    "set_threads": (None, [c_int]),
    "run": (None, [c_void_p, c_void_p, c_int, c_void_p]),
    "run_alone": (None, [c_void_p, c_void_p, c_int, c_void_p]),
    "quantise": (None, [c_void_p, c_void_p, c_void_p, c_int, c_int, c_int, c_void_p]),
    "peak": (c_int64, [c_void_p, c_int]),
    "read": (None, [c_void_p, c_size_t]),
}


@functools.cache
def _open() -> ctypes.CDLL | None:
    spec = importlib.util.find_spec("specllm.kernels._compiled")
    if spec is None or spec.origin is None:
        return None
    compiled = ctypes.CDLL(spec.origin)  # Its calls release the GIL.
    for name, (result, arguments) in _SIGNATURES.items():
        function = getattr(compiled, f"specllm_{name}")
        function.restype, function.argtypes = result, arguments
    return compiled


def available() -> bool:
    """Whether the install had a compiler to build the kernels with."""
    return _open() is not None


def library() -> ctypes.CDLL:
    if (compiled := _open()) is None:
        raise ModelError("The native kernels were not built. Install a C compiler and reinstall.")
    return compiled


def runnable() -> dict[str, int]:
    """The kernels whose instructions this CPU has, best first."""
    found: dict[str, int] = {}
    while handle := library().specllm_kernel(len(found)):
        found[library().specllm_kernel_name(handle).decode()] = handle
    return found


@functools.cache
def chosen() -> tuple[str, int]:
    """The name and handle of the kernel in use. SPECLLM_KERNEL overrides the choice."""
    candidates = runnable()
    if wanted := os.environ.get("SPECLLM_KERNEL"):
        if wanted not in candidates:
            raise ModelError(
                f"SPECLLM_KERNEL is {wanted!r}; this CPU runs {', '.join(candidates)}."
            )
        candidates = {wanted: candidates[wanted]}
    for name, handle in candidates.items():
        if all(library().specllm_check(handle, seed) for seed in range(_SELF_CHECKS)):
            return name, handle
        _LOGGER.warning("The %s kernel failed its self-check and is not used", name)
    return "portable", runnable()["portable"]


def name() -> str:
    return chosen()[0] if available() else "none"


def slow_path() -> str | None:
    """Why the engine is slower than it could be here, and what to do about it."""
    if not available():
        return (
            "The native kernels were not built, so models run on torch, which is slower. "
            "Install a C compiler and reinstall SpecLLM."
        )
    if name() in ("ssse3", "portable"):
        return (
            f"The {name()} kernel is a slower fallback, for CPUs that show no AVX2. "
            'In a virtual machine, set the CPU type to "host" to get the fast path.'
        )
    return None


def set_threads(count: int) -> None:
    if available():
        library().specllm_set_threads(count)
