"""How a call is written in each tool format, and how one is read back. Nothing is evaluated."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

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


@dataclass(frozen=True)
class Syntax:
    """A call is a head, then keys with JSON values, then the close, all on one line."""

    compact: bool
    assign: str
    close: str

    def head(self, name: str) -> str:
        return f"{name}(" if self.compact else f'{{"name": {literal(name)}, "arguments": {{'

    def key(self, key: str) -> str:
        return (bare_key(key) if self.compact else literal(key)) + self.assign

    def write(self, name: str, arguments: Mapping[str, Any]) -> str:
        pairs = (self.key(key) + literal(value) for key, value in arguments.items())
        return self.head(name) + SEPARATOR.join(pairs) + self.close

    def read(self, text: str) -> Arguments:
        """Read as much of the text after a head as is finished."""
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
        elif self.compact and (word := re.compile(IDENTIFIER).match(text, at)):
            key, end = word[0], word.end()
        else:
            return None, at
        return (key, end + len(self.assign)) if text.startswith(self.assign, end) else (None, at)


COMPACT = Syntax(compact=True, assign="=", close=")")
NATIVE = Syntax(compact=False, assign=": ", close="}}")


def head_of(line: str, heads: Iterable[str]) -> str | None:
    """The head that `line` starts with."""
    return next((head for head in heads if line.startswith(head)), None)


def _value_at(text: str, at: int) -> tuple[Any, int]:
    try:
        return _JSON.raw_decode(text, at)
    except (ValueError, RecursionError):
        return None, at
