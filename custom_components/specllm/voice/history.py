"""Turns a chat log into messages, and keeps them few."""

from collections.abc import Iterable, Sequence
from typing import Any

from homeassistant.components.conversation import AssistantContent, Content, UserContent
from homeassistant.components.conversation.chat_log import ToolResultContent
from homeassistant.helpers import llm

from ..api import Json
from .toolbox import to_text

# Old turns go several at a time, because each cut means reading the rest again.
FEWEST_TURNS, DROPPED_AT_ONCE = 2, 6
HISTORY_CHARACTERS = 4000
RESULT_CHARACTERS = 4000


def past_messages(content: Sequence[Content], note: str) -> list[Json]:
    """The latest whole turns before the current one. `note` goes before each sentence."""
    turns = _turns(content)[:-1]
    start = max(0, len(turns) - FEWEST_TURNS) // DROPPED_AT_ONCE * DROPPED_AT_ONCE
    kept = [_messages(turn, note) for turn in turns[start:]]
    while sum(len(str(m["content"])) for turn in kept for m in turn) > HISTORY_CHARACTERS:
        del kept[0]
    return [message for turn in kept for message in turn]


def recent_entities(content: Sequence[Content]) -> list[str]:
    """What the last turn acted on or read, whether we or a local intent handled it."""
    found: list[str] = []
    for turn in _turns(content)[-2:-1]:
        for data in (_data(item) for item in turn if isinstance(item, ToolResultContent)):
            found += data.get("entities", ()) if "text" in data else ()
            if isinstance(details := data.get("data"), dict):
                found += (target.get("id") for target in details.get("success", ()))
    return list(dict.fromkeys(found))


def earlier_sentences(content: Sequence[Content]) -> list[str]:
    return [item.content for item in content if isinstance(item, UserContent)][:-1]


def call_message(text: str | None, calls: Iterable[tuple[str, str, Json]]) -> Json:
    """An assistant's message with calls, each given as its ID, name and arguments."""
    written = [
        {"id": id_, "type": "function", "function": {"name": name, "arguments": to_text(arguments)}}
        for id_, name, arguments in calls
    ]
    return {"role": "assistant", "content": text or ""} | (
        {"tool_calls": written} if written else {}
    )


def with_facts(facts: str, question: str) -> str:
    return f"Right now:\n{facts}\n\n{question}"


def result_message(call_id: str, text: str) -> Json:
    if len(text) > RESULT_CHARACTERS:
        text = f"{text[:RESULT_CHARACTERS]}\n(The rest is too long to show.)"
    return {"role": "tool", "tool_call_id": call_id, "content": text}


def result_delta(call: llm.ToolInput, data: Json, failed: bool) -> Any:
    """A tool's result for the chat log, which took bare data before Home Assistant 2026.10."""
    delta: Json = {"role": "tool_result", "tool_call_id": call.id, "tool_name": call.tool_name}
    if hasattr(llm, "ToolResult"):
        return delta | {"result": llm.ToolResult(data=data, error=failed)}
    return delta | {"tool_result": data}


def _data(item: Any) -> Json:
    return dict(item.result.data if hasattr(item, "result") else item.tool_result)


def _turns(content: Sequence[Content]) -> list[list[Content]]:
    turns: list[list[Content]] = []
    for item in content[1:]:  # The first is Home Assistant's system prompt.
        if isinstance(item, UserContent) or not turns:
            turns.append([])
        turns[-1].append(item)
    return turns


def _messages(turn: Sequence[Content], note: str) -> list[Json]:
    answered = {item.tool_call_id for item in turn if isinstance(item, ToolResultContent)}
    messages: list[Json] = []
    for item in turn:
        if isinstance(item, UserContent):
            messages.append({"role": "user", "content": note + item.content})
        elif isinstance(item, AssistantContent):
            calls = [(c.id, c.tool_name, c.tool_args) for c in item.tool_calls or ()]
            messages.append(call_message(item.content, (c for c in calls if c[0] in answered)))
        elif isinstance(item, ToolResultContent):
            data = _data(item)
            text = str(data["text"]) if "text" in data else to_text(data)
            stale = data.get("reading") is True  # The model would quote it as current.
            messages.append(result_message(item.tool_call_id, "(out of date)" if stale else text))
    return messages
