"""A model's shape, and what a family must supply for its models to run on the kernels."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from specllm.kernels import Matrix
from specllm.kernels.graph import Graph, Heads
from specllm.models.base import Floats

Config = Mapping[str, Any]


@dataclass(frozen=True)
class Architecture:
    family: "Family" = field(repr=False)
    vocab_size: int
    hidden_size: int
    intermediate_size: int
    heads: Heads
    windows: tuple[int, ...]  # For each layer; 0 sees everything.
    rotates: tuple[bool, ...]  # For each layer, whether it uses RoPE.
    rope: Mapping[str, Any]
    max_context: int
    epsilon: float
    tied: bool  # Whether the output layer is the embedding.
    embedding_scale: float = 1.0
    residual_scale: float = 1.0
    logit_scale: float = 1.0

    @property
    def layers(self) -> int:
        return len(self.windows)

    @property
    def cache_bytes_per_token(self) -> int:
        """Keys and values, in half precision."""
        return self.layers * self.heads.keys * self.heads.size * 4


@dataclass(frozen=True)
class Parameter:
    """One of our arrays, and the checkpoint's tensors that are stacked to make it."""

    name: str  # A layer's start with its number and a dot.
    sources: list[str]
    shape: tuple[int, ...]
    optional: bool = False

    @property
    def layer(self) -> int | None:
        first = self.name.partition(".")[0]
        return int(first) if first.isdigit() else None


class Layers(Protocol):
    """A family's layer recipe, bound to one model's weights."""

    stream: Floats  # [tokens, hidden_size]: the residual stream, which every layer adds to.

    def record(self, graph: Graph, i: int, last: bool = False) -> None:
        """Add the steps of layer `i` to `graph`."""


class Family(Protocol):
    model_types: tuple[str, ...]  # The values of `model_type` in config.json that it serves.

    def architecture(self, config: Config) -> Architecture | None:
        """None for a variant that the kernels cannot run."""

    def parameters(self, arch: Architecture) -> Iterable[Parameter]:
        """The tensor map: `embedding`, the layers in order, `output.norm` and any `output`."""

    def layers(
        self, arch: Architecture, matrices: Mapping[str, Matrix], vectors: Mapping[str, Floats]
    ) -> Layers: ...
