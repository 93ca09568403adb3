"""JSON Schemas for the tools, and calls as a JSON object between `<tool_call>` tags."""

from collections.abc import Callable, Sequence
from typing import Any

from specllm.chat.formats.base import ToolFormat, escaped, literal
from specllm.chat.schema import without_hints
from specllm.chat.tools import Tool
from specllm.validation import limits

# For a model whose own template cannot list tools.
_TOOLS = """You can call these functions:
{tools}

To call one, reply in this form:
<tool_call>
{{"name": "function", "arguments": {{"key": "value"}}}}
</tool_call>"""


def definitions(tools: Sequence[Tool], escape: Callable[[str], str]) -> list[dict[str, Any]]:
    """The tools as a chat template takes them."""
    functions = [
        {"name": t.name, "description": t.description, "parameters": without_hints(t.schema)}
        for t in tools
    ]
    limits.check(len(literal(functions)), limits.PROMPT_CHARACTERS, "characters", "tools")
    return [{"type": "function", "function": escaped(function, escape)} for function in functions]


class Native(ToolFormat):
    assign, close = ": ", "}}"
    tagged = True

    def head(self, name: str) -> str:
        return f'{{"name": {literal(name)}, "arguments": {{'

    def describe(self, tools: Sequence[Tool], escape: Callable[[str], str]) -> str:
        return _TOOLS.format(tools="\n".join(map(literal, definitions(tools, escape))))
