"""Names every change from its result, every failure and refusal, and what the agent asks."""

from collections.abc import Sequence
from dataclasses import dataclass

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import TemplateError
from homeassistant.helpers.template import Template

from ..act.steps import level_for
from ..actions import LEVELS, LIST_GOALS, PLAY
from ..home import Entity, Home
from ..options import OPTION
from ..step import Result, Step
from .phrasebook import Phrasebook

MOST_NAMED = 4
_RELATIVE = ("higher", "lower")
_ORDER, _DONE, _UNDER_WAY = 0, 1, -1


@dataclass(frozen=True)
class Reporter:
    hass: HomeAssistant
    home: Home
    book: Phrasebook
    timeless: bool = False  # The steps are not for now, so a relative level cannot be foreseen.

    def results(self, results: Sequence[Result]) -> str:
        """What worked, then what did not."""
        said = []
        for form, under_way in ((_DONE, False), (_UNDER_WAY, True)):
            worked = [r for r in results if not r.problem and r.under_way is under_way]
            timers = {id(r): text for r in worked if (text := self.timer(r))}
            rest = [r for r in worked if id(r) not in timers and r.step.action.name != "read"]
            said += [*self._phrases(rest, form), *timers.values()]
        for problem in ("unavailable", "jammed"):
            if broken := [r.step.entity for r in results if r.problem == problem and r.step.entity]:
                said.append(self.book.text(problem, names=self.names(broken)))
        said += (
            self.book.text(result.problem, name=result.step.value)
            for result in results
            if result.problem in ("no_music", "full")
        )
        failed = [result for result in results if result.problem == "failed"]
        if orders := self._phrases([r for r in failed if r.step.action.name != "read"], _ORDER):
            said.append(self.book.text("failed", order=self.book.listed(orders)))
        elif failed:
            said.append(self.book.text("unable"))
        return " ".join(map(self.book.closed, said))

    def confirmation(self, steps: Sequence[Step], last: str = "and") -> str:
        return self.book.statement("confirm", order=self.order(steps, last))

    def order(self, steps: Sequence[Step], last: str = "and") -> str:
        """Steps that have not run, in the words of an order."""
        orders = self._phrases([self._foreseen(step) for step in steps], _ORDER)
        return self.book.listed(orders, last)

    def choice(self, entities: Sequence[Entity]) -> str:
        return self.book.statement("which", names=self.names(entities, "or"))

    def _foreseen(self, step: Step) -> Result:
        state = self.hass.states.get(step.entity.entity_id) if step.entity else None
        known = step.action.name == "set" and not (self.timeless and step.goal in _RELATIVE)
        level = level_for(step, state) if state and known else None
        slots = {LEVELS[state.domain].slot: level} if state and level is not None else {}
        return Result(step, slots=slots)

    def _phrases(self, results: Sequence[Result], form: int) -> list[str]:
        """One for each action and value. A list's items share one."""
        groups: dict[tuple[str, object], list[Result]] = {}
        for result in results:
            step, (action, value) = result.step, self._action_and_value(result)
            key = action, step.entity if step.goal in LIST_GOALS else (value, step.when)
            groups.setdefault(key, []).append(result)
        phrases = []
        for (action, _), group in groups.items():
            values = list(dict.fromkeys(self._action_and_value(result)[1] for result in group))
            names = self.names([result.step.entity for result in group if result.step.entity])
            phrase = self.book.phrases["actions"][action][form]
            value, when = self.book.listed(values), group[0].step.when
            phrases.append(phrase.format(names=names, value=value, when=when))
        return phrases

    def _action_and_value(self, result: Result) -> tuple[str, str]:
        step = result.step
        if step.action.name != "set" or not step.entity:
            words = step.value if isinstance(step.value, str) else ""
            name = "set" if step.action.name == OPTION else step.action.name
            return name, result.slots.get("title", words) if step.action == PLAY else words
        level = LEVELS[step.entity.domain]
        if (value := result.slots.get(level.slot)) is None:
            return "raise" if step.goal == "higher" else "lower", ""
        if not level.unit:
            return "set", f"{value:g} {step.entity.unit}".strip()
        unit = f"{value:g}%" if level.unit == "%" else self.book.text("degrees", value=f"{value:g}")
        return "set", unit

    def names(self, entities: Sequence[Entity], last: str = "and") -> str:
        """A long list is shortened, but never by a door."""
        entities = sorted(dict.fromkeys(entities), key=lambda entity: not entity.is_door)
        shown = max(MOST_NAMED, sum(entity.is_door for entity in entities))
        names = [
            self.book.text("label", name=entity.name, area=entity.area).strip()
            if entity.area and self.home.has_twin(entity)
            else entity.name
            for entity in entities
        ]
        if names[shown + 1 :]:
            names[shown:] = [self.book.text("more", count=len(names) - shown)]
        return self.book.listed(names, last)

    def timer(self, result: Result) -> str:
        """Home Assistant's own response, which knows how the language says a duration."""
        source = self.book.responses.get(result.step.action.intent, {}).get("default")
        if result.step.entity or not result.step.call or not source:
            return ""
        slots = {key: str(value) for key, value in result.slots.items()}
        variables = {"slots": slots | result.data.get("speech_slots", {})}
        try:
            text = Template(source, self.hass).async_render(variables, parse_result=False)
        except TemplateError:
            return ""
        return " ".join(text.split())
