"""Lays out a prompt from most to least stable: tools, response format, system text, dialogue."""

import json
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from specllm.chat import limits
from specllm.chat.form import Form, JsonFormat
from specllm.chat.messages import Message
from specllm.chat.schema import without_hints
from specllm.chat.signatures import shape, signatures
from specllm.chat.syntax import CLOSE_CALL, OPEN_CALL, literal
from specllm.chat.template import Template, Turn
from specllm.chat.tools import Tool, shorten
from specllm.chat.vocabulary import Vocabulary
from specllm.errors import RequestError

COMPACT_TOOLS = "You can call these functions:\n{tools}"
COMPACT_RULE = (
    'To act or look something up, reply with only the call, like function(key="value"), '
    "one call per line. Otherwise reply in plain words."
)
# Takes the place of that rule. Told only a rule, a small model claims to act and calls nothing.
_REHEARSAL = (
    Message(
        "user",
        "When I ask you to do something, or about anything current, reply with only a function "
        "call. Show me the form.",
    ),
    Message("assistant", 'function_name(key="value")'),
    Message("tool", '{"ok": true}'),
    Message("assistant", "Done. After a result, or if no function is needed, I answer in words."),
)
JSON_TOOLS = """You can call these functions:
{tools}

To call one, reply in this form:
<tool_call>
{{"name": "function", "arguments": {{"key": "value"}}}}
</tool_call>"""


class PromptWriter:
    def __init__(self, template: Template, vocabulary: Vocabulary) -> None:
        self._template, self._escape = template, vocabulary.escape
        self._tool_text = lru_cache(maxsize=16)(self._write_tools)
        self._definitions = lru_cache(maxsize=4)(self._define_tools)

    def write(self, messages: Sequence[Message], form: Form) -> str:
        native = bool(form.tools) and not form.syntax.compact and self._template.lists_tools
        opening = []
        if form.tools and not native:
            opening.append(self._tool_text(form.tools, form.syntax.compact))
        if form.tools and form.syntax.compact:
            if form.json or _has_examples(messages):
                opening.append(COMPACT_RULE)
            else:
                messages = _with_rehearsal(messages)
        if form.json:
            opening.append(self._escape(_describe(form.json)))
        names = {tool.name: tool.short_name for tool in form.tools}
        turns = [Turn("system", text) for text in opening]
        turns += [self._turn(message, form, names) for message in _with_choice(messages, form)]
        size = sum(len(turn.text) for turn in turns)
        limits.check(size, limits.PROMPT_CHARACTERS, "characters", "messages")
        tools = self._definitions(form.tools) if native else []
        try:
            return self._template.render(self._fit(turns), tools, form.may_think)
        except RequestError:  # Some templates insist that the user and the assistant take turns.
            return self._template.render(_alternating(self._fit(turns)), tools, form.may_think)

    def _write_tools(self, tools: tuple[Tool, ...], compact: bool) -> str:
        if compact:
            return COMPACT_TOOLS.format(tools=self._escape(signatures(tools)))
        return JSON_TOOLS.format(tools="\n".join(map(literal, self._definitions(tools))))

    def _define_tools(self, tools: tuple[Tool, ...]) -> list[dict[str, Any]]:
        functions = [
            {"name": t.name, "description": t.description, "parameters": without_hints(t.schema)}
            for t in tools
        ]
        escaped = self._escape(literal(functions))
        limits.check(len(escaped), limits.PROMPT_CHARACTERS, "characters", "tools")
        return [{"type": "function", "function": function} for function in json.loads(escaped)]

    def _turn(self, message: Message, form: Form, short_names: dict[str, str]) -> Turn:
        """Calls are written as the grammar has them, so that a reply's cache stays of use."""
        lines = [self._escape(message.text)] if message.text else []
        for call in message.calls:
            if form.syntax.compact:
                name = short_names.get(call.name) or shorten(call.name)
                lines.append(self._escape(form.syntax.write(name, call.arguments)))
            else:
                written = self._escape(form.syntax.write(call.name, call.arguments))
                lines += [OPEN_CALL, written, CLOSE_CALL]
        return Turn(message.role, "\n".join(lines))

    def _fit(self, turns: Sequence[Turn]) -> list[Turn]:
        """Text in a role that the template would drop goes into a user's turn, in its place."""
        template = self._template
        fitted: list[Turn] = []
        borrowed = False  # Whether the last turn holds such text.
        for role, text in turns:
            leading = not fitted or (len(fitted) == 1 and fitted[0].role == "system")
            shown = template.has_system if leading else template.has_later_system
            borrows = (role == "system" and not shown) or (
                role == "tool" and not template.has_tool_role
            )
            if borrows and role == "tool":
                text = f"<tool_response>\n{text}\n</tool_response>"
            role = "user" if borrows else role
            if fitted and fitted[-1].role == role and (borrows or borrowed or role == "system"):
                fitted[-1] = _joined(fitted[-1], text)
            else:
                fitted.append(Turn(role, text))
            borrowed = borrows
        return fitted


def _joined(turn: Turn, text: str) -> Turn:
    return Turn(turn.role, "\n\n".join(part for part in (turn.text, text) if part))


def _alternating(turns: Sequence[Turn]) -> list[Turn]:
    result: list[Turn] = []
    for turn in turns:
        if turn.role == "assistant" and (not result or result[-1].role == "system"):
            result.append(Turn("user", ""))
        if result and result[-1].role == turn.role:
            result[-1] = _joined(result[-1], turn.text)
        else:
            result.append(turn)
    return result


def _has_examples(messages: Sequence[Message]) -> bool:
    """A call that got no result was never run, so it is the caller's own example."""
    return any(first.calls and second.role != "tool" for first, second in pairwise(messages))


def _with_rehearsal(messages: Sequence[Message]) -> list[Message]:
    at = next((i for i, message in enumerate(messages) if message.role != "system"), len(messages))
    return [*messages[:at], *_REHEARSAL, *messages[at:]]


def _with_choice(messages: Sequence[Message], form: Form) -> list[Message]:
    """Tools left out of `allowed_tools` stay listed, for the cache's sake. Say so last."""
    barred = [tool for tool in form.tools if tool not in form.choice.tools]
    if not barred or not form.choice.tools or form.choice.must_call:
        return list(messages)
    names = ", ".join(tool.short_name if form.syntax.compact else tool.name for tool in barred)
    return [*messages, Message("system", f"Not available now: {names}.")]


@lru_cache(maxsize=16)
def _describe(wanted: JsonFormat) -> str:
    described = shape(json.loads(wanted.schema))
    if described == "object":
        return "Answer with a JSON object."
    return f"Answer with JSON of this shape: {described}"
