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
from .engine import Engine
from .instructions import Instructions
from .judge import CONSENT_PREFIX, JUDGING_PREFIX, LOOKUP_PREFIX, Judge
from .messages import assistant, calling, noted, user
from .planner import Planner
from .prompt import planning_prefix, recalled_line
from .speaker import Speaker, speaking_prefix

PIN_SUFFIXES = ("", "-judge", "-consent", "-lookup", "-speak")
PLAN, JUDGE, CONSENT, LOOKUP, SPEAK = PIN_SUFFIXES


def prefixes(home: Home, toolbox: Toolbox, steady: Sequence[str]) -> dict[str, Json]:
    """What to keep read in the engine, by the suffix of its pin's name."""
    wanted = {SPEAK: speaking_prefix(toolbox.sees_home, steady)}
    if toolbox.sees_home or toolbox.others:
        wanted |= {CONSENT: CONSENT_PREFIX, LOOKUP: LOOKUP_PREFIX, JUDGE: JUDGING_PREFIX}
        wanted[PLAN] = planning_prefix(home, toolbox, steady)
    return wanted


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
    def can_plan(self) -> bool:
        return PLAN in self.prefixes

    def planner(self) -> Planner:
        at, messages = self.at, list(self.prefixes[PLAN]["messages"])
        for turn in self.past:
            if turn.sentence and (written := turn.calls or self._mentions(turn)):
                messages += (user(noted(turn.sentence, at.room)), calling(written))
        listing = recalled_line(at) if self.toolbox.sees_home else ""
        notes = (*self.instructions.changing, at.caller_notes, listing)
        messages.append(user(noted(at.sentence, at.room, at.asked, notes)))
        earlier = self.past[-1].sentence if self.past else ""
        tools = calls.schemas(self.toolbox, at, earlier)
        return Planner(self.engine, {"messages": messages, "tools": tools})

    def speaker(self, answer_in: str, with_time: bool) -> Speaker:
        at, messages = self.at, list(self.prefixes[SPEAK]["messages"])
        for turn in self.past:
            # The model would quote an old reading as current.
            speech = "(out of date)" if turn.has_readings else turn.speech
            messages += (user(turn.sentence), assistant(speech))
        now = f"Local time: {dt_util.now():%H:%M, %A %Y-%m-%d}" if with_time else ""
        notes = (*self.instructions.changing, at.caller_notes, now)
        return Speaker(self.engine, messages, notes, noted(at.sentence, at.room), answer_in)

    def _mentions(self, turn: PastTurn) -> list[Call]:
        """Stands for a turn that Home Assistant's own agent had, so that "it" has a meaning."""
        known = (self.at.home.by_id.get(entity_id) for entity_id in turn.entity_ids)
        return [Call(calls.QUESTION, {"name": entity.name}) for entity in known if entity][:3]
