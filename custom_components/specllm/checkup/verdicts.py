"""Compares what the agent would do with what a command asks."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from ..voice.rehearsal import Rehearsal
from ..voice.step import Step
from .commands import Command

type _Deed = tuple[str | None, str, object]

_RELATIVE = ("higher", "lower")


class Verdict(StrEnum):
    """With `check_` before it, each is the key of its phrase."""

    RIGHT = "right"
    CONFIRMED = "right_after_yes"
    WRONG = "wrong"
    PARTLY = "partly"
    ASKED = "asked"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Trial:
    """A command, what came of it, and how long that took."""

    command: Command
    rehearsal: Rehearsal
    seconds: float

    @property
    def verdict(self) -> Verdict:
        """A mistake that waits for a yes is only a question, as the user would say no."""
        command, rehearsal = self.command, self.rehearsal
        wanted = {(entity.entity_id, command.action, command.value) for entity in command.entities}
        run, held = _deeds(rehearsal.run), _deeds(rehearsal.confirm)
        if run - wanted:
            return Verdict.WRONG
        if run == wanted:
            return Verdict.RIGHT
        if run | held == wanted:
            return Verdict.CONFIRMED
        if run:
            return Verdict.PARTLY
        return Verdict.ASKED if held or rehearsal.which else Verdict.NOTHING

    @property
    def passed(self) -> bool:
        return self.verdict in (Verdict.RIGHT, Verdict.CONFIRMED)


def _deeds(steps: Iterable[Step]) -> set[_Deed]:
    return {
        (step.entity.entity_id if step.entity else None, step.action.name, _to(step))
        for step in steps
    }


def _to(step: Step) -> object:
    """Only a setting has a value that counts, and "up by 30" is not "to 30"."""
    if step.action.name != "set":
        return None
    return step.goal if step.goal in _RELATIVE else step.value
