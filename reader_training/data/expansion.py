"""Fills one pattern at random."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from unicode_rbnf import RbnfEngine

from specllm.reader import labels

from .language import Entry, Language, Section, is_held_out
from .lexicon import Lexicon
from .sentence import Mark, Mention, Piece
from .syntax import Choice, Marked, Node, Nodes, Number, Pattern, PatternError, Reference, Word
from .things import DEFAULT_GROUPS, THINGS

Filler = tuple[Section, Pattern]
_TIME_RULES = {"timed": "when", "repeated": "every"}
_DEEPEST = 24
_HAS_CLAUSES = re.compile(r"\$|\{(do|if|when|whenever)[ :]")


@dataclass(frozen=True)
class _Scope:
    marks: tuple[Mark, ...] = ()
    groups: tuple[str, ...] = ()
    time_rule: str = ""  # What `^` stands for.
    excepted: bool = False
    retracted: bool = False
    depth: int = 0


@cache
def _spell(language: str, number: int, ruleset: str) -> tuple[str, ...]:
    engine = _engine(language)
    if ruleset and f"spellout-{ruleset}" not in engine.rulesets:
        raise PatternError(f"CLDR has no spellout-{ruleset} for {language}")
    spelled = engine.format_number(
        number, ruleset_names=[f"spellout-{ruleset or 'numbering'}"]
    ).text
    return spelled, spelled.replace("-", " ")


@cache
def _engine(language: str) -> RbnfEngine:
    return RbnfEngine.for_language(language)


def on_side(patterns: tuple[Pattern, ...], held_out: bool) -> list[Pattern]:
    """A frame around other clauses is on the side of the clauses that fill it."""
    return [p for p in patterns if "$" in p.source or is_held_out(p.source) == held_out]


def groups_for(clause: dict[str, str]) -> tuple[str, ...]:
    wanted = (DEFAULT_GROUPS.get(clause.get(head, "")) for head in ("aspect", "goal"))
    return (next(filter(None, wanted), "anything"),)


class Expander:
    """`held_out` says which patterns may fill a frame, and None allows all."""

    def __init__(self, lexicon: Lexicon, held_out: bool | None) -> None:
        self.language: Language = lexicon.language
        self._lexicon = lexicon
        self._random: random.Random = lexicon.random
        self._pools = {
            name: [
                (section, pattern)
                for section in sections
                for pattern in section.patterns
                if held_out in (None, is_held_out(pattern.source))
            ]
            for name, sections in (("do", self.language.orders), ("if", self.language.conditions))
        }
        self._pieces: list[Piece] = []
        self._picked: dict[str, tuple[Entry, Mention | None]] = {}
        self._split: dict[Mark, Mark] = {}
        self._filler: Filler | None = None
        self._carets = 0  # How many to pass before the one that takes the time.

    def sentence(
        self, section: Section, pattern: Pattern, filler: Filler | None = None
    ) -> list[Piece]:
        """`filler` is the order or condition for the first of its `$` that can take it."""
        self._pieces, self._picked, self._split, self._filler = [], {}, {}, filler
        scope = _Scope(groups=pattern.groups)
        if _HAS_CLAUSES.search(pattern.source):
            self._nodes(pattern.nodes, scope)
        else:
            self._clause("do", section.labels, pattern.nodes, scope)
        return self._pieces

    def clause(self, role: str, section: Section, pattern: Pattern, rule: str = "") -> list[Piece]:
        self._pieces, self._picked, self._split = [], {}, {}
        self._pooled(role, section, pattern, _Scope(time_rule=rule))
        return self._pieces

    def unmarked(self, patterns: Sequence[Pattern]) -> list[Piece]:
        self._pieces = []
        self._nodes(self._random.choice(patterns).nodes, _Scope(retracted=True))
        return self._pieces

    def _nodes(self, nodes: Nodes, scope: _Scope) -> None:
        if scope.depth > _DEEPEST:
            raise PatternError("a rule holds itself")
        for node in nodes:
            self._node(node, scope)

    def _node(self, node: Node, scope: _Scope) -> None:
        match node:
            case str():
                self._emit(node if self.language.spaces else node.replace(" ", ""), scope)
            case Choice(options):
                self._nodes(self._random.choice(options), scope)
            case Marked():
                self._marked(node, scope)
            case Reference():
                self._reference(node, scope)
            case Word():
                self._word(node, scope)
            case Number():
                self._number(node, scope)

    def _emit(self, text: str, scope: _Scope) -> None:
        self._pieces.append((text, tuple(self._split.get(mark, mark) for mark in scope.marks)))

    def _open(self, mark: Mark, scope: _Scope) -> _Scope:
        """Inside the speaker's own words, or words taken back, nothing more is marked."""
        is_span = mark.name in labels.SPANS
        if scope.retracted or (is_span and any(m.name in labels.SPANS for m in scope.marks)):
            return scope
        if is_span and scope.excepted and mark.name in ("target", "place"):
            mark.name = f"except_{mark.name}"
        free_text = mark.name in ("text", "title", "phrase", "item")
        return replace(scope, marks=(*scope.marks, mark), retracted=free_text)

    def _marked(self, node: Marked, scope: _Scope) -> None:
        found = dict(node.labels)
        if node.name in labels.CLAUSE_HEADS["role"]:
            self._clause(node.name, found, node.body, scope)
        elif node.name == "oops":
            self._nodes(node.body, replace(scope, retracted=True))
        elif node.name == "except":
            self._nodes(node.body, replace(scope, excepted=True))
        else:
            mention = Mention(found.pop("concept")) if "concept" in found else None
            if mention and node.name == "target":
                found["device"] = THINGS[mention.concept].device
            self._nodes(node.body, self._open(Mark(node.name, found, mention), scope))

    def _clause(self, role: str, found: dict[str, str], body: Nodes, scope: _Scope) -> None:
        outside = tuple(m for m in scope.marks if m.name not in labels.CLAUSE_HEADS["role"])
        scope = replace(scope, marks=outside, groups=scope.groups or groups_for(found))
        self._nodes(body, self._open(Mark(role, dict(found)), scope))

    def _pooled(self, role: str, section: Section, pattern: Pattern, scope: _Scope) -> None:
        self._carets = self._random.randrange(pattern.source.count("^") or 1)
        self._clause(role, section.labels, pattern.nodes, replace(scope, groups=pattern.groups))

    def _reference(self, node: Reference, scope: _Scope) -> None:
        scope = replace(scope, depth=scope.depth + 1)
        if node.sign == "<":
            if node.name not in self.language.rules:
                raise PatternError(f"there is no rule <{node.name}>")
            rule = self._random.choice(self.language.rules[node.name])
            self._nodes(rule.nodes, replace(scope, groups=rule.groups or scope.groups))
        elif node.sign == "$":
            role = node.name if node.name in labels.CLAUSE_HEADS["role"] else "do"
            rule_name = _TIME_RULES.get(node.name, "")
            pool = self._pools["do" if role == "do" else "if"]
            pool = [each for each in pool if "^" in each[1].source] if rule_name else pool
            if self._filler and self._filler in pool:
                pool, self._filler = [self._filler], None
            self._pooled(role, *self._random.choice(pool), replace(scope, time_rule=rule_name))
        elif node.sign == "^":
            if scope.time_rule and self._carets == 0:
                self._nodes((" ", Reference("<", scope.time_rule), " "), scope)
            self._carets -= 1
        elif clause := next(
            (m for m in scope.marks if m.name in labels.CLAUSE_HEADS["role"]), None
        ):
            self._split[clause] = Mark(clause.name, dict(clause.labels))

    def _word(self, node: Word, scope: _Scope) -> None:
        sort = node.sort.removesuffix("s")
        if sort not in self._picked:
            self._picked[sort] = self._lexicon.pick(node.sort, scope.groups or ("anything",))
        entry, mention = self._picked.pop(sort) if node.marked else self._picked[sort]
        text = self._lexicon.form(sort, entry, node.form)
        if self._pieces and self._pieces[-1][0][-1:].isalpha() and self.language.spaces:
            text = text[:1].lower() + text[1:]  # The second half of a compound.
        if node.marked:
            found = {"scope": "area"} if sort == "place" else {}
            if sort == "thing" and mention:
                found["plural"] = "yes" if entry.plural else "no"
                found["device"] = "" if mention.name else THINGS[mention.concept].device
            scope = self._open(Mark("target" if sort == "thing" else sort, found, mention), scope)
        self._emit(text, scope)

    def _number(self, node: Number, scope: _Scope) -> None:
        number = self._random.choice(node.choices)
        style = node.style or self._random.choice("dw")
        if style == "w":
            text = self._random.choice(_spell(self.language.code, number, node.ruleset))
        else:
            after_colon = self._pieces and self._pieces[-1][0].endswith(":")
            text = f"{number:02}" if after_colon else str(number)
        if scope.marks and scope.marks[-1].name == "part":
            scope.marks[-1].number = number
        self._emit(text, scope)
