"""The model's roles for one sentence, each with its own cached prefix."""

from collections.abc import Sequence
from dataclasses import dataclass

from homeassistant.util import dt as dt_util

from ...api import Json
from ..history import PastTurn
from ..home import Home
from ..plan import Call
from ..situation import Situation
from ..toolbox import Toolbox
from . import calls
from .details import DETAILS_PREFIX, Details
from .engine import Engine
from .instructions import Instructions
from .judge import CONSENT_PREFIX, JUDGING_PREFIX, Judge
from .messages import assistant, calling, noted, user
from .planner import Planner
from .prompt import PlanningPrefix, planning_prefix, recalled_line
from .routines import routines, routines_prefix
from .speaker import Speaker, speaking_prefix
from .topics import TOPIC_PREFIX

PLAN, SPEAK, ROUTINES = OWN_PINS = ("", "-speak", "-routines")
# These are the same in every home, so all of an engine's agents pin them under one name.
SHARED_PINS = {
    "-consent": CONSENT_PREFIX,
    "-judge": JUDGING_PREFIX,
    "-topic": TOPIC_PREFIX,
    "-details": DETAILS_PREFIX,
}


def prefixes(home: Home, toolbox: Toolbox, steady: Sequence[str]) -> dict[str, Json]:
    """What to keep read in the engine, by the suffix of its pin's name."""
    wanted = {SPEAK: speaking_prefix(toolbox.sees_home, steady)}
    if toolbox.sees_home or toolbox.others:
        wanted |= SHARED_PINS | {PLAN: planning_prefix(home, toolbox, steady)}
    if toolbox.sees_home and routines(toolbox):
        wanted[ROUTINES] = routines_prefix(toolbox)
    return wanted


def can_stand_in(suffix: str, pinned: Json, wanted: Json) -> bool:
    """Whether the agent can go on answering while a changed prefix is prefilled."""
    if isinstance(pinned, PlanningPrefix) and isinstance(wanted, PlanningPrefix):
        return pinned.can_stand_in_for(wanted)
    return suffix == ROUTINES  # It is short, so a request that needs it can prefill it.


def planning_so_far(prefix: Json, past: Sequence[PastTurn], room: str, home: Home) -> list[Json]:
    """The planner's messages before the sentence."""
    messages = list(prefix["messages"])
    for turn in past:
        if turn.sentence and (written := turn.calls or _mentions(turn, home)):
            messages += (user(noted(turn.sentence, room)), calling(written))
    return messages


def _mentions(turn: PastTurn, home: Home) -> list[Call]:
    """Stands for a turn that Home Assistant's own agent had, so that "it" has a meaning."""
    known = (home.by_id.get(entity_id) for entity_id in turn.entity_ids)
    return [Call(calls.QUESTION, {"name": entity.name}) for entity in known if entity][:3]


@dataclass(frozen=True)
class Session:
    engine: Engine
    toolbox: Toolbox
    instructions: Instructions
    prefixes: dict[str, Json]
    at: Situation
    past: Sequence[PastTurn]

    @property
    def judge(self) -> Judge:
        return Judge(self.engine, self.at)

    @property
    def details(self) -> Details:
        return Details(self.engine)

    @property
    def can_plan(self) -> bool:
        return PLAN in self.prefixes

    def planner(self) -> Planner:
        at, prefix = self.at, self.prefixes[PLAN]
        assert isinstance(prefix, PlanningPrefix)
        messages = planning_so_far(prefix, self.past, at.room, at.home)
        listing = recalled_line(at, prefix.home) if self.toolbox.sees_home else ""
        notes = (*self.instructions.changing, at.caller_notes, listing)
        messages.append(user(noted(at.sentence, at.room, at.asked, notes)))
        earlier = self.past[-1].sentence if self.past else ""
        tools = calls.schemas(self.toolbox, at, earlier)
        return Planner(self.engine, {"messages": messages, "tools": tools}, at.home)

    def speaker(self, answer_in: str, with_time: bool) -> Speaker:
        at, messages = self.at, list(self.prefixes[SPEAK]["messages"])
        for turn in self.past:
            if not turn.has_readings:  # The model would quote an old reading as current.
                messages += (user(turn.sentence), assistant(turn.speech))
        now = f"Local time: {dt_util.now():%H:%M, %A %Y-%m-%d}" if with_time else ""
        notes = (*self.instructions.changing, at.caller_notes, now)
        return Speaker(self.engine, messages, notes, noted(at.sentence, at.room), answer_in)
