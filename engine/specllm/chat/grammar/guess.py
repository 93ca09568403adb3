"""Predicts the call that is being written from the user's sentence. Only drafts depend on it."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from specllm.chat.form import Form
from specllm.chat.formats.base import SEPARATOR, head_of, literal
from specllm.chat.grammar.matching import Grams, Values, grams, profile, score
from specllm.chat.messages import Message
from specllm.chat.tools import Tool

_SENTENCE_CHARACTERS = 500
_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?")
_FIRM_MATCH = 5  # A score from which a value deserves an argument, or a call, of its own.


class Guesser:
    def __init__(self, form: Form, messages: Sequence[Message]) -> None:
        dialogue = [message for message in messages if message.role != "system"]
        asked = [message.text for message in dialogue if message.role == "user"]
        self._form = form
        self._sentence = asked[-1][-_SENTENCE_CHARACTERS:] if asked else ""
        self._grams = grams(self._sentence)
        self._examples = [
            (question.text[-_SENTENCE_CHARACTERS:], call)
            for question, reply in pairwise(dialogue[-128:])
            for call in reply.calls
        ]
        self._head_scores: dict[str, float] = {}
        self._best: dict[tuple[int, Grams, str], tuple[float, str] | None] = {}
        self.expects_call = bool(form.choice.tools and asked) and dialogue[-1].role == "user"

    def line(self, written: str, earlier: Sequence[str]) -> str | None:
        """`written`, continued by a few tokens or more. Unchanged if the reply should end."""
        heads, syntax = self._form.allowed_heads, self._form.syntax
        head = head_of(written, heads)
        if head is None:
            head = self._likely_head(written)
            if head is None:
                return None
            written = head
        tool, found = heads[head], syntax.parse(written[len(head) :])
        if found.closed:
            return written
        values = dict(found.values)
        said = " ".join(earlier)
        if found.key is None:
            start = written.removesuffix(found.rest)
            return self._continued(start, found.rest, tool, values, said)
        known = profile(tool).values.get(found.key)
        value = self._value(known, found.rest, said + _text(values)) if known else None
        if value is None:
            return None
        start = written.removesuffix(found.rest) + value
        return self._continued(start, "", tool, values | {found.key: value}, said)

    def _likely_head(self, typed: str) -> str | None:
        if not self._head_scores:
            self._head_scores = self._score_heads()
        fitting = [head for head in self._head_scores if head.startswith(typed)]
        return max(fitting, key=self._head_scores.__getitem__, default=None)

    def _score_heads(self) -> dict[str, float]:
        """By a tool's words, the values it could take, and the sentences that led to it before."""
        scores, size = {}, len(self._grams) or 1
        has_number = bool(self._unused_numbers(""))
        for head, tool in self._form.allowed_heads.items():
            name, about = profile(tool).name, profile(tool).about
            past = [grams(text) for text, call in self._examples if call.name == tool.name]
            values = profile(tool).values.values()
            matches = (self._best_known(known, "", "") for known in values)
            scores[head] = (
                0.3 * any(match and match[0] >= _FIRM_MATCH for match in matches)
                + 0.2 * (has_number and any(known.is_numeric for known in values))
                + len(name & self._grams) / (len(name) + 2)
                + len(about & self._grams) / (size + len(about) / 8)
                + max((len(g & self._grams) / (len(g | self._grams) + 1) for g in past), default=0)
            )
        return scores

    def _continued(
        self, start: str, typed: str, tool: Tool, values: Mapping[str, str], said: str
    ) -> str | None:
        """`start` ends with a head or a value. Add the next argument, or close the call."""
        syntax, said = self._form.syntax, said + _text(values)
        lead = SEPARATOR if values else ""
        missing = min((keys - values.keys() for keys in tool.required), key=len)
        options: list[tuple[float, str]] = []
        if not missing:
            options.append((0.5 if values else -100, syntax.close))
        for key, known in profile(tool).values.items():
            if key not in values:
                weight = self._evidence(tool, key, known, said, values) + (key in missing)
                value = self._value(known, "", said) or self._opening(known)
                options.append((weight, lead + syntax.key(key) + value))
        fitting = [option for option in options if option[1].startswith(typed)]
        return start + max(fitting, key=lambda option: option[0])[1] if fitting else None

    def _evidence(
        self, tool: Tool, key: str, known: Values, said: str, values: Mapping[str, str]
    ) -> float:
        """Above 0.5 if the sentence, or the habit of earlier calls, asks for this argument."""
        if known.is_numeric and self._unused_numbers(said):
            named = score(grams(key), self._grams) / 2, len(known.about & self._grams) / 20
            return 1 + max(*named) + self._habit(tool, key, values)
        best = self._best_known(known, "", said)
        if best and best[0] >= (_FIRM_MATCH if values else 1):
            return 4 + best[0]
        return self._habit(tool, key, values)

    def _habit(self, tool: Tool, key: str, values: Mapping[str, str]) -> float:
        """How often `key` came next in earlier calls that began with the same keys."""
        begun = [
            (list(call.arguments)[len(values) :], 3 if call.name == tool.name else 1)
            for _, call in self._examples
            if list(call.arguments)[: len(values)] == list(values)
        ]
        total = sum(weight for _, weight in begun)
        return sum(weight for rest, weight in begun if rest[:1] == [key]) / (total or 1)

    def _value(self, known: Values, typed: str, said: str) -> str | None:
        """A whole value that starts with `typed`."""
        if known.is_list:
            item = re.sub(r'^\[(?:"[^"]*", )*', "", typed)
            before = typed.removesuffix(item)
            value = self._scalar(known, item, said + before)
            return value and f"{before or '['}{value}]"
        return self._scalar(known, typed, said)

    def _scalar(self, known: Values, typed: str, said: str) -> str | None:
        if known.is_numeric and not typed.startswith('"'):
            numbers = [number for number in self._unused_numbers(said) if number.startswith(typed)]
            if numbers or typed:
                return numbers[0] if numbers else typed
        best = self._best_known(known, typed, said)
        if best and best[0] > 0:
            return best[1]
        # "Turn it off" names nothing, and probably means what the last call did.
        past = (literal(v) for _, call in self._examples[-1:] for v in call.arguments.values())
        listed = (text for text in past if any(text == each for each, _ in known.known))
        again = next((text for text in listed if text.startswith(typed)), None)
        copied = self._copied(typed) if len(typed) > 1 and typed.startswith('"') else None
        return again or (best[1] if best else copied)

    def _best_known(self, known: Values, typed: str, said: str) -> tuple[float, str] | None:
        """The listed value that best matches the words which no argument has used yet."""
        left = self._grams - grams(said)
        key = (id(known.known), left, typed)
        if key not in self._best:
            scored = (
                (score(words, left) + score(words, self._grams) / 10, text)
                for text, words in known.known
                if text.startswith(typed)
            )
            self._best[key] = max(scored, default=None)
        return self._best[key]

    def _copied(self, typed: str) -> str | None:
        """Carry on a string that quotes the sentence, as far as the next punctuation."""
        start = typed[1:]
        if start.endswith('"'):
            return typed
        match = re.search(re.escape(start) + r"([^.,;:!?\n]*)", self._sentence, re.IGNORECASE)
        if match is None:
            return None
        rest = match[1].rstrip()
        if start.istitle() and start not in self._sentence:
            rest = re.sub(r"(?<= )\w", lambda letter: letter[0].upper(), rest)
        return typed + literal(rest)[1:]

    def _unused_numbers(self, said: str) -> list[str]:
        used = _NUMBER.findall(said)
        return [number for number in _NUMBER.findall(self._sentence) if number not in used]

    @staticmethod
    def _opening(known: Values) -> str:
        return "[" * known.is_list + '"' * ("string" in known.types)


def _text(values: Mapping[str, str]) -> str:
    return "".join(f" {value}" for value in values.values())
