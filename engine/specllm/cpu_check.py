"""Whether this CPU can run our native dependencies. Imports only the standard library."""

import ctypes
import importlib
import os
import platform
import signal
import sys

_DEPENDENCIES = ("numpy", "tokenizers", "safetensors", "llguidance")
_FMA_AND_AVX = 1 << 12 | 1 << 28  # In ECX of CPUID leaf 1.
_FORCED_BLAS = "OPENBLAS_CORETYPE"
_CANNOT_RUN = 3


def refusal() -> str | None:
    """Why SpecLLM cannot run on this CPU, or None. Call it before importing NumPy."""
    if sys.platform != "linux" or platform.machine() != "x86_64" or _is_recent():
        return None
    # A setting brought over from another machine can force instructions that this one lacks.
    if _FORCED_BLAS in os.environ and _crashes_on_import("numpy"):
        forced = os.environ.pop(_FORCED_BLAS)
        print(f"Ignoring {_FORCED_BLAS}={forced}, which this CPU cannot run.", file=sys.stderr)
    for name in _DEPENDENCIES:
        if _crashes_on_import(name):
            return (
                f"The installed {name} needs instructions that this CPU does not offer. "
                'In a virtual machine, set the CPU type to "host" in place of "kvm64" or "qemu64" '
                "(Proxmox: Hardware > Processors > Type; libvirt: host-passthrough), then shut "
                "the machine down and start it again. That also gives SpecLLM its fast path."
            )
    return None


def _is_recent() -> bool:
    """Ask glibc, which unlike /proc/cpuinfo sees an emulated CPU. False if it cannot tell."""
    try:
        leaf = ctypes.CDLL(None)["__x86_get_cpuid_feature_leaf"]
    except AttributeError:
        return False
    leaf.restype = ctypes.POINTER(ctypes.c_uint32)
    return int(leaf(0)[2]) & _FMA_AND_AVX == _FMA_AND_AVX


def _crashes_on_import(name: str) -> bool:
    """Import in a forked child, since an illegal instruction cannot be caught."""
    child = os.fork()
    if child == 0:
        code = 0
        try:
            import resource

            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            importlib.import_module(name)
        except RuntimeError:  # NumPy's own check, when it gets that far.
            code = _CANNOT_RUN
        finally:
            os._exit(code)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) in (-signal.SIGILL, _CANNOT_RUN)
