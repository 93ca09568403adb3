"""The layer that most families have: attention, and then a gated MLP."""

from collections.abc import Mapping
from typing import Any, Literal

from specllm.kernels import Matrix
from specllm.kernels.graph import Graph, rows_buffer
from specllm.kernels.matrix import padded
from specllm.models.architecture import Architecture
from specllm.models.base import Floats


class DenseLayers:
    """Implements `Layers`, and holds the buffers that every layer shares."""

    gate: Literal["silu", "gelu"] = "silu"

    def __init__(
        self, arch: Architecture, matrices: Mapping[str, Matrix], vectors: Mapping[str, Floats]
    ) -> None:
        self.stream = rows_buffer(arch.hidden_size)
        self.arch, self.matrices, self.vectors = arch, matrices, vectors
        self._buffers: dict[tuple[str, int], Floats] = {}

    def open(self, graph: Graph) -> None:
        pass

    def take(self, layer_inputs: Floats) -> None:
        pass

    def record(self, graph: Graph, i: int, last: bool = False) -> None:
        self.add(graph, f"{i}.mix", self.mix(graph, i, last))
        self.add(graph, f"{i}.down", self.project(graph, f"{i}.up"), gate=self.gate)

    def mix(self, graph: Graph, i: int, last: bool) -> Floats:
        """What each token gathers from the others. With `last`, later steps need only outputs."""
        attention, qkv = self.arch.attention(i), self.project(graph, f"{i}.qkv")
        norms = self.vectors.get(f"{i}.query_norm"), self.vectors.get(f"{i}.key_norm")
        graph.store_keys(qkv, attention, (*norms, self.value_norm(attention.heads.size)))
        graph.outputs_only |= last
        attended = self.buffer("mixed", attention.heads.queries * attention.heads.size)
        graph.attend(qkv, attention, attended)
        return attended

    def value_norm(self, size: int) -> Floats | None:
        return None

    def buffer(self, purpose: str, size: int) -> Floats:
        if (purpose, size) not in self._buffers:
            self._buffers[purpose, size] = rows_buffer(size)
        return self._buffers[purpose, size]

    def project(self, graph: Graph, name: str, norm_of: str | None = None) -> Floats:
        """The stream through a matrix, after that matrix's norm or another's."""
        matrix, norm = self.matrices[name], self.vectors.get(f"{norm_of or name}.norm")
        out = self.buffer(name.rpartition(".")[2], padded(matrix.rows))
        graph.linear(self.stream, matrix, out, norm=norm, bias=self.vectors.get(f"{name}.bias"))
        return out

    def add(self, graph: Graph, name: str, source: Floats, **gating: Any) -> None:
        """Add `source`, through a matrix, to the stream."""
        bias, scale = self.vectors.get(f"{name}.bias"), self.arch.residual_scale
        matrix = self.matrices[name]
        graph.linear(source, matrix, self.stream, bias=bias, scale=scale, accumulate=True, **gating)
