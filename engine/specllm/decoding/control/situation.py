"""What costs and acceptance depend on."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Kind(NamedTuple):
    """Text of one kind is about equally easy to draft, so measurements are kept by kind."""

    form: Literal["call", "prose"]
    heat: Literal["cold", "warm", "hot"]


@dataclass(frozen=True)
class Situation:
    context: int  # Tokens in the sequence so far.
    structured: bool
    temperature: float
    sharing: int = 1  # How many sequences share the pass.

    @property
    def kind(self) -> Kind:
        form: Literal["call", "prose"] = "call" if self.structured else "prose"
        if self.temperature < 0.3:
            return Kind(form, "cold")
        return Kind(form, "warm" if self.temperature < 0.85 else "hot")


@dataclass(frozen=True)
class ReplyPlace:
    """A position in a block of drafts."""

    depth: int
    reach: float  # The chance that every draft before it is accepted.
    margin: float  # What a draft here adds to the pass, in one-token passes.
