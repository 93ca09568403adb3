"""What a sentence asks for, in names. The match and model stages write a Plan; check reads it."""

from dataclasses import dataclass, field
from enum import StrEnum

from ..api import Json

EVERYWHERE = "everywhere"


class Purpose(StrEnum):
    ACT = "act"
    QUESTION = "question"  # About the home.
    CHAT = "chat"  # About anything else.
    NOTHING = "nothing"  # A story, a supposition, a prohibition or a retraction.


@dataclass(frozen=True)
class Target:
    """`name` is an entity's, a kind or a place. `area` is an area, a floor or EVERYWHERE."""

    name: str
    area: str = ""
    domain: str = ""  # Only a sentence template knows these two.
    device_class: str = ""


@dataclass(frozen=True)
class Change:
    """`goal` is a key of `actions.GOALS`. `value` is a level, a step, a count, a word or items."""

    target: Target
    goal: str
    value: float | str | tuple[str, ...] | None = None
    only: str = ""  # Of a group, just those in this state.
    certainty: float = 1.0  # That it belongs in the plan, given the changes before it.
    name_certainty: float = 1.0
    area_certainty: float = 1.0
    value_certainty: float = 1.0
    goal_odds: dict[str, float] = field(default_factory=dict)
    or_goal: str = ""  # Its level may instead be a step in this direction.


@dataclass(frozen=True)
class Condition:
    target: Target
    state: str = ""
    above: float | None = None
    below: float | None = None


@dataclass(frozen=True)
class Call:
    """A call as the model writes it."""

    name: str
    arguments: Json


@dataclass(frozen=True)
class Plan:
    """`odds` has the model's probability for each purpose. A matched sentence has none."""

    purpose: Purpose
    changes: tuple[Change, ...] = ()
    kept: tuple[Target, ...] = ()  # Exceptions to the changes.
    conditions: tuple[Condition, ...] = ()
    later: bool = False
    subjects: tuple[Target, ...] = ()  # What a question is about.
    tools: tuple[Call, ...] = ()  # Timers, scripts, and the tools of other integrations.
    matched: bool = False
    guessed: bool = False  # The model wrote it at a second try, with fewer choices.
    odds: dict[Purpose, float] = field(default_factory=dict)
    subject_certainty: float = 1.0
    written: tuple[Call, ...] = ()  # The whole plan, as later turns show it to the model.
