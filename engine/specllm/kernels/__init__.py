"""C kernels for each instruction set, and their thin binding."""

from specllm.kernels.graph import matmul
from specllm.kernels.library import available, name, set_threads, slow_path
from specllm.kernels.matrix import Matrix, quantise
from specllm.kernels.memory import read_bandwidth
from specllm.kernels.peak import peak_products

__all__ = [
    "Matrix",
    "available",
    "matmul",
    "name",
    "peak_products",
    "quantise",
    "read_bandwidth",
    "set_threads",
    "slow_path",
]
