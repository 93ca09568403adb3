"""Short yes-or-no questions to the model, apart from the conversation and from its own plan."""

from dataclasses import dataclass

from ...api import Json
from ..situation import Situation
from .engine import Engine
from .messages import assistant, noted, system, user

RULES = (
    "A voice assistant heard someone at home, in any language, and may have misheard a word. "
    "Say yes only if the speaker wants the assistant to do exactly that, to that device, now."
)


def _wanted(sentence: str, order: str) -> str:
    return f"{sentence}\n\nDo they want you to {order} now?"


def _agreed(question: str, reply: str) -> str:
    return f"{noted(reply, asked=question)}\n\nIs that a plain yes?"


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
    (_wanted("Open the hatch when it gets warm", "open Hatch"), "no"),
    (_wanted("Ya no hace falta la bomba", "turn off Bomba"), "yes"),
    (_wanted("Schließ das Tor zu", "open Tor"), "no"),
    (_wanted("Make it a bit warmer", "turn up Drayton (thermostat)"), "yes"),
    (_wanted("All the lights off in here", "turn off the lights in the whole home"), "no"),
    (_wanted("ポンプとヒーターを止めて", "turn off ヒーター"), "yes"),
    (_wanted("We might use the lantern one day", "turn on Lantern"), "no"),
    (_wanted("Every light off but the beacon", "turn off the lights in the whole home, but not Beacon"), "yes"),
    (_wanted("Start the boat pump", "turn on Well Pump"), "no"),
    (_agreed("Soll ich Tor öffnen?", "Ja, bitte"), "yes"),
    (_agreed("Shall I open Hatch?", "Yes, but not yet"), "no"),
    (_agreed("Dois-je ouvrir Trappe ?", "Non"), "no"),
    (_agreed("Shall I run Rinse?", "Go ahead"), "yes"),
)  # fmt: skip
JUDGING_PREFIX: Json = {
    "messages": [
        system(RULES),
        *(message for asked, answer in _EXAMPLES for message in (user(asked), assistant(answer))),
    ]
}


@dataclass(frozen=True)
class Judge:
    """Each method gives the probability of a yes."""

    engine: Engine
    at: Situation

    async def wants(self, order: str) -> float:
        at = self.at
        return await self._ask(_wanted(noted(at.sentence, at.room, at.asked), order))

    async def agrees(self) -> float:
        """Whether the sentence is a yes, and nothing more, to the assistant's question."""
        return await self._ask(_agreed(self.at.asked, self.at.sentence))

    async def _ask(self, question: str) -> float:
        messages = [*JUDGING_PREFIX["messages"], user(question)]
        answer = await self.engine.decide({"messages": messages, "max_tokens": 1})
        rivals = answer.tokens[0].rivals if answer.tokens else {answer.text: 1.0}
        return sum(odds for text, odds in rivals.items() if text.strip().casefold() == "yes")
