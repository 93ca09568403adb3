"""The form that one reply may take. The grammar, the reader and the guesses all follow it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from specllm.chat import limits
from specllm.chat.schema import canonical
from specllm.chat.syntax import COMPACT, Syntax
from specllm.chat.tools import Choice, Tool
from specllm.errors import RequestError


@dataclass(frozen=True)
class JsonFormat:
    schema: str  # Canonical, as JSON.
    strict: bool = False


@dataclass(frozen=True)
class Form:
    syntax: Syntax = COMPACT
    tools: tuple[Tool, ...] = ()  # All that the prompt lists.
    choice: Choice = Choice(())  # noqa: RUF009 - frozen
    parallel: bool = True
    json: JsonFormat | None = None
    may_think: bool = False
    in_thought: bool = False  # The prompt has opened a thought already.
    lowercase_is_call: bool = False

    @cached_property
    def heads(self) -> dict[str, Tool]:
        """The texts that make a line a call. Instructions may use a full name, so it counts."""
        heads = {}
        for tool in self.tools:
            if self.syntax.compact:
                heads[self.syntax.head(tool.short_name)] = tool
            if not self.syntax.compact or re.fullmatch(r"[\w.-]+", tool.name):
                heads[self.syntax.head(tool.name)] = tool
        return heads

    @cached_property
    def allowed_heads(self) -> dict[str, Tool]:
        return {head: tool for head, tool in self.heads.items() if tool in self.choice.tools}


def read_response_format(response_format: object) -> JsonFormat | None:
    if response_format is None:
        return None
    if isinstance(response_format, Mapping):
        kind, wrapper = response_format.get("type"), response_format.get("json_schema")
        if kind == "text":
            return None
        if kind == "json_object":
            return JsonFormat('{"type": "object"}')
        if kind == "json_schema" and isinstance(wrapper, Mapping):
            param = "response_format.json_schema.schema"
            limits.serialised(wrapper.get("schema"), param)
            schema = canonical(wrapper.get("schema"), param)
            return JsonFormat(json.dumps(schema), wrapper.get("strict") is True)
    raise RequestError(
        "`response_format` must have the type text or json_object, or json_schema with a schema.",
        "response_format",
    )
