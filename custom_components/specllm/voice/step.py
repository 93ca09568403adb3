"""What check hands to act, and what act hands to say."""

from dataclasses import dataclass, field

from homeassistant.core import State

from ..api import Json
from .actions import Action
from .home import Entity
from .plan import Call


@dataclass(frozen=True)
class Step:
    """One action on one entity. A timer's step has no entity, and a tool's has its `call`."""

    action: Action
    entity: Entity | None
    goal: str = ""
    value: float | str | None = None
    call: Call | None = None


@dataclass
class Result:
    """`problem` is a key of the phrase files, and `detail` is for the debug view."""

    step: Step
    before: State | None = None
    slots: Json = field(default_factory=dict)
    data: Json = field(default_factory=dict)
    problem: str = ""
    detail: str = ""
    under_way: bool = False  # It was accepted, but the state does not show it yet.
