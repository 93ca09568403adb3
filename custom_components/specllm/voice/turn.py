"""One turn: ask the model, run its calls, then confirm them or go back with their results."""

import json
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers import llm

from ..api import Json, SpecLLMClient
from .choice import ToolChoice, opening_choice
from .confirm import async_confirm
from .facts import asked_about
from .history import call_message, result_delta, result_message, with_facts
from .home import Thing
from .meaning import async_choose
from .runner import Outcome, Runner
from .speech import SpeechFilter
from .targets import Situation
from .toolbox import GET_STATE, Toolbox

MOST_ROUNDS = 5

type Delta = Any


@dataclass
class Turn:
    """`request` is a whole chat request, to whose messages the turn adds."""

    hass: HomeAssistant
    client: SpecLLMClient
    request: Json
    toolbox: Toolbox
    at: Situation
    language: str
    asking: bool
    quick: bool
    outcomes: list[Outcome] = field(default_factory=list)
    spoken: str = ""

    def __post_init__(self) -> None:
        self.runner = Runner(self.hass, self.toolbox, self.at, self.asking, self._choose)

    async def deltas(self) -> AsyncGenerator[Delta]:
        """The turn as the chat log takes it. Raises SpecLLMError."""
        choice = opening_choice(self.at, self.toolbox, self.request.get("tools", []))
        curious = self.asking or self.at.sentence.may_be_question
        if curious and self.toolbox.sees_home and (things := asked_about(self.at)):
            # Looking up what the words point to saves the model a trip, and a chance to err.
            name = things[0].name if len(things) == 1 else things[0].domain
            call = llm.ToolInput(GET_STATE, {"name": name}, external=True)
            yield {"role": "assistant", "tool_calls": [call]}
            facts = await self.runner.describe(things)
            yield _result(call, facts)
            # After the question, the facts would be read out whole. Before it, they are used.
            question = self.request["messages"][-1]
            question["content"] = with_facts(facts.text, question["content"]) + self._language_note
            enough = self.asking and not self.toolbox.might_answer(self.at.sentence.word_set)
            choice = "none" if enough else "auto"
        for round_ in range(MOST_ROUNDS):
            calls: list[llm.ToolInput] = []
            yield {"role": "assistant"}
            async for text in self._ask("none" if round_ == MOST_ROUNDS - 1 else choice, calls):
                yield {"content": text}
            if not calls or choice == "none":
                break
            yield {"tool_calls": calls}
            self._add(call_message(self.spoken, ((c.id, c.tool_name, c.tool_args) for c in calls)))
            for call in calls:
                yield self._record(call, await self.runner.run(call.tool_name, call.tool_args))
            latest, self.spoken = self.outcomes[-len(calls) :], ""
            if self.quick and await self._confirm(latest):
                yield {"role": "assistant", "content": self.spoken}
                return
            # After a failure the model must own up, not try the next best device.
            over = any(each.failed for each in latest) or all(each.repeated for each in latest)
            choice = "none" if over else "auto"
        if not self.spoken and await self._confirm(self.outcomes):
            yield {"content": self.spoken}

    @property
    def _language_note(self) -> str:
        """Values and results are in English, and would draw the answer into it."""
        return "" if self.at.sentence.in_english else f" (Answer in language {self.language})"

    async def _ask(self, choice: ToolChoice, calls: list[llm.ToolInput]) -> AsyncGenerator[str]:
        """Yield speech as it comes. Calls are added only once the whole reply has arrived."""
        tools = self.request.get("tools", ())
        request = self.request | ({"tool_choice": choice} if tools else {})
        speech = SpeechFilter([tool["function"]["name"] for tool in tools])
        parts: dict[int, list[str]] = {}
        async with aclosing(self.client.chat(request)) as chunks:
            async for chunk in chunks:
                for delta in (each["delta"] for each in chunk["choices"]):
                    if text := speech.feed(delta.get("content") or ""):
                        self.spoken += text
                        yield text
                    for part in delta.get("tool_calls") or ():
                        name_and_arguments = parts.setdefault(part["index"], ["", ""])
                        for at, key in enumerate(("name", "arguments")):
                            name_and_arguments[at] += part["function"].get(key) or ""
        if text := speech.finish():
            self.spoken += text
            yield text
        if request.get("tool_choice") != "none":
            calls += filter(None, (_whole_call(*part) for part in parts.values()))

    async def _confirm(self, outcomes: Sequence[Outcome]) -> bool:
        new = [outcome for outcome in outcomes if not outcome.repeated]
        if new and all(outcome.steps and not outcome.failed for outcome in new):
            steps = [step for outcome in new for step in outcome.steps]
            self.spoken = await async_confirm(self.hass, steps, self.language) or ""
        return bool(self.spoken)

    async def _choose(self, candidates: Sequence[Thing]) -> Thing | None:
        return await async_choose(self.client, self.request, self.at.sentence.text, candidates)

    def _record(self, call: llm.ToolInput, outcome: Outcome) -> Delta:
        self.outcomes.append(outcome)
        self._add(result_message(call.id, outcome.text + self._language_note))
        return _result(call, outcome)

    def _add(self, message: Json) -> None:
        self.request["messages"].append(message)


def _result(call: llm.ToolInput, outcome: Outcome) -> Delta:
    data = {"text": outcome.text, "entities": [thing.entity_id for thing in outcome.things]}
    return result_delta(call, data | {"reading": outcome.reading}, outcome.failed)


def _whole_call(name: str, arguments: str) -> llm.ToolInput | None:
    """The chat log must not run our calls itself, so they are marked as external."""
    try:
        parsed = json.loads(arguments)
    except ValueError:
        return None
    return llm.ToolInput(name, parsed, external=True) if isinstance(parsed, dict) else None
