"""Has the language model talk. It is shown no device and no state, so it can quote none."""

import json
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from homeassistant.util import dt as dt_util

from ...client.api import Json
from ..context import TurnContext
from ..say.chat_log import PastTurn
from ..say.speech import SpeechFilter
from ..types import Result
from .engine import Engine, message, noted

RULES = (
    "You are the friendly voice assistant of a family's home, and children may be listening. "
    "Answer in one or two short, plain sentences; a story or a recipe may have six. You know "
    "nothing about this household: not its devices, people, pets or things, nor what has happened "
    "in it. If asked about them, say that you don't know. You have no internet either, so you "
    "don't know today's news. Never say that you did something unless you are told that it was "
    "done."
)
GO_ON = "This is about your last reply. Go on from it."
NO_CONTROL = "If asked about a device, say that device control is off."
# Old turns go several at a time, because each cut means reading the rest again.
FEWEST_TURNS, DROPPED_AT_ONCE = 2, 6
HISTORY_CHARACTERS = RESULT_CHARACTERS = 4000
_ACKNOWLEDGEMENTS = {"success", "response_type", "data"}  # Keys of a result that say no more.


def talking_prefix(has_control: bool, instructions: Sequence[str]) -> Json:
    return {
        "messages": [message("system", RULES, "" if has_control else NO_CONTROL, *instructions)]
    }


def tool_answers(results: Sequence[Result]) -> str:
    """What scripts and other tools gave back, beyond that they ran."""
    text = "\n".join(
        f"Result: {json.dumps(result.data, ensure_ascii=False, default=str)}"
        for result in results
        if result.step.action in ("run", "read", "tool") and not result.problem
        if any(result.data[key] for key in result.data.keys() - _ACKNOWLEDGEMENTS)
    )
    cut = "\n(The rest is too long to show.)" if text[RESULT_CHARACTERS:] else ""
    return text[:RESULT_CHARACTERS] + cut


async def talk(
    engine: Engine,
    context: TurnContext,
    prefix: Json,
    past: Sequence[PastTurn],
    sentence: str,
    notes: Sequence[str],
) -> AsyncGenerator[str]:
    """Speech as it comes. Raises SpecLLMError."""
    turns = [turn for turn in past if turn.is_talk and turn.speech]
    turns = turns[max(0, len(turns) - FEWEST_TURNS) // DROPPED_AT_ONCE * DROPPED_AT_ONCE :]
    while turns[1:] and sum(len(t.sentence) + len(t.speech) for t in turns) > HISTORY_CHARACTERS:
        del turns[0]
    messages = list(prefix["messages"])
    for turn in turns:
        messages += (message("user", turn.sentence), message("assistant", turn.speech))
    now = f"Local time: {dt_util.now():%H:%M, %A %Y-%m-%d, UTC%:z}"
    asked = f"{sentence}\n({context.phrasebook.text('answer_in')})"
    speech = SpeechFilter()
    async with aclosing(
        engine.stream({"messages": [*messages, noted(asked, notes=[*notes, now])]})
    ) as choices:
        async for choice in choices:
            if text := speech.feed(choice["delta"].get("content") or ""):
                yield text
    if text := speech.finish():
        yield text
