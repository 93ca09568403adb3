"""What is known of a sentence from any source. Public sets label only some of it."""

from dataclasses import dataclass, field

from specllm.reader import labels

from .sentence import Mention, Sentence

Allowed = tuple[str, ...]  # The true label is one of these.


@dataclass(frozen=True)
class Stretch:
    """A clause, a span or a part, with the labels of each head that is known."""

    start: int
    end: int
    labels: dict[str, Allowed]
    mention: Mention | None = None


@dataclass(frozen=True)
class Lesson:
    """In a `complete` one, whatever is not marked is known to be absent."""

    text: str
    language: str
    kinds: Allowed
    asked: str = "none"
    clauses: list[Stretch] = field(default_factory=list)
    spans: list[Stretch] = field(default_factory=list)  # Their names are under "tag".
    parts: list[Stretch] = field(default_factory=list)
    complete: bool = False
    plain: list[Stretch] = field(default_factory=list)  # Known to be in no span.


def lesson_of(sentence: Sentence) -> Lesson:
    lesson = Lesson(
        sentence.text, sentence.language, (sentence.kind,), sentence.asked, complete=True
    )
    for mark in sentence.marks:
        known: dict[str, Allowed] = {head: (label,) for head, label in mark.labels.items() if label}
        if mark.name == "part":
            lesson.parts.append(Stretch(mark.start, mark.end, known))
        elif mark.name in labels.SPANS:
            if mark.name in labels.TARGETS:
                known.setdefault("plural", ("no",))
            if mark.name in labels.PLACES:
                known.setdefault("scope", ("area",))
            lesson.spans.append(
                Stretch(mark.start, mark.end, known | {"tag": (mark.name,)}, mark.mention)
            )
        else:
            plain: dict[str, Allowed] = {
                "role": (mark.name,),
                "goal": (labels.NONE,),
                "aspect": (labels.NONE,),
            }
            lesson.clauses.append(Stretch(mark.start, mark.end, plain | known))
    return lesson
