"""What a caller asks for. The dicts have OpenAI's shapes, as docs/api.md gives them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from specllm.validation import validate
from specllm.validation.values import as_json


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
    tool_format: str | None = None  # In place of the model's own choice.
    validated: bool = field(default=False, compare=False)  # As part of an HTTP body.

    def validate(self) -> None:
        if not self.validated:
            names = ("messages", "tools", "tool_choice", "parallel_tool_calls", "response_format")
            body = {name: getattr(self, name) for name in (*names, "stop")}
            body["prediction"] = {"type": "content", "content": self.prediction}
            body["specllm"] = {"tool_format": self.tool_format}
            validate(as_json(body), "ChatRequest")


@dataclass(frozen=True)
class TextRequest:
    """Raw text or tokens to continue. No template applies, so control tokens in it count."""

    prompt: str | list[int]
    stop: Sequence[str] = ()
    validated: bool = field(default=False, compare=False)

    def validate(self) -> None:
        if not self.validated:
            validate(as_json({"prompt": [self.prompt], "stop": self.stop}), "TextRequest")
