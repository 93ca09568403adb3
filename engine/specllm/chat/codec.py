"""From a request to a prompt, a grammar and a parser for the reply."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from specllm.chat.checking import ReplyCheck
from specllm.chat.form import Form, read_response_format
from specllm.chat.formats import FORMATS
from specllm.chat.grammar.compiler import Compiler
from specllm.chat.grammar.constraint import GrammarConstraint
from specllm.chat.grammar.guess import Guesser
from specllm.chat.messages import Message, read_messages
from specllm.chat.parsing.parser import ReplyParser
from specllm.chat.prompt.template import Template, Turn
from specllm.chat.prompt.writer import PromptWriter
from specllm.chat.request import ChatRequest, TextRequest
from specllm.chat.thoughts import thought_tags
from specllm.chat.tools import Choice, read_choice, read_tools
from specllm.chat.vocabulary import Vocabulary
from specllm.decoding.task import Constraint
from specllm.errors import RequestError
from specllm.validation import limits

# Ways in which a conversation may go on. An open prefix is what their prompts have in common.
_SEQUELS = (
    [Message("user", "a")],
    [Message("user", "\n")],
    [Message("user", "\nb")],
    [Message("system", "c"), Message("user", "a")],
    [Message("system", "\n"), Message("user", "a")],
)


@dataclass(frozen=True)
class Prepared:
    """What one reply needs. The constraint and the parser have state, so they serve once."""

    prompt: list[int]
    constraint: Constraint | None
    prediction: list[int]
    parser: ReplyParser
    turns: Sequence[Turn] = ()
    check: ReplyCheck = field(default_factory=lambda: ReplyCheck(Form(), False))


class Codec:
    """Everything between one model's tokens and its callers. Safe to share between threads."""

    def __init__(self, folder: Path, vocab_size: int, tool_format: str = "compact") -> None:
        self.vocabulary = Vocabulary(Path(folder), vocab_size)
        self._template = Template(Path(folder), self.vocabulary)
        self._writer = PromptWriter(self._template, self.vocabulary)
        self._compiler = Compiler(self.vocabulary, self._template.end_tokens)
        self._read_tools = lru_cache(maxsize=16)(read_tools)
        self._tool_format = tool_format
        self.end_tokens = frozenset(self._template.end_tokens)
        self.turn_end = next(iter(self._template.end_tokens), None)
        self.vocabulary_id = self.vocabulary.identity

    def encode(self, text: str) -> list[int]:
        """The tokens of plain text, with no template and no control tokens."""
        return self.vocabulary.encode(self.vocabulary.escape(text))

    def decode(self, tokens: Sequence[int]) -> str:
        """The text of `tokens`, without special tokens."""
        shown = (token for token in tokens if token not in self.vocabulary.special)
        return self.vocabulary.to_bytes(shown).decode(errors="replace")

    def token_bytes(self, token: int) -> bytes:
        """What one token stands for, which may be part of a character."""
        return self.vocabulary.to_bytes([token])

    def check_tokens(self, tokens: Collection[int], param: str) -> None:
        size = len(self.vocabulary.pieces)
        if tokens and not 0 <= min(tokens) <= max(tokens) < size:
            raise RequestError(f"Token IDs in `{param}` must be from 0 to {size - 1}.", param)

    def prepare(
        self, request: ChatRequest | TextRequest, max_tokens: int | None = None
    ) -> Prepared:
        request.validate()
        stops = list(
            filter(None, [request.stop] if isinstance(request.stop, str) else request.stop or ())
        )
        if isinstance(request, TextRequest):
            parser = ReplyParser(self.vocabulary, stops, None)
            return Prepared(self._raw_prompt(request.prompt), None, [], parser)
        messages = read_messages(request.messages)
        form = self._form(request, messages)
        text, turns = self._writer.write(messages, form)
        prompt = self._checked(self.vocabulary.encode(text), "messages")
        thought = thought_tags(self.vocabulary.controls)
        if form.may_think and text.rstrip().endswith((thought.open + thought.label).rstrip()):
            opened = thought.open in self.vocabulary.controls or not (form.tools or form.json)
            form = replace(form, in_thought=opened)
        prediction = request.prediction or ""
        limits.check(len(prediction), limits.PROMPT_CHARACTERS, "characters", "prediction")
        parser = ReplyParser(self.vocabulary, [*stops, *self._template.stops], form)
        constraint = self._constraint(form, messages, max_tokens)
        check = ReplyCheck(form, constraint is not None and self._compiler.is_loose(form))
        return Prepared(prompt, constraint, self.encode(prediction), parser, turns, check)

    def render(self, turns: Sequence[Turn]) -> list[int]:
        """The prompt for turns whose text is escaped."""
        return self.vocabulary.encode(self._writer.render(turns))

    def prefix(self, request: ChatRequest) -> list[int]:
        """The tokens that start the prompt of any request that adds messages to these.

        Examples of calls change the top of a prompt, so any must be among these messages.
        """
        request.validate()
        messages = read_messages(request.messages, then={"role": "user"})
        form = self._form(request, [*messages, *_SEQUELS[0]])
        self._constraint(form, messages)  # Warms the grammar too.
        form = replace(form, choice=Choice(form.tools))
        sequels = list(_SEQUELS)
        if messages[-1].role in ("user", "tool"):
            sequels.append([])
        texts = [self._writer.write([*messages, *sequel], form)[0] for sequel in sequels]
        columns = zip(*map(self.vocabulary.encode, texts), strict=False)
        shared = takewhile(lambda column: len(set(column)) == 1, columns)
        return self._checked([column[0] for column in shared], "messages")

    def _form(self, request: ChatRequest, messages: Sequence[Message]) -> Form:
        syntax = FORMATS[request.tool_format or self._tool_format]
        if syntax is FORMATS["native"]:
            syntax = self._template.dialect or syntax
        tools = self._read_tools(json.dumps(request.tools or [], default=dict))
        choice = read_choice(request.tool_choice, tools)
        return Form(
            syntax=syntax,
            tools=tools,
            choice=choice,
            parallel=request.parallel_tool_calls is not False,
            json=read_response_format(request.response_format),
            may_think=bool(request.thinking),
        )

    def _constraint(
        self, form: Form, messages: Sequence[Message], max_tokens: int | None = None
    ) -> Constraint | None:
        if not form.tools and not form.json:
            return None
        matcher, ends = self._compiler.matcher(form), self._template.end_tokens
        return GrammarConstraint(
            matcher, form, self.vocabulary, ends, Guesser(form, messages), max_tokens
        )

    def _raw_prompt(self, prompt: str | list[int]) -> list[int]:
        if not isinstance(prompt, str):
            return self._checked(list(map(int, prompt)), "prompt")
        limits.check(len(prompt), limits.PROMPT_CHARACTERS, "characters", "prompt")
        return self._checked(self.vocabulary.encode_document(prompt), "prompt")

    def _checked(self, tokens: list[int], param: str) -> list[int]:
        if not tokens:
            raise RequestError(f"`{param}` is empty.", param)
        self.check_tokens(tokens, param)
        return tokens
