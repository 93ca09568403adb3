"""Compiles grammars with llguidance, and keeps the recent ones."""

import json
import threading
from collections.abc import Sequence
from functools import lru_cache

from llguidance import LLMatcher, LLParserLimits, LLTokenizer, TokenizerWrapper

from specllm.chat.checkpoints import checkpoint
from specllm.chat.form import Form, JsonFormat
from specllm.chat.grammar.lark import json_rule, write_grammar
from specllm.chat.schema import is_endless
from specllm.chat.vocabulary import Vocabulary
from specllm.errors import RequestError
from specllm.validation import limits
from specllm.validation.subschemas import Schema

# Verbose errors would quote the reply. The fuel suits enums of many thousand names.
_LIMITS = LLParserLimits(
    verbose_errors=False,
    initial_lexer_fuel=10_000_000,
    step_lexer_fuel=2_000_000,
    max_items_in_row=10_000,
    step_max_items=500_000,
)
# Home Assistant's selectors send these, and a grammar is still of use without them.
_TOLERATED = ("Unknown format", "uniqueItems", "oneOf")


class Compiler:
    def __init__(self, vocabulary: Vocabulary, end_tokens: Sequence[int]) -> None:
        self._vocabulary, self._end_tokens = vocabulary, end_tokens
        self._tokenizer: LLTokenizer | None = None  # Large, and plain chat does without.
        self._lock = threading.Lock()
        self._for_form = lru_cache(maxsize=16)(self._build)
        # Tools that differ only in descriptions or suggestions have the same grammar.
        self._for_text = lru_cache(maxsize=16)(self._compile)

    def matcher(self, form: Form) -> LLMatcher:
        """A matcher of the caller's own, at the start of a reply."""
        return self._for_form(form).deep_copy()

    def _build(self, form: Form) -> LLMatcher:
        if form.json:
            self._check_response_schema(form.json)
        controls = self._vocabulary.controls
        matcher = self._for_text(write_grammar(form, controls))
        if matcher.is_error():
            matcher = self._for_text(write_grammar(form, controls, self._expressible))
        if matcher.is_error():
            problem = f"The tools are past the limits of a grammar: {_reason(matcher)}"
            raise RequestError(problem, "tools", "too_large")
        return matcher

    def _expressible(self, schema: Schema) -> Schema:
        """An argument that no grammar can express is held to its type, or else to JSON."""
        for attempt in (schema, {"type": schema.get("type")}):
            if not self._compile_schema(attempt).is_error():
                return attempt
        return {}

    def _check_response_schema(self, wanted: JsonFormat) -> None:
        schema, problem = json.loads(wanted.schema), "The response's schema cannot be enforced: "
        if is_endless(schema):
            raise RequestError(problem + "a part of it must contain itself.", "response_format")
        matcher = self._compile_schema(schema)
        ignored = [w for w in matcher.get_grammar_warnings() if not any(t in w for t in _TOLERATED)]
        if matcher.is_error() or (wanted.strict and ignored):
            raise RequestError(problem + (_reason(matcher) or ignored[0]), "response_format")

    def _compile_schema(self, schema: Schema) -> LLMatcher:
        matcher = self._compile(f"start: {json_rule(schema)}")
        matcher.compute_bitmask()  # A schema that nothing can satisfy may only fail here.
        return matcher

    def _compile(self, grammar: str) -> LLMatcher:
        limits.check(len(grammar), limits.GRAMMAR_CHARACTERS, "characters of grammar", "tools")
        checkpoint()
        with self._lock:
            if self._tokenizer is None:
                tokens = _Tokens(self._vocabulary, self._end_tokens)
                self._tokenizer = LLTokenizer(TokenizerWrapper(tokens))
        return LLMatcher(self._tokenizer, grammar, log_level=0, limits=_LIMITS)


class _Tokens:
    """Our vocabulary as llguidance wants it, which saves loading the tokenizer twice."""

    bos_token_id = None

    def __init__(self, vocabulary: Vocabulary, end_tokens: Sequence[int]) -> None:
        if not end_tokens:
            raise RequestError("This model has no end token, which tools and JSON need.", "model")
        self._vocabulary = vocabulary
        self.tokens = vocabulary.pieces
        self.eos_token_id = end_tokens[0]
        controls = {*vocabulary.controls.values(), *end_tokens}
        self.special_token_ids = [token for token in controls if token < len(self.tokens)]

    def __call__(self, text: bytes) -> list[int]:
        return self._vocabulary.spell(text.decode())


def _reason(matcher: LLMatcher) -> str:
    return matcher.get_error().partition("\n")[0][:300]
