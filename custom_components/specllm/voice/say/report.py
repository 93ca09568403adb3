"""Names every change from its result, every failure and refusal, and what the agent asks."""

from collections.abc import Sequence
from dataclasses import dataclass

from homeassistant.exceptions import TemplateError
from homeassistant.helpers.template import Template

from ..act.timers import INTENTS
from ..context import TurnContext
from ..home.controls import RELATIVE, level_for
from ..home.entities import Entity
from ..types import Result, Step
from .facts import Teller

MOST_NAMED = 4
_ORDER, _DONE, _UNDER_WAY = 0, 1, -1
_LISTED = ("add", "complete", "remove", "reopen", "cancel", "forget", "suspend", "proceed")
_PHRASES = {"tool": "run", "option": "set"} | {
    f"{action}_timer": "change_timer" for action in ("pause", "resume", "extend", "shorten")
}


@dataclass(frozen=True)
class Reporter:
    context: TurnContext
    timeless: bool = False  # The steps are not for now, so a relative level cannot be foreseen.

    def results(self, results: Sequence[Result]) -> str:
        """What worked, then what did not."""
        book, said = self.context.phrasebook, []
        for form, under_way in ((_DONE, False), (_UNDER_WAY, True)):
            worked = [r for r in results if not r.problem and r.under_way is under_way]
            timers = {id(r): text for r in worked if (text := self._timer(r))}
            rest = [r for r in worked if id(r) not in timers and r.step.action != "read"]
            said += [*self._phrases(rest, form), *dict.fromkeys(timers.values())]
        for problem in ("unavailable", "jammed"):
            if broken := [r.step.entity for r in results if r.problem == problem and r.step.entity]:
                said.append(book.text(problem, names=self.names(broken)))
        said += dict.fromkeys(
            book.text(r.problem, name=r.step.value)
            for r in results
            if r.problem in ("no_music", "full", "not_saved")
        )
        failed = [result for result in results if result.problem == "failed"]
        if orders := self._phrases([r for r in failed if r.step.action != "read"], _ORDER):
            said.append(book.text("failed", order=book.listed(orders)))
        elif failed:
            said.append(book.text("unable"))
        return " ".join(map(book.closed, said))

    def order(self, steps: Sequence[Step]) -> str:
        """Steps that have not run, in the words of an order."""
        return self.context.phrasebook.listed(
            self._phrases(list(map(self._foreseen, steps)), _ORDER)
        )

    def names(self, entities: Sequence[Entity]) -> str:
        """A long list is shortened, but never by what may be a door."""
        unique = list(dict.fromkeys(entities))
        doors = list(filter(self.context.may_be_door, unique))
        most = max(MOST_NAMED, len(doors))
        shown = list(dict.fromkeys([*doors, *unique[: most + 1]]))[: most + 1]
        names = [*map(Teller(self.context).name, shown), *[""] * (len(unique) - len(shown))]
        return self.context.phrasebook.shortened(names, most)

    def _foreseen(self, step: Step) -> Result:
        if step.entity and (
            step.action == "set" or (step.action in RELATIVE and not self.timeless)
        ):
            return Result(step, level_for(step, self.context.state(step.entity)))
        return Result(step)

    def _phrases(self, results: Sequence[Result], form: int) -> list[str]:
        """One for each action and value. A list's items share one, and so do deleted records."""
        book = self.context.phrasebook
        groups: dict[tuple[str, object], list[tuple[Step, str]]] = {}
        for result in results:
            step, (action, value) = result.step, self._action_and_value(result)
            is_listed = action in _LISTED
            key = action, step.entity if is_listed else (value, step.when)
            groups.setdefault(key, []).append((step, value))
        phrases = []
        for (action, _), group in groups.items():
            value = book.listed(list(dict.fromkeys(value for _, value in group)))
            names = self.names([step.entity for step, _ in group if step.entity]) or value
            phrase = book.phrases["actions"][action][form]
            phrases.append(phrase.format(names=names, value=value, when=group[0][0].when))
        return phrases

    def _action_and_value(self, result: Result) -> tuple[str, str]:
        step = result.step
        level = step.value if step.action == "set" and result.value is None else result.value
        if step.entity and isinstance(level, int | float):
            return "set", Teller(self.context).amount(step.entity, level)
        if "hvac_mode" in step.data:  # Home Assistant's names for these are English.
            return "mode", ""
        words = result.value or step.value
        return _PHRASES.get(step.action, step.action), words if isinstance(words, str) else ""

    def _timer(self, result: Result) -> str:
        """Home Assistant's own response, which knows how the language says a duration."""
        responses = self.context.phrasebook.responses
        if not (source := responses.get(INTENTS.get(result.step.action, ""), {}).get("default")):
            return ""
        variables = {
            "slots": {key: str(each) for key, each in result.step.data.items()} | result.data
        }
        try:
            text = Template(source, self.context.hass).async_render(variables, parse_result=False)
        except TemplateError:
            return ""
        return " ".join(text.split())
