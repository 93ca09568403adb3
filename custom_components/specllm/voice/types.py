"""The values that pass between the stages. None is changed once it is made."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from enum import StrEnum, auto
from typing import Self

from homeassistant.util.ulid import ulid_now

from ..client.api import Json
from .home.entities import Entity, Place


class Route(StrEnum):
    """What understood a sentence."""

    MATCH = auto()
    READER = auto()
    MODEL = auto()


@dataclass(frozen=True)
class Span:
    """Some words of a clause. `links` has the odds of each ID, with None for "none of them"."""

    name: str
    text: str = ""
    meaning: Mapping[str, str] = field(default_factory=dict)
    links: Mapping[str | None, float] = field(default_factory=dict)  # The likeliest first.
    fits: Mapping[str, float] = field(default_factory=dict)
    start: int = 0  # In the sentence.
    is_taught: bool = False  # The household has said what these words mean.


@dataclass(frozen=True)
class Clause:
    """docs/reader-labels.md has the labels. `chosen` IDs are settled, and need no linking."""

    goal: str = "none"
    spans: tuple[Span, ...] = ()
    fields: Mapping[str, Json] = field(default_factory=dict)
    aspect: str = "none"
    role: str = "do"
    text: str = ""
    unreadable: str = ""
    chosen: tuple[str, ...] = ()

    def all(self, *names: str) -> list[Span]:
        return [span for span in self.spans if span.name in names]

    def first(self, name: str) -> Span | None:
        return next(iter(self.all(name)), None)

    def words(self, name: str) -> str:
        return " ".join(span.text for span in self.all(name))

    def means(self, name: str, key: str) -> str:
        return span.meaning.get(key, "") if (span := self.first(name)) else ""

    def without(self, *names: str) -> Self:
        spans = tuple(span for span in self.spans if span.name not in names)
        fields = {name: each for name, each in self.fields.items() if name not in names}
        return replace(self, spans=spans, fields=fields)

    def taking(self, other: Clause, *names: str) -> Self:
        """With the spans of these names that another clause has, in place of its own."""
        names = tuple(name for name in names if other.first(name))
        rest = self.without(*names)
        fields = {name: other.fields[name] for name in names if name in other.fields}
        return replace(
            rest, spans=(*rest.spans, *other.all(*names)), fields={**rest.fields, **fields}
        )


@dataclass(frozen=True)
class Reading:
    """What a sentence asks for, in labels. A template and the language model give one too."""

    sentence: str
    kind: str
    clauses: tuple[Clause, ...] = ()
    confidence: float = 1.0
    words_confidence: float = 1.0  # The same, whatever its words are linked to.
    route: Route = Route.READER
    kinds: Mapping[str, float] = field(default_factory=dict)
    odds: Mapping[str, float] = field(default_factory=dict)
    notes: tuple[str, ...] = ()  # What the language model made of it, for the debug view.

    @property
    def clause(self) -> Clause:
        """The first that is no condition. Most kinds have only one."""
        return next((each for each in self.clauses if each.role == "do"), Clause())

    @property
    def topic(self) -> str:
        return self.kind.partition(".")[0]


@dataclass(frozen=True)
class Caller:
    """Who spoke, and to which agent. A job runs with the rights that they have by then."""

    agent_id: str
    subentry_id: str
    language: str
    user_id: str | None = None
    device_id: str | None = None
    satellite_id: str | None = None


@dataclass(frozen=True)
class Condition:
    """`goal` is a state as the reader names it, or `is` for the very state in `value`."""

    entity_ids: tuple[str, ...]
    goal: str
    value: float | str | None = None
    aspect: str = "none"
    of_all: bool = False


@dataclass(frozen=True)
class When:
    """With `watch` it waits for a state, and gives up at `due`. `spoken` is how it is read back.

    `wall` is the local time, with no zone, if a clock time was said and not a length. It repeats
    on `weekdays`, or `every` so many seconds, or each time that the state comes if it `recurs`.
    """

    due: datetime
    spoken: str
    weekdays: tuple[int, ...] = ()
    watch: Condition | None = None
    wall: datetime | None = None
    every: float = 0
    recurs: bool = False
    sun: tuple[str, float] | None = None  # `rise` or `set`, and the seconds after it.
    skipped: tuple[date, ...] = ()

    def __post_init__(self) -> None:
        # Two local times are compared by the clock's face, which is wrong when the clocks change.
        object.__setattr__(self, "due", self.due.astimezone(UTC))

    @property
    def repeats(self) -> bool:
        return bool(self.weekdays or self.every or self.recurs)


@dataclass(frozen=True)
class Step:
    """One action, by its key in the phrase files, on at most one entity.

    `aspect` and `places` are what was said of it, for the gate to hold the entity to.
    """

    action: str
    entity: Entity | None = None
    value: float | str | None = None
    data: Json = field(default_factory=dict)
    record: Job | Note | None = None
    when: str = ""  # The time that it is about, as it is spoken.
    aspect: str = field(default="none", compare=False)
    places: tuple[Place, ...] = field(default=(), compare=False)
    as_door: bool = field(default=False, compare=False)  # The speaker called its entity a door.

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for two steps that would do the same."""
        return (
            self.action,
            self.entity,
            self.value,
            repr(self.data),
            self.record and self.record.uid,
        )


