"""A model's shape, and what a family must supply for its models to run on the kernels."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from specllm.errors import ModelError
from specllm.kernels import Matrix
from specllm.kernels.graph import PAGE, Graph
from specllm.kernels.shapes import Attention, DeltaHeads, Heads
from specllm.models.base import Floats
from specllm.models.rope import Rope

Config = Mapping[str, Any]
LAYER_EMBEDDING = "layer_embedding"  # A matrix that stays on disk, since a token needs only a row.
MOST_LAYERS = 1024  # More can only be damage, and describing them all could fill the memory.
PREDICTOR = "predictor."  # Starts the name of each of its arrays.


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
    tied: bool | None  # Whether the output layer is the embedding. None leaves it to the tensors.
    embedding_scale: float = 1.0
    residual_scale: float = 1.0
    logit_scale: float = 1.0
    logit_cap: float = 0.0
    # With these, layers that have a window differ from the others, and their old pages are freed.
    window_heads: Heads | None = None
    window_rope: Mapping[str, Any] | None = None
    borrowers: int = 0  # So many of the last layers use the keys and values of an earlier one.
    borrowers_intermediate_size: int = 0
    layer_input_size: int = 0  # Each layer has an embedding of its own, of this size.
    delta: DeltaHeads | None = None
    recurrent: tuple[int, ...] = ()  # The layers that have `delta` in place of attention.
    predictor: bool = False  # It has a layer that predicts the token after next.

    @property
    def layers(self) -> int:
        return len(self.windows)

    @property
    def ropes(self) -> list[Rope]:
        """That of the layers with no window, and then any other."""
        pairs = ((self.heads, self.rope), (self.window_heads, self.window_rope))
        return [Rope(heads.size, settings) for heads, settings in pairs if heads and settings]

    @property
    def cache_bytes_per_token(self) -> int:
        """What is kept for good, in half precision. A predictor needs the hidden states too."""
        return 2 * (self.cached_numbers(False) + self.predictor * self.hidden_size)

    def of_predictor(self) -> "Architecture":
        """A single layer with full attention."""
        return replace(self, windows=(0,), rotates=(True,), recurrent=(), predictor=False)

    def forgets(self, layer: int) -> bool:
        return bool(self.window_heads and self.windows[layer])

    def borrows(self, layer: int) -> bool:
        return layer >= self.layers - self.borrowers

    def cached_numbers(self, forgets: bool) -> int:
        """One token's keys and values, in the layers that forget or in those that do not."""
        heads = (forgets and self.window_heads) or self.heads
        return len(self._storing(forgets)) * 2 * heads.keys * heads.size

    def attention(self, layer: int) -> Attention:
        forgets, borrows, ropes = self.forgets(layer), self.borrows(layer), self.ropes
        heads, storing = (forgets and self.window_heads) or self.heads, self._storing(forgets)
        place = len(storing) - 1 if borrows else storing.index(layer)
        return Attention(
            heads,
            self.windows[layer],
            slot=place * 2 * heads.keys * heads.size * PAGE,
            forgets=forgets,
            borrows=borrows,
            rotation=2 * ropes[0].pairs if forgets else 0,
            pairs=ropes[forgets].pairs if self.rotates[layer] else 0,
            tempered=bool(self.rope.get("llama_4_scaling_beta")),
        )

    def _storing(self, forgets: bool) -> list[int]:
        own = (i for i in range(self.layers - self.borrowers) if i not in self.recurrent)
        return [i for i in own if self.forgets(i) == forgets]


@dataclass(frozen=True)
class Parameter:
    """One of our arrays, and the checkpoint's tensors that are stacked to make it."""

    name: str  # A layer's start with its number and a dot.
    sources: list[str]
    shape: tuple[int, ...]
    optional: bool = False
    only_with: str | None = None  # A tensor without which the checkpoint need not have this one.
    offset: float = 0.0  # Added to every value.
    least_bits: int = 4  # For a matrix.

    @property
    def is_matrix(self) -> bool:
        return len(self.shape) == 2

    @property
    def layer(self) -> int | None:
        first = self.name.partition(".")[0]
        return int(first) if first.isdigit() else None


class Layers(Protocol):
    """A family's layer recipe, bound to one model's weights."""

    stream: Floats  # [tokens, hidden_size]: the residual stream, which every layer adds to.

    def open(self, graph: Graph) -> None:
        """Add any steps that come before the first layer."""

    def record(self, graph: Graph, i: int, last: bool = False) -> None:
        """Add the steps of layer `i` to `graph`."""

    def take(self, layer_inputs: Floats) -> None:
        """Before a pass, take its tokens' rows of LAYER_EMBEDDING, if the model has that."""


class Family(Protocol):
    model_types: tuple[str, ...]  # The values of `model_type` in config.json that it serves.

    def architecture(self, config: Config) -> Architecture | None:
        """None for a variant that the kernels cannot run."""

    def parameters(self, arch: Architecture) -> Iterable[Parameter]:
        """The tensor map: `embedding`, the layers in order, `output.norm` and any `output`."""

    def layers(
        self, arch: Architecture, matrices: Mapping[str, Matrix], vectors: Mapping[str, Floats]
    ) -> Layers: ...


def parameters_among(arch: Architecture, shapes: Mapping[str, tuple[int, ...]]) -> list[Parameter]:
    """The family's parameters that a checkpoint has, checked against the shapes of its tensors.

    A ModelError's message goes on from the checkpoint's name.
    """
    needs = ((e, e.sources[0] if e.optional else e.only_with) for e in arch.family.parameters(arch))
    entries = [entry for entry, needed in needs if not needed or needed in shapes]
    for entry in entries:
        if missing := [name for name in entry.sources if name not in shapes]:
            raise ModelError(f"lacks the tensor {missing[0]}")
        parts = [shapes[name] or (0,) for name in entry.sources]
        if any((sum(each[0] for each in parts), *part[1:]) != entry.shape for part in parts):
            source = entry.sources[0]
            raise ModelError(f"has a {source} that does not have the shape that its settings give")
    return entries
