"""Whether this CPU can run our native dependencies. Imports only the standard library."""

import ctypes
import importlib
import os
import platform
import signal
import sys

_DEPENDENCIES = ("numpy", "tokenizers", "safetensors", "llguidance")
# CPUID leaf 1, ECX: SSE3, SSSE3, CMPXCHG16B, SSE4.1, SSE4.2 and POPCNT.
_X86_64_V2 = sum(1 << bit for bit in (0, 9, 13, 19, 20, 23))
_CANNOT_RUN = 3


def refusal() -> str | None:
    """Why SpecLLM cannot run on this CPU, or None. Call it before importing NumPy."""
    if sys.platform != "linux" or platform.machine() != "x86_64" or _has_x86_64_v2():
        return None
    for name in _DEPENDENCIES:
        if _crashes_on_import(name):
            return (
                f"The installed {name} cannot run on this CPU, which lacks SSE4.2 (x86-64-v2). "
                'In a virtual machine, set the CPU type to "host" in place of "kvm64" or "qemu64" '
                "(Proxmox: Hardware > Processors > Type; libvirt: host-passthrough), then shut "
                "the machine down and start it again. That also gives SpecLLM its fast path."
            )
    return None


def _has_x86_64_v2() -> bool:
    """Ask glibc, which unlike /proc/cpuinfo sees an emulated CPU. False if it cannot tell."""
    try:
        leaf = ctypes.CDLL(None)["__x86_get_cpuid_feature_leaf"]
    except AttributeError:
        return False
    leaf.restype = ctypes.POINTER(ctypes.c_uint32)
    return int(leaf(0)[2]) & _X86_64_V2 == _X86_64_V2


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
