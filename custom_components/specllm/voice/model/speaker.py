"""Has the model word an answer. This prompt has no examples and no names, only what was read."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass

from ...api import Json
from ..say.speech import SpeechFilter
from .engine import Engine
from .messages import noted, system, user

ROLE = "You are the voice assistant of a home. Answer in one short, plain sentence."
CONTROL = (
    "About the home, use only the readings that come with the question, and mention the one that "
    "you rely on. "
    "Never say that you did something unless you are told that it was done."
)
NO_CONTROL = "You cannot see or control any device. If asked to, say that device control is off."


def speaking_prefix(sees_home: bool, steady: Sequence[str]) -> Json:
    return {"messages": [system(ROLE, CONTROL if sees_home else NO_CONTROL, *steady)]}


@dataclass(frozen=True)
class Speaker:
    """`messages` are the prefix and the earlier turns. `notes` go before the sentence."""

    engine: Engine
    messages: Sequence[Json]
    notes: Sequence[str]
    sentence: str
    answer_in: str

    async def speak(self, facts: str) -> AsyncGenerator[str]:
        """Speech as it comes. Facts go first, or they would be read out whole."""
        parts = (facts, f"{noted(self.sentence, notes=self.notes)}\n({self.answer_in})")
        request = {"messages": [*self.messages, user("\n\n".join(filter(None, parts)))]}
        speech = SpeechFilter()
        async with aclosing(self.engine.stream(request)) as choices:
            async for choice in choices:
                if text := speech.feed(choice["delta"].get("content") or ""):
                    yield text
        if text := speech.finish():
            yield text
