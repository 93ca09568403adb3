"""How long a pass would take at this machine's peak rates of reading and of multiply-adds."""

from collections.abc import Callable, Mapping

from specllm.kernels import peak_products, read_bandwidth
from specllm.kernels.graph import MAX_WIDTH
from specllm.models.base import Model
from specllm.models.native import NativeModel


def limit_sides(model: Model, width: int, outputs: int) -> dict[str, Callable[[], float]]:
    """Milliseconds, measured afresh at each call so that they can alternate with the real pass.

    Only the matrices count: attention and all else are part of what keeps us from the limit.
    """
    assert isinstance(model, NativeModel)
    layers = [m for name, m in model.weights.matrices.items() if name[0].isdigit()]
    products = width * sum(m.rows * m.cols for m in layers)
    products += outputs * model.output.rows * model.output.cols
    nbytes = -(-width // MAX_WIDTH) * sum(m.nbytes for m in layers) + model.output.nbytes
    return {
        "bandwidth": lambda: 1000 * nbytes / read_bandwidth(1 << 29),
        "arithmetic": lambda: 1000 * products / peak_products(),
    }


def shares(times: Mapping[str, float]) -> dict[str, float]:
    return {
        "share_of_bandwidth": times["bandwidth"] / times["ours"],
        "share_of_peak": times["arithmetic"] / times["ours"],
    }
