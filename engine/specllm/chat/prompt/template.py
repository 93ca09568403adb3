"""The model's own chat template, run in a sandbox and kept from its known faults.

The template sees a slot in place of each message's text. So it cannot cut the text, and words
such as "/think" cannot switch anything.
"""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from specllm.chat.formats import DIALECTS
from specllm.chat.messages import PastCall
from specllm.chat.prompt import model_files
from specllm.chat.vocabulary import BREAK, Vocabulary
from specllm.errors import ModelError, RequestError

_CHATML = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "<|im_start|>assistant\n{{ '' }}"
)
_TRANSCRIPT = (
    "{{ bos_token }}{% for m in messages %}{{ m.role | title }}: {{ m.content }}\n\n{% endfor %}"
    "Assistant:"
)
_KEY = BREAK[::-1]
_SLOT = re.compile(rf"<{_KEY}(\d+)>")
_DATE = f"date{_KEY}"
_DATE_SENTENCE = re.compile(rf"[^\n>\].]{{0,80}}{_DATE}[^\n<\[.]*\.?\n?")
_OPEN_SYSTEM_TURN = re.compile(r"\A(<\|im_start\|>system\n(?:(?!<\|im_).)*)(?=<\|im_start)", re.S)


class Turn(NamedTuple):
    """One message as the template gets it. The text is already escaped."""

    role: str
    text: str


class CallTurn(NamedTuple):
    """A turn whose calls the template writes itself, or a tool's result for one of those."""

    role: str
    text: str
    calls: Sequence[PastCall] = ()
    call_id: str = ""


class Template:
    """Renders turns, and knows by trial which roles the template can show."""

    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        fallback = _CHATML if "<|im_start|>" in vocabulary.controls else _TRANSCRIPT
        source = model_files.template_source(folder) or fallback
        self.stops = ("\nUser:", "\nSystem:") if source == _TRANSCRIPT else ()
        self._variables = model_files.named_tokens(folder)
        ask, reply, probe = Turn("user", "a"), Turn("assistant", "b"), f"probe{_KEY}"
        try:
            self._template = _environment().from_string(_without_generation_tags(source))
            dialogue = self.render([ask, Turn("assistant", probe), ask])
        except (TemplateError, RequestError) as error:
            raise ModelError(f"The chat template in {folder} does not work: {error}") from error

        after_reply = dialogue.partition(probe)[2].lstrip()
        self._turn_end = next((c for c in vocabulary.controls if after_reply.startswith(c)), "")
        known = (each for each in DIALECTS if each.is_written_by(source, vocabulary.controls))
        self.dialect = next(known, None)
        names = [self._turn_end, self._variables.get("eos_token", "")]
        names += self.dialect.ends if self.dialect else ()
        ends = [vocabulary.controls[name] for name in names if name in vocabulary.controls]
        ends += model_files.end_token_ids(folder)
        # The one that ends an assistant's turn comes first.
        self.end_tokens = [i for i in dict.fromkeys(ends) if 0 <= i < len(vocabulary.pieces)]

        self.has_system = probe in self._try([Turn("system", probe), ask])
        later = self._try([ask, reply, Turn("system", probe), ask])
        self.has_later_system = probe in later and later.startswith(dialogue.partition(probe)[0])
        result = self._try([ask, reply, Turn("tool", probe)])
        self.has_tool_role = (
            re.search("""['"]tool['"]""", source) is not None
            and probe in result
            and probe in self._try([ask, reply, Turn("tool", probe), reply, ask])
            and result != self._try([ask, reply, Turn("user", probe)])
        )
        function = {"name": probe, "description": "", "parameters": {"properties": {}}}
        listing = self._try([ask], [{"type": "function", "function": function}])
        self.lists_tools = all(part in listing for part in (probe, "<tool_call>", '"arguments"'))

    def render(
        self,
        turns: Sequence[Turn | CallTurn],
        tools: Sequence[Mapping[str, Any]] = (),
        thinking: bool = False,
    ) -> str:
        """The prompt, up to where the assistant's reply starts."""
        messages = [_message(turn, i) for i, turn in enumerate(turns)]
        try:
            frame = self._template.render(
                self._variables,
                messages=messages,
                tools=list(tools) or None,
                add_generation_prompt=True,
                enable_thinking=thinking,
                thinking=thinking,
            )
        except Exception as error:  # A template is a program, and can fail in any way.
            problem = f"The model's chat template refuses these messages: {error}"
            raise RequestError(problem, "messages") from error
        if _DATE in frame:  # A date near the top would empty the cache every midnight.
            frame = _DATE_SENTENCE.sub("", frame)
        frame = _OPEN_SYSTEM_TURN.sub(r"\1<|im_end|>\n", frame)
        if tools and turns[0].role == "system":
            frame = self._system_text_last(frame)
        if not thinking and frame.rstrip().endswith("<think>"):
            frame += "\n</think>\n\n"
        return _SLOT.sub(lambda slot: turns[int(slot[1])].text.strip(), frame)

    def _system_text_last(self, frame: str) -> str:
        """Move the system text behind the template's tool list, which changes less often."""
        before, slot, after = frame.partition(_slot(0))
        listing, end, rest = after.partition(self._turn_end or _slot(1))
        if not slot or "<tool_call>" not in listing or _SLOT.search(listing + end):
            return frame
        return f"{before}{listing.strip()}\n\n{slot}{end}{rest}"

    def _try(self, turns: Sequence[Turn], tools: Sequence[Mapping[str, Any]] = ()) -> str:
        try:
            return self.render(turns, tools)
        except RequestError:
            return ""


def _message(turn: Turn | CallTurn, index: int) -> dict[str, Any]:
    text = turn.text.replace(turn.text.strip(), _slot(index), 1) if turn.text else ""
    message: dict[str, Any] = {"role": turn.role, "content": text}
    if isinstance(turn, CallTurn) and turn.calls:
        message["tool_calls"] = [
            {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
            for c in turn.calls
        ]
    elif isinstance(turn, CallTurn):
        message["tool_call_id"] = turn.call_id
    return message


def _slot(index: int) -> str:
    return f"<{_KEY}{index}>"


def _without_generation_tags(source: str) -> str:
    """`{% generation %}` only marks text for training."""
    source = re.sub(r"({%[-+]?\s*)generation(\s*[-+]?%})", r"\1if true\2", source)
    return re.sub(r"({%[-+]?\s*)endgeneration(\s*[-+]?%})", r"\1endif\2", source)


def _environment() -> ImmutableSandboxedEnvironment:
    """The dialect that templates on the hub are written in."""

    def refuse(message: str) -> NoReturn:
        raise TemplateError(message)

    def to_json(value: object, ensure_ascii: bool = False, **options: Any) -> str:
        return json.dumps(value, ensure_ascii=ensure_ascii, **options)

    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    environment.filters["tojson"] = to_json
    environment.globals.update(raise_exception=refuse, strftime_now=lambda _: _DATE)
    return environment
