"""Runs the calls of one turn: each once, and only on targets that the sentence bears out."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace

from homeassistant.core import HomeAssistant
from homeassistant.helpers import llm

from ..api import Json
from .actions import Step, async_perform
from .confirm import report
from .english import FILLER
from .facts import AGENDA, asked_about, async_describe
from .home import Thing
from .targets import MOST_CANDIDATES, MeaningError, Situation, TargetError, look_up, resolve
from .toolbox import GET_STATE, TIMER, Toolbox, ToolError, to_text
from .verbs import ON, TIMER_INTENTS, Verb, opens_door
from .words import stems

type Chooser = Callable[[Sequence[Thing]], Awaitable[Thing | None]]


@dataclass
class Outcome:
    """What came of a call. It has steps only if they say all there is to say."""

    text: str
    things: Sequence[Thing] = ()
    steps: list[Step] = field(default_factory=list)
    failed: bool = False
    repeated: bool = False
    reading: bool = False  # Its text holds states, which will go stale.


class Runner:
    """`choose` asks the model which thing a sentence means, where no name fits."""

    def __init__(
        self, hass: HomeAssistant, toolbox: Toolbox, at: Situation, asking: bool, choose: Chooser
    ) -> None:
        self._hass, self._toolbox, self._at = hass, toolbox, at
        self._asking = asking
        self._choose = choose
        self._outcomes: dict[str, Outcome] = {}
        self._done: set[str] = set()
        self.acted = False

    async def run(self, name: str, arguments: Json) -> Outcome:
        """Run a call. Every failure becomes an outcome."""
        if name not in self._toolbox.others:
            arguments = {k: v for k, v in arguments.items() if v not in (None, "", [])}
        key = to_text([name, sorted(arguments.items())])
        if key in self._outcomes:
            return replace(self._outcomes[key], steps=[], repeated=True)
        self._outcomes[key] = await self._run(name, arguments)
        return self._outcomes[key]

    async def _run(self, name: str, arguments: Json) -> Outcome:
        verb = self._toolbox.verbs.get(name)
        try:
            if name in self._toolbox.others:
                return await self._other(self._toolbox.others[name], arguments)
            if not self._toolbox.sees_home or not (verb or name in (GET_STATE, TIMER)):
                raise ToolError(f"there is no function called {name}")
            if name == TIMER:
                return await self._timer(arguments)
            if verb is None or self._asking:  # A question changes nothing.
                return await self._read(arguments)
            return await self._act(verb, arguments)
        except ToolError as err:
            return Outcome(f"That failed: {err}.", failed=True)
        except TargetError as err:
            asked = [] if str(err).endswith(".") else err.candidates
            return Outcome(f"Nothing was done. {err} {_listed(asked)}".strip(), asked, failed=True)

    async def describe(self, things: Sequence[Thing]) -> Outcome:
        return Outcome(
            await async_describe(self._hass, self._toolbox, things), things, reading=True
        )

    async def _read(self, arguments: Json) -> Outcome:
        name, area = _target(arguments)
        things = look_up(self._at.home.things, name, area) or asked_about(self._at)
        outcome = await self.describe(things or self._at.home.of(AGENDA))
        if not things and not (stems(name) - FILLER) & stems(outcome.text):  # Nor an entry's name.
            raise TargetError(f"There is no {f'{area} {name}'.strip()}.")
        return outcome

    async def _act(self, verb: Verb, arguments: Json) -> Outcome:
        values = self._values(verb, arguments)
        try:
            things = resolve(verb, *_target(arguments), list(values.values()), self._at)
        except MeaningError as doubt:
            safe = [t for t in doubt.candidates if not _opens(verb, t)][:MOST_CANDIDATES]
            if not safe or not (meant := await self._choose(safe)):
                raise
            things = [meant]
        self._at.recent = [thing.entity_id for thing in things]
        # Two calls may be worded differently and still come to the same thing.
        keys = {t: to_text([verb.intents[t.domain], t.entity_id, values]) for t in things}
        fresh = [thing for thing in things if keys[thing] not in self._done]
        self._done.update(keys.values())
        if not fresh:
            return Outcome("That was already done.", things, repeated=True)
        self.acted = True
        work = (async_perform(self._hass, self._toolbox, verb, thing, values) for thing in fresh)
        steps = list(await asyncio.gather(*work))
        return Outcome(report(steps), things, steps, any(step.error for step in steps))

    def _values(self, verb: Verb, arguments: Json) -> Json:
        values: Json = {}
        for key, schema in verb.values.items():
            if key in arguments:
                try:
                    values[key] = (str if schema["type"] == "string" else float)(arguments[key])
                except (TypeError, ValueError) as err:
                    raise ToolError(f"{key} must be a number") from err
            elif not verb.optional:
                raise ToolError(f"{key} is missing")
        text = self._at.sentence.text
        if "by" in values and re.search(rf"\bto {values['by']:g}\b", text):
            return {"to": values["by"]}  # "Turn it down to 20" is no step of 20.
        return values

    async def _timer(self, arguments: Json) -> Outcome:
        slots = {key: value for key, value in arguments.items() if key != "action" and value}
        action = str(arguments.get("action"))
        if action not in ("start", "add", "subtract"):  # A length can only say which timer.
            slots = {key if key == "name" else f"start_{key}": v for key, v in slots.items()}
        step = Step(TIMER_INTENTS.get(action, ""), None, slots)
        self.acted = True
        step.result = await self._toolbox.call(step.intent, slots)
        details = step.result.get("speech_slots")
        return Outcome(to_text(details) if details else "Done.", steps=[step])

    async def _other(self, tool: llm.Tool, arguments: Json) -> Outcome:
        self.acted = True
        data = await self._toolbox.call_tool(tool, arguments)
        if isinstance(tool, llm.ActionTool) and not data.get("result"):
            name = tool.name.rpartition("__")[2]
            title = getattr(tool, "title", None) or name.replace("_", " ")
            return Outcome("Done.", steps=[Step(ON, Thing(f"script.{name}", (title,)))])
        return Outcome(to_text(data))


def _target(arguments: Json) -> tuple[str, str]:
    name, area = (arguments.get(key, "") for key in ("name", "area"))
    return str(name), str(area)


def _opens(verb: Verb, thing: Thing) -> bool:
    return thing.is_door and opens_door(verb.intents[thing.domain], thing.domain)


def _listed(things: Sequence[Thing]) -> str:
    more = f", or {len(things) - 4} more" if things[4:] else ""
    return ", ".join(thing.label for thing in things[:4]) + more
