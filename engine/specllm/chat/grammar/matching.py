"""How well a name matches a sentence, in any language: by the letter triples they share."""

import json
import re
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

from specllm.chat.formats.base import literal
from specllm.chat.schema import alternatives, flatten
from specllm.chat.tools import Tool
from specllm.validation.subschemas import Schema

Grams = frozenset[str]
_MOST_VALUES = 5000


def grams(text: str) -> Grams:
    """Triples within words, and pairs where a script has no spaces between words."""
    found: set[str] = set()
    for word in re.findall(r"[^\W_]+", text.casefold()):
        size, padded = (2, word) if max(word) >= "\u2e80" else (3, f" {word} ")
        found.update(padded[i : i + size] for i in range(max(1, len(padded) - size + 1)))
    return frozenset(found)


def score(name: Collection[str], sentence: Grams) -> float:
    """Positive when most of `name` is in `sentence`; higher for a longer match."""
    shared = len(sentence.intersection(name))
    return shared - 1.5 * (len(name) - shared)


@dataclass(frozen=True)
class Values:
    """What one parameter is known to take."""

    # Enum values and suggestions, each as a call writes it and with its triples.
    known: Sequence[tuple[str, Collection[str]]]
    about: Grams  # Of its description.
    types: frozenset[str]
    is_list: bool

    @property
    def is_numeric(self) -> bool:
        return not self.types.isdisjoint(("integer", "number"))


@dataclass(frozen=True)
class Profile:
    """One tool, ready to be matched."""

    name: Grams
    about: Grams  # Of its description and its parameters' names.
    values: dict[str, Values]


_profiles: WeakKeyDictionary[Tool, Profile] = WeakKeyDictionary()


def profile(tool: Tool) -> Profile:
    if tool not in _profiles:
        about = grams(" ".join([tool.description, *tool.parameters]))
        values = {key: _values(node, tool.schema) for key, node in tool.parameters.items()}
        _profiles[tool] = Profile(grams(tool.short_name), about, values)
    return _profiles[tool]


def _values(parameter: object, root: Schema) -> Values:
    node = flatten(parameter, root)
    is_list = node.get("type") == "array"
    parts = [node, flatten(node.get("items"), root)] if is_list else [node]
    parts += [flatten(each, root) for part in parts for each in alternatives(part)]
    known = [v for part in parts for v in (*part.get("enum", ()), *part.get("x-suggestions", ()))]
    types = frozenset(str(part.get("type")) for part in parts)
    about = grams(str(node.get("description", "")))
    return Values(_indexed(literal(known[:_MOST_VALUES])) if known else (), about, types, is_list)


@lru_cache(maxsize=64)
def _indexed(values: str) -> list[tuple[str, Collection[str]]]:
    """Takes a JSON list. Cached by its text, because many tools list the same names."""
    texts = map(literal, json.loads(values))
    return [(text, tuple(map(sys.intern, grams(text[:200])))) for text in texts]
