"""Builds the kernels. With no compiler the install goes on without them."""

from pathlib import Path

from setuptools import Extension, setup

KERNELS = Path("engine/specllm/kernels")

setup(
    ext_modules=[
        Extension(
            # A plain shared library for ctypes: it uses nothing of Python's C API.
            "specllm.kernels._compiled",
            sources=sorted(map(str, KERNELS.glob("*.c"))),
            depends=sorted(map(str, KERNELS.glob("*.h"))),
            # Contraction would let the compiler round each width's code differently.
            extra_compile_args=["-O3", "-g0", "-std=gnu11", "-ffp-contract=off", "-fno-math-errno"],
            libraries=["m", "pthread"],
            optional=True,
        )
    ]
)
