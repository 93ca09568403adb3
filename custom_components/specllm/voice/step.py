"""What check hands to act, and what act hands to say."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from ..api import Json
from .actions import Action
from .home import Entity
from .plan import Call


@dataclass(frozen=True)
class Step:
    """One action on one entity. A timer's step has no entity, and a tool's has its `call`.

    A step with a `task` does what no tool does, such as keeping a note. It cannot be stored.
    """

    action: Action
    entity: Entity | None
    goal: str = ""
    value: float | str | None = None
    call: Call | None = None
    data: Json | None = None  # The fields of an action that is called directly.
    lasts: float = 0  # The seconds after which it is to be undone.
    when: str = ""  # The time that it is about, as it is spoken.
    task: Callable[[Result], Awaitable[None]] | None = field(default=None, compare=False)


@dataclass
class Result:
    """`problem` is a key of the phrase files, and `detail` is for the debug view."""

    step: Step
    slots: Json = field(default_factory=dict)
    data: Json = field(default_factory=dict)
    problem: str = ""
    detail: str = ""
    under_way: bool = False  # It was accepted, but the state does not show it yet.
    was_so: bool = False  # The state showed it before it ran.
    undo: list[Step] | None = None  # What would take it back. None if nothing can.
