"""Chat messages in OpenAI's form."""

from collections.abc import Iterable

from ...api import Json
from ..plan import Call
from ..toolbox import to_text


def system(*parts: str) -> Json:
    return {"role": "system", "content": "\n".join(filter(None, parts))}


def user(text: str) -> Json:
    return {"role": "user", "content": text}


def assistant(text: str) -> Json:
    return {"role": "assistant", "content": text}


def calling(calls: Iterable[Call]) -> Json:
    """Calls that were not run, and only show the model how to write them."""
    written = [
        {"id": f"call_{at}", "type": "function", "function": function}
        for at, call in enumerate(calls)
        for function in [{"name": call.name, "arguments": to_text(call.arguments)}]
    ]
    return assistant("") | {"tool_calls": written, "x-example": True}


def noted(sentence: str, room: str = "", asked: str = "", notes: Iterable[str] = ()) -> str:
    """A sentence, after what the model needs to know about its circumstances."""
    lines = [*filter(None, notes), *([f"You asked: {asked}"] if asked else [])]
    return "".join(f"({line})\n" for line in lines) + (f"(In {room}) " if room else "") + sentence
