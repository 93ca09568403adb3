"""Has the language model write a question that is beyond the reader as a query.

It chooses among calls under a grammar, and code gives the answer. Its words are never spoken.
"""

import re
from dataclasses import replace

from ...client.api import Json
from ..abilities.memory import facts_for
from ..context import TurnContext
from ..home.entities import Entity
from ..link.text import is_mentioned
from ..reckon.units import UNITS
from ..thresholds import MAYBE_A_QUESTION, MAYBE_ASKED_OF
from ..types import Clause, Plan, Reading, Route, Span
from .decisions import Call
from .engine import Engine, function, message, noted

MOST_CANDIDATES = 5
RULES = "Someone asks a question, in any language. Do not answer it. Write it as one call."
_SUMS, _CLOCKS = ("chat.maths", "chat.convert"), ("chat.time", "chat.date")
_ABOUT_DEVICES = ("state", "history")
_UNIT_NAMES = {unit.partition("-")[2].replace("-", " "): unit for unit in UNITS}
# The calls that take no argument, by the kind of reading that each stands for.
_PLAIN = {
    "agenda": ("calendar", "about their own appointments and plans"),
    "state.list": ("todo", "about their shopping or to-do list"),
    "forecast": ("weather", "about the weather at home"),
    "notes": ("notes", "about something that they told the assistant to remember"),
}


def _taking(name: str, about: str, /, **fields: Json) -> Json:
    return function(name, about, {"type": "object", "properties": fields, "required": [*fields]})


_CALCULATE = _taking(
    "calculate",
    "arithmetic, in digits and signs and not worked out, such as (3 + 4) * 2, 15% * 80 or 9^0.5",
    expression={"type": "string", "pattern": r"^[0-9 .+*/^()%-]{3,60}$"},
)
_UNIT = {"type": "string", "pattern": "^[a-z ]{2,28}$"}
_CONVERT = _taking(
    "convert",
    "one unit of measure into another, each by its English name",
    amount={"type": "number"},
    given=_UNIT,
    wanted=_UNIT,
)
_CLOCK = _taking(
    "time_in",
    "the time in a place, by its IANA time zone, such as Europe/Paris",
    zone={"type": "string", "pattern": "^[A-Z][a-z]{3,9}/[A-Za-z_/]{3,28}$"},
)
_OTHER = function("other", "none of these fits")
_CHAT = function("chat", "general knowledge, advice, a joke, a story or small talk")


def calls_for(context: TurnContext, reading: Reading, plan: Plan) -> list[Json]:
    """What the question may be. There are none if the reader has settled it."""
    refused = {each.phrase for each in plan.refusals}
    if reading.kind in _SUMS:
        return [_CALCULATE, _CONVERT, _CHAT] if "silent" in refused else []
    if reading.kind in _CLOCKS:
        return [_CLOCK, _OTHER] if "no_area" in refused else []
    if plan.told or plan.steps or plan.question:
        return []
    rivals = {kind for kind, each in reading.kinds.items() if each >= MAYBE_A_QUESTION} - {
        reading.kind
    }
    if reading.kind == "chat" and "notes" in reading.kinds and facts_for(context, reading.sentence):
        rivals.add("notes")
    calls = [function(*_PLAIN[kind]) for kind in _PLAIN if kind in rivals]
    calls += [_CALCULATE, _CONVERT] if rivals & {*_SUMS} else []
    is_of_device = reading.topic in _ABOUT_DEVICES and "no_entity" in refused
    is_of_device |= any(kind.partition(".")[0] in _ABOUT_DEVICES for kind in rivals)
    if is_of_device and (names := list(_candidates(context, reading))):
        calls.append(_taking("look", "about just this device", name={"enum": names}))
    if reading.kind != "chat" and "chat" in rivals:
        return [*calls, _CHAT, _OTHER]
    return calls and [*calls, _CHAT if reading.kind == "chat" else _OTHER]


async def async_query(
    engine: Engine, context: TurnContext, reading: Reading, calls: list[Json]
) -> Reading | None:
    """The question as the model reads it. None if it is none of the `calls`."""
    messages = [message("system", RULES), noted(reading.sentence)]
    written = await engine.decide(
        {"messages": messages, "tools": calls, "parallel_tool_calls": False}
    )
    if not written or (second := _read(context, reading, written[0])) is None:
        return None
    note = f"the model: {written[0].name} {list(written[0].arguments.values())}"
    return replace(second, route=Route.MODEL, notes=(*reading.notes, note))


def _candidates(context: TurnContext, reading: Reading) -> dict[str, Entity]:
    """Those that the reader did not rule out, or else those whose name is in the sentence."""
    links = [
        each
        for clause in reading.clauses
        for span in clause.all("target")
        for each in span.links.items()
    ]
    found = context.home.find(key for key, odds in links if odds >= MAYBE_ASKED_OF)
    if not links:
        entities = context.home.entities
        found = [e for e in entities if any(is_mentioned(n, reading.sentence) for n in e.names)]
    return {context.home.label(entity): entity for entity in found[:MOST_CANDIDATES]}


def _read(context: TurnContext, first: Reading, call: Call) -> Reading | None:
    given, clause = call.arguments, first.clause
    if call.name in ("calculate", "convert"):
        return _sum(context, first, given)
    if call.name == "time_in":
        town = Span("town", clause.words("town"), {"zone": str(given.get("zone"))})
        return replace(
            first, clauses=(replace(clause, spans=(*clause.without("town").spans, town)),)
        )
    if call.name == "look" and (entity := _candidates(context, first).get(str(given.get("name")))):
        # Its state is told with no yes or no, which would rest on the model's choice.
        clause = replace(clause.without("place"), goal="read", chosen=(entity.entity_id,))
        return replace(
            first, kind=first.kind if first.topic == "history" else "state", clauses=(clause,)
        )
    kinds = {name: kind for kind, (name, _) in _PLAIN.items()} | {"chat": "chat"}
    timed = Clause().taking(clause, "time")
    return replace(first, kind=kinds[call.name], clauses=(timed,)) if call.name in kinds else None


def _sum(context: TurnContext, first: Reading, given: Json) -> Reading | None:
    """One number may be unsaid, as the count is in an average. More, and it has done the sum."""
    units = [_UNIT_NAMES.get(str(given.get(key)).removesuffix("s")) for key in ("given", "wanted")]
    if len({unit.partition("-")[0] for unit in units if unit}) > 1:  # As from cups to grams.
        return replace(first, kind="chat", clauses=())
    text = str(given.get("expression", ""))
    if isinstance(amount := given.get("amount"), int | float):
        text = f"{amount} {given.get('given')} = {given.get('wanted')}"
    digits = [span.meaning.get("digits", "") for span in first.clause.spans]
    said = {*re.findall(r"\d+", " ".join([first.sentence, *digits])), "0", "100"}
    if len({*re.findall(r"\d+", text)} - said) > 1:
        return None
    text = text.replace(".", context.phrasebook.phrases["decimal"])
    return replace(first, kind="chat.maths", sentence=text, clauses=(Clause(),))
