"""Compares what the agent would do with what a command asks."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from ..voice import types
from ..voice.types import Step
from .commands import Command

type _Deed = tuple[str | None, str, object]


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
    checked: types.Verdict
    seconds: float

    @property
    def at_once(self) -> tuple[Step, ...]:
        """What is kept for later is not what a command asks for."""
        plan = self.checked.allowed
        return (Step("schedule"),) if plan.when and plan.steps else plan.steps

    @property
    def after_yes(self) -> tuple[Step, ...]:
        return self.checked.held.steps if self.checked.held else ()

    @property
    def which(self) -> list[str]:
        question = self.checked.allowed.question
        return list(question.options) if question else []

    @property
    def verdict(self) -> Verdict:
        """A mistake that waits for a yes is only a question, as the user would say no."""
        command = self.command
        wanted = {(entity.entity_id, command.action, command.value) for entity in command.entities}
        run, held = _deeds(self.at_once), _deeds(self.after_yes)
        if run - wanted:
            return Verdict.WRONG
        if run == wanted:
            return Verdict.RIGHT
        if run | held == wanted:
            return Verdict.CONFIRMED
        if run:
            return Verdict.PARTLY
        return Verdict.ASKED if held or self.which else Verdict.NOTHING

    @property
    def passed(self) -> bool:
        return self.verdict in (Verdict.RIGHT, Verdict.CONFIRMED)


def _deeds(steps: Iterable[Step]) -> set[_Deed]:
    """Only a setting has a value that counts."""
    return {
        (
            step.entity.entity_id if step.entity else None,
            step.action,
            step.value if step.action == "set" else None,
        )
        for step in steps
    }
