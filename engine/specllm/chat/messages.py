"""Checks OpenAI-shaped messages, and reduces them to what a prompt needs."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from specllm.chat import limits
from specllm.errors import RequestError

_ROLES = ("system", "developer", "user", "assistant", "tool")


@dataclass(frozen=True)
class PastCall:
    """A call that the assistant made earlier."""

    id: str
    name: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class Message:
    role: str  # "system", "user", "assistant" or "tool".
    text: str
    calls: tuple[PastCall, ...] = ()
    call_id: str = ""  # The call that a tool's message answers.


def read_messages(messages: object) -> list[Message]:
    """Check `messages`. Results of parallel calls are put in the order of those calls."""
    if not isinstance(messages, list | tuple) or not messages:
        raise RequestError("`messages` must be a list with at least one message.", "messages")
    limits.check(len(messages), limits.MESSAGES, "messages", "messages")
    checked = [_message(message, f"messages[{i}]") for i, message in enumerate(messages)]
    ordered: list[Message] = []
    for role, run in groupby(checked, lambda message: message.role):
        calls = ordered[-1].calls if role == "tool" and ordered else ()
        places = {call.id: place for place, call in enumerate(calls)}
        ordered += sorted(run, key=lambda result: places.get(result.call_id, len(places)))
    return ordered


def _message(message: object, param: str) -> Message:
    if not isinstance(message, Mapping):
        raise RequestError(f"`{param}` must be an object.", param)
    role = message.get("role")
    if role not in _ROLES:
        raise RequestError(f"`{param}.role` must be one of {', '.join(_ROLES)}.", f"{param}.role")
    content = message.get("content")
    if content is None and role == "assistant":
        content = message.get("refusal") or ""
    text = _content(content, f"{param}.content")
    calls = (message.get("tool_calls") if role == "assistant" else None) or ()
    if not isinstance(calls, list | tuple):
        raise RequestError(f"`{param}.tool_calls` must be a list.", f"{param}.tool_calls")
    return Message(
        "system" if role == "developer" else role,
        text,
        tuple(_call(call, f"{param}.tool_calls[{i}]") for i, call in enumerate(calls)),
        str(message.get("tool_call_id")),
    )


def _content(content: object, param: str) -> str:
    if isinstance(content, str) or not isinstance(content, Sequence):
        return limits.text(content, param)
    texts = []
    for i, part in enumerate(content):
        if not isinstance(part, Mapping) or part.get("type") not in ("text", "refusal"):
            raise RequestError(f"`{param}[{i}]` is not text, and only text is supported.", param)
        texts.append(limits.text(part.get(part["type"]), f"{param}[{i}].text"))
    return "\n".join(texts)


def _call(call: object, param: str) -> PastCall:
    if not isinstance(call, Mapping) or not isinstance(call.get("function"), Mapping):
        raise RequestError(f"`{param}` must be an object with a `function`.", param)
    name = limits.text(call["function"].get("name"), f"{param}.function.name")
    arguments, param = call["function"].get("arguments") or {}, f"{param}.function.arguments"
    if isinstance(arguments, str):
        try:
            arguments = json.loads(arguments)
        except (ValueError, RecursionError):
            arguments = None
    if not isinstance(arguments, dict):
        raise RequestError(f"`{param}` must be a JSON object, as a string.", param)
    limits.serialised(arguments, param)
    return PastCall(str(call.get("id")), name, arguments)
