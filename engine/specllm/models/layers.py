"""One layer of the dense Llama family, as steps of a plan."""

from collections.abc import Mapping

from specllm.kernels import Matrix
from specllm.kernels.plan import Plan, rows_buffer
from specllm.models.architecture import Architecture
from specllm.models.base import Floats


class Layers:
    """Holds the buffers that every layer shares. Each layer adds its result to `stream`."""

    def __init__(
        self, arch: Architecture, matrices: Mapping[str, Matrix], vectors: Mapping[str, Floats]
    ) -> None:
        heads = arch.heads
        self.stream = rows_buffer(arch.width)
        self._arch, self._matrices, self._vectors = arch, matrices, vectors
        self._qkv = rows_buffer((heads.queries + 2 * heads.keys) * heads.size)
        self._attended = rows_buffer(heads.queries * heads.size)
        self._gate_and_up = rows_buffer(2 * arch.mlp_width)

    def record(self, plan: Plan, i: int, last: bool = False) -> None:
        arch, matrices, vector = self._arch, self._matrices, self._vectors.get
        stream, qkv = self.stream, self._qkv

        def read(name: str, out: Floats) -> None:
            norm, bias = vector(f"{name}.norm"), vector(f"{name}.bias")
            plan.linear(stream, matrices[name], out, norm=norm, bias=bias)

        def add(name: str, source: Floats, gated: bool = False) -> None:
            bias, scale = vector(f"{name}.bias"), arch.residual_scale
            plan.linear(
                source, matrices[name], stream, gated=gated, bias=bias, scale=scale, accumulate=True
            )

        read(f"{i}.qkv", qkv)
        norms = vector(f"{i}.query_norm"), vector(f"{i}.key_norm")
        plan.store_keys(qkv, i, arch.heads, arch.rotates[i], norms)
        plan.outputs_only = last  # Later tokens need nothing past this point.
        plan.attend(qkv, i, arch.heads, arch.windows[i], self._attended)
        add(f"{i}.mix", self._attended)
        read(f"{i}.up", self._gate_and_up)
        add(f"{i}.down", self._gate_and_up, gated=True)
