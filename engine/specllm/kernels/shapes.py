"""The shapes of the layers that the kernels run."""

from dataclasses import dataclass

MAX_DELTA = 128
TAPS = 4


@dataclass(frozen=True)
class Heads:
    """The shape of attention."""

    queries: int
    keys: int
    size: int
    scale: float
    gated: bool = False  # Each query comes with a gate for its result.


@dataclass(frozen=True)
class Attention:
    """One layer's attention, and where it finds its keys and rotations. See `Op` in kernels.h."""

    heads: Heads
    window: int  # 0 sees everything.
    slot: int
    forgets: bool
    borrows: bool
    rotation: int
    pairs: int
    tempered: bool

    @property
    def row_size(self) -> int:
        heads = self.heads
        return heads.size * (
            heads.queries * (1 + heads.gated) + 2 * heads.keys * (not self.borrows)
        )


@dataclass(frozen=True)
class DeltaHeads:
    """The shape of a Gated DeltaNet layer. The sizes are in floats, as delta.h lays them out."""

    keys: int
    values: int
    key_size: int
    value_size: int
    tiled: bool = False

    @property
    def row_size(self) -> int:
        return 2 * self.keys * self.key_size + self.values * self.value_size

    @property
    def journal_size(self) -> int:
        return self.values * (2 * self.key_size + self.value_size + 2)

    @property
    def state_size(self) -> int:
        past = (TAPS - 1) * (2 * self.key_size + self.value_size)
        return self.values * (self.key_size * self.value_size + past)
