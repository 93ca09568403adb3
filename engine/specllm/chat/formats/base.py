"""What tool formats share: how a call is written, and parsed back. Nothing is evaluated."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from specllm.chat.messages import Message
from specllm.chat.tools import Tool

OPEN_CALL, CLOSE_CALL = "<tool_call>", "</tool_call>"
OPEN_THOUGHT, CLOSE_THOUGHT = "<think>", "</think>"
SEPARATOR = ", "
IDENTIFIER = "[A-Za-z_][A-Za-z0-9_]*"

# Only the extent of a value matters here, so numbers of any size are left as text.
_JSON = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=int)


def literal(value: object) -> str:
    """A value as the grammar has the model write it."""
    return json.dumps(value, ensure_ascii=False)


def bare_key(key: str) -> str:
    return key if re.fullmatch(IDENTIFIER, key) else literal(key)


@dataclass
class Arguments:
    """What has been written after a call's head."""

    values: dict[str, str] = field(default_factory=dict)  # Finished ones, as JSON text.
    key: str | None = None  # The one whose value is being written.
    rest: str = ""  # That value so far; with no `key`, whatever follows the last value.
    closed: bool = False

    def to_json(self) -> str:
        return f"{{{', '.join(f'{literal(key)}: {text}' for key, text in self.values.items())}}}"


class ToolFormat(ABC):
    """A call is a head, then keys with JSON values, then the close, all on one line."""

    assign: str  # Between a key and its value.
    close: str
    bare_keys = False  # Whether a key that is an identifier goes without quotes.
    tagged = False  # Whether calls stand between tags, as in templates that can list tools.
    lowercase_is_call = False  # Whether the prompt teaches that only a call starts in lower case.

    @abstractmethod
    def head(self, name: str) -> str:
        """The text that opens a call, up to its first key."""

    @abstractmethod
    def describe(self, tools: Sequence[Tool], escape: Callable[[str], str]) -> str:
        """System text that lists the tools. All of the caller's text must go through `escape`."""

    def teach(
        self, messages: Sequence[Message], wants_json: bool
    ) -> tuple[list[str], Sequence[Message]]:
        """More system text, and the messages with any that show how to call."""
        return [], messages

    def shown_name(self, name: str, short_name: str) -> str:
        """Which of a tool's two names the model sees."""
        return name

    def names(self, tool: Tool) -> list[str]:
        """The names that the model may call a tool by."""
        return [self.shown_name(tool.name, tool.short_name)]

    def key(self, key: str) -> str:
        return (bare_key(key) if self.bare_keys else literal(key)) + self.assign

    def write(self, name: str, arguments: Mapping[str, Any]) -> str:
        pairs = (self.key(key) + literal(value) for key, value in arguments.items())
        return self.head(name) + SEPARATOR.join(pairs) + self.close

    def parse(self, text: str) -> Arguments:
        """Parse as much of the text after a head as is finished."""
        found, at = Arguments(), 0
        while not text.startswith(self.close, at):
            separator = SEPARATOR if found.values else ""
            key, start = self._key_at(text, at + len(separator))
            if key is None or not text.startswith(separator, at):
                return Arguments(found.values, None, text[at:])
            value, at = _value_at(text, start)
            # A number may yet grow.
            if at == start or (at == len(text) and isinstance(value, str) and text[-1] != '"'):
                return Arguments(found.values, key, text[start:])
            found.values[key] = text[start:at]
        return Arguments(found.values, None, text[at + len(self.close) :], closed=True)

    def _key_at(self, text: str, at: int) -> tuple[str | None, int]:
        if text.startswith('"', at):
            key, end = _value_at(text, at)
        elif self.bare_keys and (word := re.compile(IDENTIFIER).match(text, at)):
            key, end = word[0], word.end()
        else:
            return None, at
        return (key, end + len(self.assign)) if text.startswith(self.assign, end) else (None, at)


def head_of(line: str, heads: Iterable[str]) -> str | None:
    """The head that `line` starts with."""
    return next((head for head in heads if line.startswith(head)), None)


def _value_at(text: str, at: int) -> tuple[Any, int]:
    try:
        return _JSON.raw_decode(text, at)
    except (ValueError, RecursionError):
        return None, at
