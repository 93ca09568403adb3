"""What the reader makes of a sentence. Offsets count code points. All odds are calibrated."""

from dataclasses import dataclass, field

from specllm.reader.values.parts import Fields


@dataclass(frozen=True)
class Candidate:
    """With no `id`, it is "none of them". `fit` is how well the words suit it, wherever it is."""

    id: str | None
    odds: float
    fit: float = 0.0


@dataclass(frozen=True)
class Span:
    name: str
    start: int
    end: int
    text: str
    odds: float
    meaning: dict[str, str] = field(default_factory=dict)  # Of `labels.MEANING_HEADS`.
    links: tuple[Candidate, ...] = ()  # The likeliest first.
    fits: dict[str, float] = field(default_factory=dict)  # By entity, however many there are.


@dataclass(frozen=True)
class Clause:
    """`fields` has the numbers and times, by the name of their spans."""

    start: int
    end: int
    role: str
    goal: str
    aspect: str
    odds: dict[str, float]  # Of those three.
    spans: tuple[Span, ...]
    fields: dict[str, Fields]
    unreadable: str | None = None  # Why it has no fields.


@dataclass(frozen=True)
class Reading:
    """`confidence` is the odds that all of it is right, and `odds` has those of each part."""

    kind: str
    confidence: float
    sure: bool
    kinds: dict[str, float]  # The likeliest few.
    odds: dict[str, float]
    clauses: tuple[Clause, ...]
    words_confidence: float = 1.0  # As if every link were right.
