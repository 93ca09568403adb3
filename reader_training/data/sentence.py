"""A sentence whose every part is known, and how it is put together from pieces."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from specllm.reader import labels
from specllm.reader.values.numbers import NumberReader
from specllm.reader.values.parts import Fields, Part, with_numbers
from specllm.reader.values.spans import fields_of


@dataclass(frozen=True)
class Mention:
    """What the words of a target or a place mean. A home can be made to have it, or to lack it."""

    concept: str  # A thing, an area or a floor of things.yaml.
    qualifier: str = ""  # One of its qualifiers, an owner's name, or a number.
    maker: str = ""  # The words name its maker or its model.
    name: str = ""  # The words are its own name, which says nothing of what it is.
    word: str = field(default="", compare=False)  # The noun that was used, in its first form.


@dataclass(eq=False)
class Mark:
    """A clause, whose `name` is its role; a span; or a `part`."""

    name: str
    labels: dict[str, str] = field(default_factory=dict)
    mention: Mention | None = None
    number: float | None = None  # What a part's words should be read as.
    start: int = 0
    end: int = 0


Piece = tuple[str, tuple[Mark, ...]]


@dataclass
class Sentence:
    text: str
    language: str
    kind: str
    asked: str
    marks: list[Mark]  # In spoken order.
    owners: dict[Mark, Mark]  # The clause of each span.

    @property
    def clauses(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.name in labels.CLAUSE_HEADS["role"]]

    def spans(self, clause: Mark | None = None) -> list[Mark]:
        return [span for span, owner in self.owners.items() if clause in (None, owner)]

    def words(self, mark: Mark) -> str:
        return self.text[mark.start : mark.end]

    def parts(self, span: Mark) -> list[Mark]:
        return [m for m in self.marks if m.name == "part" and span.start <= m.start < span.end]

    def fields(self, clause: Mark, numbers: NumberReader) -> dict[str, Fields]:
        parts: dict[str, list[Part]] = {}
        for span in self.spans(clause):
            if span.name in labels.MEASURED:
                found = (
                    Part(m.start, m.end, *each)
                    for m in self.parts(span)
                    for each in m.labels.items()
                )
                parts.setdefault(span.name, []).extend(with_numbers(found, self.text, numbers))
        return fields_of(parts)


def join(pieces: Iterable[Piece]) -> tuple[str, list[Mark]]:
    """The text, with single spaces, and the marks that cover any of it."""
    text, marks, space = "", {}, False
    for piece, open_marks in pieces:
        if not (words := " ".join(piece.split())):
            space = space or bool(piece)
            continue
        space = space or piece[0].isspace()
        if space and text and words[0] not in ",.?!:;" and not _elided(text):
            text += " "
        for mark in open_marks:
            if mark not in marks:
                marks[mark], mark.start = True, len(text)
            mark.end = len(text) + len(words)
        text += words
        space = piece[-1].isspace()
    return text, list(marks)


def _elided(text: str) -> bool:
    """As "l'" and "dell'" are, but not "kids'" or "po'"."""
    return text.endswith("'") and text[-2:-1] not in "so"


def assemble(pieces: list[Piece], language: str, kind: str, asked: str, own: Mark) -> Sentence:
    """`own` is the clause of all that stands outside the marked ones."""
    roles = labels.CLAUSE_HEADS["role"]
    owners: dict[Mark, Mark] = {}
    for text, marks in pieces:
        clause = next((mark for mark in reversed(marks) if mark.name in roles), own)
        owners |= {mark: clause for mark in marks if mark.name in labels.SPANS and text.strip()}
    text, found = join(pieces)
    clauses = [mark for mark in found if mark.name in roles]
    if not clauses:
        own.end = len(text)
        found.insert(0, own)
    for span in [span for span, owner in owners.items() if owner is own and clauses]:
        # A time before or after several clauses belongs to the nearest.
        owners[span] = min(clauses, key=lambda c: max(c.start - span.end, span.start - c.end))
        owners[span].start = min(owners[span].start, span.start)
        owners[span].end = max(owners[span].end, span.end)
    return Sentence(text, language, kind, asked, found, owners)
