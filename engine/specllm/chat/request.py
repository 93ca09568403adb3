"""What a caller asks for. The dicts have OpenAI's shapes, and `Codec` validates them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

TOOL_FORMATS = ("compact", "native")


@dataclass(frozen=True)
class ChatRequest:
    """A conversation to continue."""

    messages: Sequence[Mapping[str, Any]]
    tools: Sequence[Mapping[str, Any]] = ()
    tool_choice: str | Mapping[str, Any] = "auto"
    parallel_tool_calls: bool = True
    response_format: Mapping[str, Any] | None = None
    prediction: str | None = None
    stop: Sequence[str] = ()
    thinking: bool = False
    tool_format: str | None = None  # One of TOOL_FORMATS, in place of the model's choice.


@dataclass(frozen=True)
class TextRequest:
    """Raw text or tokens to continue. No template applies, so control tokens in it count."""

    prompt: str | list[int]
    stop: Sequence[str] = ()
