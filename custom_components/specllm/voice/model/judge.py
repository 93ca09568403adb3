"""One-word questions to the model, apart from the conversation and from its own plan."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...api import Json
from ..plan import Topic
from ..recall.text import found
from ..situation import Situation
from .engine import Engine
from .messages import assistant, noted, system, user
from .topics import TOPIC_PREFIX, topic_odds

RULES = (
    "A voice assistant heard someone at home, in any language, and may have misheard a word. "
    "Say yes only if the speaker wants the assistant to do exactly that, to that device, now."
)


def _wanted(sentence: str, order: str) -> str:
    return f"{sentence}\n\nDo they want you to {order} now?"


def _prefix(rules: str, examples: Iterable[tuple[str, str]]) -> Json:
    turns = (each for asked, answer in examples for each in (user(asked), assistant(answer)))
    return {"messages": [system(rules), *turns]}


_ALL_OFF = "turn off the lights in the whole home"
# Each action that has a "no" here needs a "yes" too, or the model denies it whatever was said.
_EXAMPLES = (
    (_wanted("Could we get the blower going?", "turn on Blower"), "yes"),
    (_wanted("Never open the hatch", "open Hatch"), "no"),
    (_wanted("Beacon off, I mean the lantern", "turn off Beacon"), "no"),
    (_wanted("Beacon off, I mean the lantern", "turn off Lantern"), "yes"),
    (_wanted("Ich habe gestern den Strahler angemacht", "turn on Strahler"), "no"),
    (_wanted("Switch on the kiln", "turn on Cider Press"), "no"),
    (_wanted("Il fait noir dans le grenier", "turn on the lights in Grenier"), "yes"),
    (_wanted("Is the pump on", "turn on Pump"), "no"),
    (_wanted("mute the ray dio", "mute Roberts Radio (player)"), "yes"),
    (_wanted("Run the blower when it gets warm", "turn on Blower"), "no"),
    (_wanted("Apri il lucernario", "open Lucernario (cover)"), "yes"),
    (_wanted("Ya no hace falta la bomba", "turn off Bomba"), "yes"),
    (_wanted("Schließ das Tor zu", "open Tor"), "no"),
    (_wanted("Make it a bit warmer", "turn up Drayton (thermostat)"), "yes"),
    (_wanted("All the lights off in here", _ALL_OFF), "no"),
    (_wanted("ポンプとヒーターを止めて", "turn off ヒーター"), "yes"),
    (_wanted("We might use the lantern one day", "turn on Lantern"), "no"),
    (_wanted("No lights on but the beacon", _ALL_OFF + ", but not Beacon"), "yes"),
    (_wanted("Apunta clavos y cola", "add clavos, cola to Errands (list)"), "yes"),
    (_wanted("Start the boat pump", "turn on Well Pump"), "no"),
)  # fmt: skip
_REPLIES = (
    ("Ja, bitte", "yes"), ("No", "no"), ("Sim", "yes"), ("Yes, but not yet", "no"),
    ("Go ahead", "yes"), ("いいえ", "no"), ("Да", "yes"), ("What time is it?", "no"),
    ("好", "yes"), ("Sure, and the other one too", "no"),
)  # fmt: skip
_FLOOR = (
    'A home has these floors: {floors}. Which of them does "{place}" mean? '
    "Answer with its name alone, or with None if it means another place."
)
JUDGING_PREFIX = _prefix(RULES, _EXAMPLES)
CONSENT_PREFIX = _prefix(
    "Someone was asked whether to go ahead. Does their reply, in any language, mean yes, "
    "with no condition and nothing added?",
    [(f'"{reply}"', answer) for reply, answer in _REPLIES],
)


@dataclass(frozen=True)
class Judge:
    """A number that it gives is the probability of a yes."""

    engine: Engine
    at: Situation

    async def wants(self, order: str) -> float:
        at = self.at
        return await self._ask(
            JUDGING_PREFIX, _wanted(noted(at.sentence, at.room, at.asked), order)
        )

    async def agrees(self) -> float:
        """Whether the sentence is a yes, and nothing more, to the assistant's question."""
        return await self._ask(CONSENT_PREFIX, f'"{self.at.sentence}"')

    async def topics(self) -> dict[Topic, float]:
        """The odds of each kind of request that the sentence may be."""
        return topic_odds(await self._first_tokens(TOPIC_PREFIX, f'"{self.at.sentence}"'))

    async def floor_meant(self, place: str) -> str:
        """People say "upstairs" for a floor of any name. Empty if it is none of the home's."""
        floors = sorted(self.at.home.floors)
        question = _FLOOR.format(floors=", ".join(floors), place=place)
        answer = await self.engine.decide({"messages": [user(question)], "max_tokens": 16})
        named = [floor for floor in floors if found(floor, answer.text) == 1]
        return named[0] if len(named) == 1 else ""

    async def _ask(self, prefix: Json, question: str) -> float:
        rivals = await self._first_tokens(prefix, question)
        return sum(odds for text, odds in rivals.items() if text.strip().casefold() == "yes")

    async def _first_tokens(self, prefix: Json, question: str) -> dict[str, float]:
        messages = [*prefix["messages"], user(question)]
        answer = await self.engine.decide({"messages": messages, "max_tokens": 1})
        return answer.tokens[0].rivals if answer.tokens else {answer.text: 1.0}
