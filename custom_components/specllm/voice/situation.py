"""All that the stages know about one sentence before any of them has decided what it means."""

from dataclasses import dataclass

from .history import QUESTION_MARKS
from .home import Entity, Home
from .recall.index import Recalled


@dataclass(frozen=True)
class Situation:
    home: Home
    sentence: str
    room: str = ""  # Where the speaker stands.
    recent: tuple[Entity, ...] = ()  # What the last turn acted on, read or offered.
    asked: str = ""  # The assistant's question, if the sentence answers one.
    caller_notes: str = ""  # What the automation that began the conversation has to add.
    timeless: bool = False  # The order is not for now, so present states say nothing about it.
    recalled: Recalled = Recalled()  # noqa: RUF009 - frozen

    @property
    def has_question_mark(self) -> bool:
        return self.sentence.rstrip().endswith(QUESTION_MARKS)

    @property
    def heard(self) -> str:
        """The words that may name a target: "yes" takes its own from the question."""
        parts = (self.caller_notes, self.asked, self.sentence) if self.asked else (self.sentence,)
        return " ".join(filter(None, parts))
