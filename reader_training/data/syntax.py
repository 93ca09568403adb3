"""Parses a pattern. docs/reader-training.md describes the syntax."""

import re
from dataclasses import dataclass

from specllm.reader import labels

from .things import AREAS, FLOORS, GROUPS, THINGS


class PatternError(ValueError):
    pass


@dataclass(frozen=True)
class Choice:
    options: tuple["Nodes", ...]


@dataclass(frozen=True)
class Marked:
    """`name` is a clause's role, a span, `part`, `except` or `oops`."""

    name: str
    labels: tuple[tuple[str, str], ...]
    body: "Nodes"


@dataclass(frozen=True)
class Reference:
    """`<rule>`, `$clause`, `^` or `&`."""

    sign: str
    name: str = ""


@dataclass(frozen=True)
class Word:
    """A word from the lexicon. One that is not `marked` is its article or preposition."""

    sort: str
    form: str
    marked: bool


@dataclass(frozen=True)
class Number:
    choices: range
    style: str  # `d` for digits, `w` for words, or either.
    ruleset: str


Node = str | Choice | Marked | Reference | Word | Number
Nodes = tuple[Node, ...]


@dataclass(frozen=True)
class Pattern:
    source: str
    groups: tuple[str, ...]
    nodes: Nodes


CLAUSE_REFERENCES = ("order", "timed", "repeated", "if", "when", "whenever")
_TOKEN = re.compile(
    r"""\{(?P<mark>[^:{}]*):\s*
    | <(?P<rule>[a-z0-9_]+)>
    | \$(?P<clause>[a-z]+)
    | @(?P<sort>things|thing|place|person)(?:(?P<how>[.~])(?P<form>[a-z_]+))?
    | \#(?P<low>\d+)-(?P<high>\d+)(?:/(?P<step>\d+))?(?P<style>[dw]?)(?:~(?P<ruleset>[a-z-]*[a-z]))?
    | (?P<text>[^{}<>$@\#()\[\]|^&]+)
    | (?P<sign>.)""",
    re.VERBOSE,
)
_CLOSERS = {"(": ")", "[": "]"}
_PREFIX = re.compile(r"([a-z_ ]+?)\s+>\s")


def parse(source: str) -> Pattern:
    prefix = _PREFIX.match(source)
    groups = tuple(prefix[1].split()) if prefix else ()
    if unknown := [name for name in groups if name not in GROUPS and name not in THINGS]:
        raise PatternError(f"{unknown[0]!r} is no thing or group")
    tokens = list(_TOKEN.finditer(source, prefix.end() if prefix else 0))[::-1]
    return Pattern(source, groups, _until("", tokens))


def clause_labels(words: list[str]) -> dict[str, str]:
    """A goal and an aspect, each of which may be left out."""
    found = {}
    for word in words:
        head = next((h for h in ("goal", "aspect") if word in labels.CLAUSE_HEADS[h]), None)
        if head is None:
            raise PatternError(f"{word!r} is no goal or aspect")
        found[head] = word
    return found


def _until(closer: str, tokens: list[re.Match[str]]) -> Nodes:
    options: list[list[Node]] = [[]]
    while tokens:
        token = tokens.pop()
        if token[0] == closer:
            break
        if token[0] == "|":
            options.append([])
        else:
            options[-1].append(_node(token, tokens))
    else:
        if closer:
            raise PatternError(f"{closer!r} is missing")
    return tuple(options[0]) if len(options) == 1 else (Choice(tuple(map(tuple, options))),)


def _node(token: re.Match[str], tokens: list[re.Match[str]]) -> Node:
    if token["text"]:
        return token["text"]
    if token["mark"] is not None:
        return _marked(token["mark"].split(), _until("}", tokens))
    if token["rule"]:
        return Reference("<", token["rule"])
    if token["clause"] in CLAUSE_REFERENCES:
        return Reference("$", token["clause"])
    if token["sort"]:
        return Word(token["sort"], token["form"] or "", token["how"] != "~")
    if token["low"]:
        choices = range(int(token["low"]), int(token["high"]) + 1, int(token["step"] or 1))
        return Number(choices, token["style"], token["ruleset"] or "")
    if token[0] in _CLOSERS:
        inner = _until(_CLOSERS[token[0]], tokens)
        return Choice((inner,) if token[0] == "(" else (inner, ()))
    if token[0] in ("^", "&"):
        return Reference(token[0])
    raise PatternError(f"{token[0]!r} is out of place")


def _marked(words: list[str], body: Nodes) -> Marked:
    name, rest = (words[0], words[1:]) if words else ("", [])
    if name in labels.CLAUSE_HEADS["role"]:
        return Marked(name, tuple(clause_labels(rest).items()), body)
    if name in ("except", "oops"):
        return Marked(name, (), body)
    if name in labels.SPANS:
        return Marked(name, tuple(_meaning(name, word) for word in rest), body)
    return Marked("part", tuple(map(_part, words or [""])), body)


def _meaning(span: str, word: str) -> tuple[str, str]:
    if span == "target" and word == "plural":
        return "plural", "yes"
    if word in {"target": THINGS, "place": (*AREAS, *FLOORS)}.get(span, ()):
        return "concept", word
    head = {"target": "device", "place": "scope", "quantity": "quantifier"}.get(span)
    if head is None or word not in labels.MEANING_HEADS[head]:
        raise PatternError(f"a {span} cannot be {word!r}")
    return head, word


def _part(word: str) -> tuple[str, str]:
    head, _, label = word.partition("=") if "=" in word else ("number", "", word)
    if label not in labels.PART_HEADS.get(head, ()):
        raise PatternError(f"{word!r} is no role, span or part")
    return head, label
