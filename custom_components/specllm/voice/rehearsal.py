"""What a sentence would lead to, when nothing is allowed to change."""

from collections.abc import Sequence
from dataclasses import dataclass

from .home import Entity
from .step import Step


@dataclass(frozen=True)
class Rehearsal:
    run: Sequence[Step] = ()  # These would run at once.
    confirm: Sequence[Step] = ()  # These would run after a yes.
    which: Sequence[Entity] = ()  # The agent would ask which of these is meant.
