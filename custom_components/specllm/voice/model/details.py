"""Has the model pick one detail out of a sentence: a time, some of its words, or a timer's order.

Words are held to the speaker's own, so none can be made up. A time is translated, and never worked
out.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from ...api import Json
from ..actions import TIMER_ACTIONS
from ..plan import Call
from ..times import LENGTH, NONE, ONCE, PATTERN
from .engine import Engine
from .grammar import one_of, some_of
from .messages import calling, system, user
from .planner import whole_calls
from .schemas import TEXT, function

ANSWER = "answer"
DETAIL_TOKENS = 96
MOST_WORDS = 40
SURE_NUMBER = 0.6  # Its probability, for a number that was not said in digits.
_TIME, _TIMER, _CANCEL = "Time?", "Timer?", "Cancel what?"
_STATE, _MEDIUM = "Wait for which? {}", "Artist, album, track or playlist?"
_MEDIA = ("artist", "album", "track", "playlist", "genre", "radio")
_KINDS = ("alarm", "reminder", "timer", "scheduled action", "thing")


class Part(StrEnum):
    """What can be picked out, as the model is asked for it."""

    ORDER = "The order, without when?"
    REMINDER = "Reminder text?"
    TITLE = "Event title?"
    MUSIC = "Song, album and artist?"
    FACT = "The fact?"
    PHRASE = "What will they say?"
    MEANING = "What should happen then?"
    DEVICE = "Name of the device?"
    TOWN = "Which town or country?"


_OPTIONAL = (Part.REMINDER, Part.TOWN, Part.PHRASE)


def _example(sentence: str, question: str, answer: str, **more: str) -> tuple[str, Call]:
    return f"{sentence}\n{question}", Call(ANSWER, {"is": answer, **more})


def _time(sentence: str, time: str) -> tuple[str, Call]:
    return _example(sentence, _TIME, time)


_TAUGHT = "Cuando diga a dormir, apaga la radio"
_EXAMPLES = (
    _example("Mach morgen um elf die Pumpe aus", Part.ORDER, "Mach die Pumpe aus"),
    _example("Once the tank is full, stop the pump", Part.ORDER, "stop the pump"),
    _example("Pon el foco al 20 durante una hora", Part.ORDER, "Pon el foco al 20"),
    _example("Remind me to ring the vet at six", Part.REMINDER, "ring the vet"),
    _example("Erinnere mich morgen daran, Brot zu kaufen", Part.REMINDER, "Brot zu kaufen"),
    _example("Pon un aviso a las seis", Part.REMINDER, NONE),
    _example("Trag für Montag Chorprobe in den Kalender ein", Part.TITLE, "Chorprobe"),
    _example("Put on the album Blue by Joni Mitchell", Part.MUSIC, "Blue by Joni Mitchell"),
    _example("Pon algo de salsa en el taller", Part.MUSIC, "salsa"),
    _example("Keep in mind that the ladder is in the loft", Part.FACT, "the ladder is in the loft"),
    _example(_TAUGHT, Part.PHRASE, "a dormir"),
    _example(_TAUGHT, Part.MEANING, "apaga la radio"),
    _example("Get the big blower going", Part.DEVICE, "big blower"),
    _example("Quel temps fera-t-il à Lyon ?", Part.TOWN, "Lyon"),
    _example("Will it be dry outside on Monday?", Part.TOWN, NONE),
    _example("Sobald Tante weg ist", _STATE.format("at home, away"), "away"),
    _example("Spiel was von Nena", _MEDIUM, "artist"),
    _example("Tea timer, four minutes", _TIMER, "start", length="4 minutes", name="Tea"),
    _example("Wie lange brauchen die Eier noch?", _TIMER, "status", name="Eier"),
    _example("Five more on the hour timer", _TIMER, "extend", length="5 minutes", name="1 hour"),
    _example("Cuenta una hora y media", _TIMER, "start", length="1 hour 30 minutes"),
    _example("Lass den Timer weiterlaufen", _TIMER, "resume"),
    _example("Borra todos los avisos", _CANCEL, "every reminder"),
    _example("Die Pumpe soll nachher doch nicht angehen", _CANCEL, "one scheduled action"),
    _time("Pump off in a quarter of an hour", "in 15 minutes"),
    _time("Sag mir morgen um halb neun Bescheid", "tomorrow at half to 9"),
    _time("When did it last run?", NONE),
    _time("Laisse le spot allumé pendant une heure et demie", "for 1 hour 30 minutes"),
    _time("Get me up at half past six on work days", "every weekday at half past 6"),
    _time("¿Qué hay pasado mañana por la tarde?", "day after tomorrow afternoon"),
    _time("Choir is on the third of May from two till four", "May 3 at 2 until 4"),
    _time("Wie laut war es heute Nacht?", "last night"),
    _time("What's the outlook for Tuesday?", "Tuesday"),
    _time("¿Cuánto gastó ayer la bomba?", "yesterday"),
    _time("Is there anything in October?", "October"),
    _time("Start it when the kiln is cool", ONCE),
    _time("Falls die Luke offen ist, mach die Pumpe aus", NONE),
    _time("明後日の午後3時半に教えて", "day after tomorrow at 3:30 pm"),
    _time("How windy will it be at eight this evening?", "this evening at 8"),
    _time("Avísame el viernes a las diez y media de la mañana", "Friday at 10:30 am"),
    _time("Pumpe um 21 Uhr für zwanzig Minuten an", "at 21:00 for 20 minutes"),
    _time("Cosa c'è nel fine settimana?", "this weekend"),
    _time("Wenn der Ofen fertig ist, mach den Strahler an", ONCE),
    _time("If the tank is low, run the pump", NONE),
    _time("Apágalo dentro de media hora", "in 30 minutes"),
    _time("Beacon to 40 at sunrise", "at sunrise"),
    _time("Montags und freitags um Viertel vor fünf", "every Monday and Friday at quarter to 5"),
    _time("Wie wird es morgen früh?", "tomorrow morning"),
)  # fmt: skip
_RULES = (
    "Answer the question about each sentence. Copy words untranslated. "
    "Put a time into English, and add no day, am or pm that was not said.\n"
    f"Timer actions: {', '.join(TIMER_ACTIONS)}."
)


def _tools(answer: str = "^$", name: str = "") -> list[Json]:
    """The patterns hold the reply, and do not show in the prompt."""
    patterns = {"is": answer, "length": f"^{LENGTH}$", "name": f"^{LENGTH}$|{name or '^$'}"}
    return [function(ANSWER, "", {key: TEXT | {"pattern": p} for key, p in patterns.items()})]


def _turns(examples: Iterable[tuple[str, Call]]) -> list[Json]:
    return [each for asked, call in examples for each in (user(asked), calling([call]))]


DETAILS_PREFIX: Json = {"messages": [system(_RULES), *_turns(_EXAMPLES)], "tools": _tools()}


@dataclass(frozen=True)
class Details:
    """Every method raises SpecLLMError."""

    engine: Engine

    async def time(self, sentence: str, native: Iterable[Sequence[str]] = ()) -> tuple[str, bool]:
        """Text that fits `times.PATTERN`, and whether its numbers can be trusted.

        `native` has examples in the speaker's language, since each tells the time in its own way.
        """
        examples = _turns(_time(*example) for example in native)
        given, sure = await self._ask(sentence, _TIME, _tools(PATTERN), examples)
        return str(given.get("is", NONE)), sure

    async def words(self, sentence: str, part: Part) -> str:
        """Empty if the sentence has no such part."""
        pattern = one_of([NONE] * (part in _OPTIONAL), sentence, MOST_WORDS)
        tools = _tools(some_of(sentence) if part is Part.ORDER else pattern)
        words = str((await self._ask(sentence, part, tools))[0].get("is", NONE)).strip()
        return "" if words == NONE else words

    async def timer(self, sentence: str) -> tuple[Json, bool]:
        """It `is` one of TIMER_ACTIONS, and perhaps a `length` and a `name`."""
        tools = _tools(one_of(TIMER_ACTIONS, "", 0), one_of((), sentence, 3))
        return await self._ask(sentence, _TIMER, tools)

    async def state(self, words: str, states: Sequence[str]) -> str:
        """The one that the words wait for. Empty if none fits."""
        question, tools = _STATE.format(", ".join(states)), _tools(one_of([*states, NONE], "", 0))
        chosen = str((await self._ask(words, question, tools))[0].get("is"))
        return chosen if chosen in states else ""

    async def medium(self, sentence: str) -> str:
        """The kind of thing that is to be played."""
        given, _ = await self._ask(sentence, _MEDIUM, _tools(one_of(_MEDIA, "", 0)))
        return str(given.get("is", ""))

    async def cancelled(self, sentence: str) -> tuple[str, bool]:
        """The kind of thing that is to be cancelled, if one was said, and whether all of it."""
        answers = (f"{count} {kind}" for count in ("one", "every") for kind in _KINDS)
        given, _ = await self._ask(sentence, _CANCEL, _tools(one_of(answers, "", 0)))
        count, *_, kind = str(given.get("is", "one thing")).split()
        return "" if kind == "thing" else kind, count == "every"

    async def _ask(
        self, sentence: str, question: str, tools: list[Json], examples: Sequence[Json] = ()
    ) -> tuple[Json, bool]:
        request = {
            "messages": [*DETAILS_PREFIX["messages"], *examples, user(f"{sentence}\n{question}")],
            "tools": tools,
            "tool_choice": "required",
            "parallel_tool_calls": False,
            "max_tokens": DETAIL_TOKENS,
        }
        answer = await self.engine.decide(request)
        calls = whole_calls(answer)
        numbers = [token for token in answer.tokens if token.piece.strip().isdigit()]
        said = {int(number) for number in re.findall(r"\d+", sentence)}
        sure = all(int(t.piece) in said or t.probability >= SURE_NUMBER for t in numbers)
        return calls[0].arguments if calls else {}, sure
