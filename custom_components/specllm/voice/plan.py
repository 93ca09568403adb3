"""What a sentence asks for, in names. The match and model stages write a Plan; check reads it."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from ..api import Json

EVERYWHERE = "everywhere"


class Purpose(StrEnum):
    ACT = "act"
    QUESTION = "question"  # About the home.
    CHAT = "chat"  # About anything else.
    NOTHING = "nothing"  # A story, a supposition, a prohibition or a retraction.


class Topic(StrEnum):
    """What a closer look finds a sentence to be."""

    DEVICE = auto()
    LATER = auto()
    IGNORE = auto()
    # Errands.
    TIMER = auto()
    REMIND = auto()
    WAKE = auto()
    PENDING = auto()
    CANCEL = auto()
    PLAY = auto()
    EVENT = auto()
    UNDO = auto()
    INSTEAD = auto()
    REMEMBER = auto()
    TEACH = auto()
    FORGET = auto()
    # Questions.
    STATE = auto()
    FORECAST = auto()
    HISTORY = auto()
    AGENDA = auto()
    NOTES = auto()
    CHAT = auto()
    ONLINE = auto()


ABOUT_THE_HOME = (Topic.STATE, Topic.FORECAST, Topic.HISTORY, Topic.AGENDA, Topic.NOTES)
QUESTIONS = frozenset({*ABOUT_THE_HOME, Topic.CHAT, Topic.ONLINE})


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
    for_light: str = ""  # The colour that its goal means for a light, as "warmer" does.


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
    unheard: tuple[str, ...] = field(default=(), compare=False)  # Values that nobody said.


@dataclass(frozen=True)
class Plan:
    """`odds` has the model's probability for each purpose. A matched sentence has none."""

    purpose: Purpose
    changes: tuple[Change, ...] = ()
    kept: tuple[Target, ...] = ()  # Exceptions to the changes.
    conditions: tuple[Condition, ...] = ()
    subjects: tuple[Target, ...] = ()  # What a question is about.
    tools: tuple[Call, ...] = ()  # Scripts, and the tools of other integrations.
    hint: str = ""  # The call by which the model says that this is no plain order for now.
    plainness: float = 1.0  # Its odds that it is one.
    matched: bool = False
    guessed: bool = False  # The model wrote it at a second try, with fewer choices.
    expected: bool = False  # Its script is the one that the home has for this kind of request.
    odds: dict[Purpose, float] = field(default_factory=dict)
    subject_certainty: float = 1.0
    written: tuple[Call, ...] = ()  # The whole plan, as later turns show it to the model.