@dataclass(frozen=True, kw_only=True)
class Job:
    """Steps for later, a reminder or an alarm. `text` is how it is listed."""

    text: str
    kind: str
    when: When
    caller: Caller
    steps: tuple[Step, ...] = ()
    lasts: float = 0
    is_missed: bool = False  # It is only kept in case the clock was wrong.
    is_paused: bool = False
    uid: str = field(default_factory=ulid_now)

    @property
    def is_pending(self) -> bool:
        return not (self.is_missed or self.is_paused)

    @property
    def is_bare(self) -> bool:
        """Whether its text only repeats what it waits for: "tell me when the washer is done"."""
        return self.text.casefold() == self.when.spoken.casefold()


@dataclass(frozen=True, kw_only=True)
class Note:
    """A fact has only text. A phrase has `words` and steps, and a name `words` and an entity."""

    text: str
    words: str = ""
    steps: tuple[Step, ...] = ()
    entity_id: str = ""
    is_alias: bool = False  # The name is in Home Assistant's registry for as long as it is kept.
    uid: str = field(default_factory=ulid_now)


@dataclass(frozen=True, kw_only=True)
class Correction:
    """`words` mean the entity or place with the ID `meant`.

    With no ID they are a whole sentence, which stands for `sentence`, or else asks for nothing.
    """

    words: str
    meant: str = ""
    sentence: str = ""
    uid: str = field(default_factory=ulid_now)


@dataclass(frozen=True)
class Refusal:
    """`phrase` is a key of the phrase files, and `reason` is for the debug view."""

    phrase: str
    reason: str
    name: str = ""


@dataclass(frozen=True)
class Question:
    """`phrase` asks for the `span` that a clause lacks, or for one of the `options`, by its ID."""

    phrase: str
    span: str = "which"
    options: Mapping[str, str] = field(default_factory=dict)
    clause: int = 0


@dataclass(frozen=True)
class UndoRecord:
    """What would take a sentence's changes back, and the names of those that nothing would."""

    steps: tuple[Step, ...]
    lost: tuple[str, ...] = ()


@dataclass(frozen=True)
class Plan:
    """All that is to be done or told for a sentence. Nothing in it has been checked."""

    steps: tuple[Step, ...] = ()
    conditions: tuple[Condition, ...] = ()  # All must hold now.
    when: When | None = None
    lasts: float = 0  # The seconds after which the steps are taken back.
    phrase: str = ""  # The steps are to be remembered under these words.
    question: Question | None = None
    untimed: tuple[Step, ...] = ()  # For later, once the question has given them a time.
    refusals: tuple[Refusal, ...] = ()
    told: str = ""  # An answer, worded from the `subjects` as they are now.
    subjects: tuple[Entity, ...] = ()
    confidence: float = 1.0
    doubts: tuple[str, ...] = ()  # Reasons to ask for a yes, however sure the reading is.
    matched: bool = False  # A template matched the whole sentence, and it singles its target out.
    indirect: bool = False  # The speaker did not name what changes, as in a taught phrase.
    agreed: bool = False
    undoes: UndoRecord | None = None
    undoing: tuple[Step, ...] = ()  # A correction runs these first, and at once.
    offer: Plan | None = None  # To be offered once the steps have run.

    @property
    def is_empty(self) -> bool:
        """Such a plan leaves the sentence to the language model."""
        return not (self.steps or self.undoing or self.question or self.refusals or self.told)

    @property
    def entities(self) -> list[Entity]:
        return list(dict.fromkeys(step.entity for step in self.steps if step.entity))


class UnplannedError(Exception):
    """An ability cannot go on. Its `plan` only refuses, or asks."""

    def __init__(self, cause: Refusal | Question) -> None:
        super().__init__(cause)
        self.plan = Plan(question=cause) if isinstance(cause, Question) else Plan(refusals=(cause,))


def refusing(phrase: str, reason: str, name: str = "") -> UnplannedError:
    return UnplannedError(Refusal(phrase, reason, name))


@dataclass(frozen=True)
class Verdict:
    """Only the gate makes one. `allowed` may run, and `held` may after a yes."""

    allowed: Plan = field(default_factory=Plan)
    held: Plan | None = None
    refusals: tuple[Refusal, ...] = ()
    reasons: tuple[str, ...] = ()


@dataclass(frozen=True)
class Result:
    """`problem` is a key of the phrase files, and `detail` is for the debug view."""

    step: Step
    value: float | str | None = None  # The level that was set, or the title that plays.
    data: Json = field(default_factory=dict)
    problem: str = ""
    detail: str = ""
    under_way: bool = False  # It was accepted, but the state does not show it yet.
    was_so: bool = False  # The state showed it before it ran.
    undo: tuple[Step, ...] | None = None  # None if nothing can take it back.


@dataclass(frozen=True)
class Outcome:
    """All that came of a sentence. With `talks`, the language model has the word."""

    reading: Reading
    verdict: Verdict = field(default_factory=Verdict)
    results: tuple[Result, ...] = ()
    talks: bool = False

    @property
    def failed(self) -> bool:
        return any(result.problem for result in self.results)

    @property
    def offered(self) -> Plan | None:
        """What a yes would do."""
        is_done = bool(self.results) and not self.failed
        return self.verdict.held or (self.verdict.allowed.offer if is_done else None)

    @property
    def entities(self) -> list[Entity]:
        """What was changed, read or offered."""
        allowed, held = self.verdict.allowed, self.verdict.held or Plan()
        return list(dict.fromkeys([*allowed.entities, *held.entities, *allowed.subjects]))
