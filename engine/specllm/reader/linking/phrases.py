"""The words that are to be linked, with what the encoder made of them."""

from dataclasses import dataclass

from specllm.kernels.graph import Floats
from specllm.reader import labels
from specllm.reader.reading import Candidate
from specllm.reader.scores import Scores

Purpose = tuple[bool, str, str]  # Whether the clause asks, its goal and its aspect.


@dataclass(frozen=True)
class Phrase:
    """The words of a place, or of a thing with all that its clause says of it."""

    sort: str
    text: str
    vector: Floats
    links: tuple[Candidate, ...] = ()
    places: tuple["Phrase", ...] = ()  # With their links.
    device: Floats | None = None  # The odds of each kind of device.
    plural: bool = False
    purpose: Purpose = (False, labels.NONE, labels.NONE)


def asks(kind: str, role: str) -> bool:
    """Whether a clause's goal is a state to look at, and not one to bring about."""
    return role != "do" or kind.startswith(("state", "history"))


def place_phrase(text: str, scores: Scores, tokens: range) -> Phrase:
    return Phrase("place", text, scores.vector("place", tokens))


def thing_phrase(text: str, scores: Scores, tokens: range, purpose: Purpose) -> Phrase:
    vector, device = scores.vector("thing", tokens), scores.pooled("device", tokens)
    plural = scores.best("plural", tokens)[0] == "yes"
    return Phrase("thing", text, vector, device=device, plural=plural, purpose=purpose)
