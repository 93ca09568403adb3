"""Has the language model read an order that the reader is unsure of.

It sees only the devices that may be meant, so its prefix is the same in every home. The reader's
plan goes along as the prediction, so that agreeing costs about one pass.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...client.api import Json
from ..context import TurnContext
from ..home.controls import SERVICES, WHITES
from ..home.entities import Entity
from ..link.targets import is_at, places_of
from ..link.text import joined, letters
from ..link.times import TIMING
from ..types import Clause, Plan, Reading, Route, Span, Step
from .decisions import Call
from .engine import Engine, function, message, noted

MOST_CANDIDATES = 6
RULES = (
    "Someone at home speaks, in any language, and may be misheard. Write what they want as calls. "
    "Copy a name from the devices that are listed, or write their own words if none is meant."
)
# The model names a state: told to "turn off" a lock, it would not know that this unlocks it.
_GOALS = {
    **{word: word for word in ("on", "off", "open", "next", "previous")},
    **{"closed": "close", "locked": "lock", "unlocked": "unlock", "higher": "up", "lower": "down"},
    **{"maximum": "max", "minimum": "min", "paused": "pause", "playing": "resume", "muted": "mute"},
    **{"unmuted": "unmute", "started": "start", "stopped": "stop", "docked": "dock"},
    **{"level": "set", "color": "color", "mode": "mode"},
}
_WORDS = {goal: word for word, goal in _GOALS.items()} | {"turn_on": "on", "turn_off": "off"}
_WORDS |= {"run": "on", "raise": "higher", "lower": "lower", "option": "mode"}
_KINDS = {"question": "state", "chat": "chat", "ignore": "ignore", "other": "other"}
_CONTROLLED = {domain for domains in SERVICES.values() for domain in domains} - {"todo", "calendar"}
_CONTROLLED |= {"select", "input_select"}
# One of each kind of sentence. The devices are made up, so a name that leaks fits nothing.
_EXAMPLES = (
    (
        "Hatch [cover], Dobby [vacuum]",
        "Shut the hatch and send Dobby back",
        "set(Hatch, closed) set(Dobby, docked)",
    ),
    ("Beacon [light]", "Please don't touch the beacon", "ignore()"),
    ("Hatch [cover]", "Did anyone leave the hatch open?", "question()"),
    (
        "lights in Studio, Easel Spot [light, Studio]",
        "I can't see in the studio",
        "set(lights in Studio, on)",
    ),
    ("Tor [gate]", "Mein Bruder hat vorhin das Tor geöffnet", "ignore()"),
    (
        "Boiler [thermostat], Radio [player]",
        "Boiler down three degrees, radio a bit louder",
        "set(Boiler, lower, 3) set(Radio, higher)",
    ),
    ("Pump [switch]", "Pump off at noon", "set(Pump, off) later()"),
    ("Hatch [cover]", "Remind me to shut the hatch", "other()"),
    ("", "Who wrote Dracula?", "chat()"),
    (
        "Spot [light], Veilleuse [light]",
        "Allume le spot, euh non, la veilleuse",
        "set(Veilleuse, on)",
    ),
    ("Beacon [light], Pump [switch]", "Turn off the kiln", "set(kiln, off)"),
    ("Blower [fan, Attic]", "If the attic is over 25, run the blower", "set(Blower, on) only_if()"),
    ("Radio [player]", "Enciende la radio, no, déjalo", "ignore()"),
    ("Markiza [awning]", "Markiza do jednej czwartej", "set(Markiza, level, 25)"),
    ("灯台 [light]", "灯台を青にして", "set(灯台, color, blue)"),
    ("Radio [player]", "She yelled, turn that radio off!", "ignore()"),
)

type Candidates = Mapping[str, Sequence[Entity]]


def planning_prefix(instructions: Sequence[str], names: Sequence[str] = ()) -> Json:
    """The names are drafted, and do not change the prompt."""
    fields = {
        "name": {"type": "string", "maxLength": 80} | ({"x-suggestions": names} if names else {}),
        "to": {"enum": list(_GOALS)},
        "value": {"type": "string", "maxLength": 30, "description": "a number, colour or mode"},
    }
    setting = {"type": "object", "properties": fields, "required": ["name", "to"]}
    tools = [
        function("set", "they want a device changed", setting),
        function("later", "the change is not for now, or is only for a while"),
        function("only_if", "the change has a condition"),
        function("question", "they ask about the home"),
        function("other", "a timer, alarm, reminder, list, calendar or music by name"),
        function("chat", "not about this home"),
        function("ignore", "no change is wanted: a story, a supposition, a prohibition"),
    ]
    messages = [message("system", RULES, *instructions)]
    for devices, sentence, written in _EXAMPLES:
        messages += (noted(sentence, notes=[f"Devices: {devices or 'none'}"]), _example(written))
    return {"messages": messages, "tools": tools, "tool_choice": "required"}


async def async_second_reading(
    engine: Engine,
    context: TurnContext,
    first: tuple[Reading, Plan],
    instructions: tuple[Sequence[str], Sequence[str]],
) -> Reading | None:
    """`instructions` are the steady ones and the notes. None if the reply was cut off."""
    (reading, plan), (steady, notes) = first, instructions
    words = " ".join([*steady, *notes, reading.sentence])
    candidates = await context.hass.async_add_executor_job(
        _candidates, context, reading, plan, words
    )
    listed = ", ".join(_entry(name, each) for name, each in candidates.items()) or "none"
    request = planning_prefix(steady, list(candidates))
    room = context.room.name if context.room else ""
    request["messages"].append(noted(reading.sentence, room, [*notes, f"Devices: {listed}"]))
    request["prediction"] = {"type": "content", "content": _prediction(reading, plan, candidates)}
    calls = await engine.decide(request)
    return _read(reading, calls, candidates) if calls else None


def _candidates(context: TurnContext, reading: Reading, plan: Plan, words: str) -> Candidates:
    """The reader's groups, what it linked, what is named, and what is near."""
    home, spans = context.home, [span for clause in reading.clauses for span in clause.spans]
    places = places_of(context, [span for span in spans if span.name == "place"])
    groups: dict[str, list[Entity]] = {}
    for step in plan.steps:
        if step.entity:
            groups.setdefault(f"{step.action} {step.value}", []).append(step.entity)
    found: dict[str, Sequence[Entity]] = {
        _group_name(reading, each): each
        for each in groups.values()
        if each[1:] and len(plan.entities) > len(reading.clauses)
    }
    grouped = {entity for each in found.values() for entity in each[3:]}
    said = letters(words)
    named = [e for e in home.entities if any(letters(n) and letters(n) in said for n in e.names)]
    linked = home.find(key for span in spans if span.name == "target" for key in span.links)
    near = [e for e in home.of(*sorted(_CONTROLLED)) if e.is_in(places or [context.room])]
    offered = home.find(plan.question.options if plan.question else ())
    pool = [
        *plan.entities,
        *offered,
        *linked[:3],
        *named,
        *context.recent,
        *([] if linked else near),
    ]
    pool = [e for e in dict.fromkeys(pool) if e.domain in _CONTROLLED and e not in grouped]
    pool = [e for e in pool if not places or not e.place or is_at(e, places) or e in plan.entities]
    # Their order must not give the reader's choice away.
    for entity in sorted(pool[: MOST_CANDIDATES + len(reading.clauses)], key=lambda e: e.name):
        label = home.label(entity)
        found[f"{label} ({entity.domain})" if label in found else label] = [entity]
    return found


def _group_name(reading: Reading, entities: Sequence[Entity]) -> str:
    kinds = dict.fromkeys(f"{_kind(entity)}s" for entity in entities)
    areas = list(dict.fromkeys(entity.area for entity in entities))
    kept = [
        span.text for each in reading.clauses for span in each.all("except_target", "except_place")
    ]
    said = " and ".join(span.text for clause in reading.clauses for span in clause.all("place"))
    place = areas[0] if not areas[1:] else said
    name = f"{' and '.join(kinds)} in {place}" if place else f"all {' and '.join(kinds)}"
    return f"{name} except {' and '.join(kept)}" if kept else name


def _kind(entity: Entity) -> str:
    own = {"climate": "thermostat", "media_player": "player", "lawn_mower": "mower"}
    is_telling = entity.domain in ("cover", "media_player") and entity.device_class
    return entity.device_class if is_telling else own.get(entity.domain, entity.domain)


def _entry(name: str, entities: Sequence[Entity]) -> str:
    if entities[1:]:
        return name
    [entity] = entities
    area = [entity.area] if entity.area and entity.area not in name else []
    return f"{name} [{', '.join([_kind(entity), *area, *entity.names[1:3]])}]"


def _prediction(reading: Reading, plan: Plan, candidates: Candidates) -> str:
    """In the engine's compact format for calls."""
    if not plan.steps:
        return {"state": "question()", "chat": "chat()"}.get(reading.topic, "ignore()")
    lines, done = [], set[Entity]()
    for step in plan.steps:
        name = next((key for key, each in candidates.items() if step.entity in each), None)
        if name and step.entity not in done and step.action in _WORDS:
            done.update(candidates[name] if candidates[name][1:] else ())
            fields = {"name": name, "to": _WORDS[step.action], "value": _value(step)}
            written = (f"{k}={json.dumps(v, ensure_ascii=False)}" for k, v in fields.items() if v)
            lines.append(f"set({', '.join(written)})")
    lines += ["later()"] * (reading.topic == "later") + ["only_if()"] * bool(plan.conditions)
    return "\n".join(lines)


def _value(step: Step) -> str:
    return f"{step.value:g}" if isinstance(step.value, int | float) else step.value or ""


def _read(first: Reading, calls: Sequence[Call], candidates: Candidates) -> Reading:
    """The model says which devices and what of them. Times and conditions stay the reader's."""
    names = [call.name for call in calls]
    note = f"the model: {'; '.join(f'{c.name} {list(c.arguments.values())}' for c in calls)}"
    second = replace(
        first, route=Route.MODEL, confidence=1, words_confidence=1, notes=(*first.notes, note)
    )
    if "set" not in names or "ignore" in names:
        kind = "ignore" if "ignore" in names else _KINDS.get(names[0], "other")
        return replace(second, kind=kind, clauses=())
    conditions = [clause for clause in first.clauses if clause.role != "do"]
    if {"later", "only_if"} & set(names) and not conditions and first.topic != "later":
        return replace(second, kind="other", clauses=())
    orders = [_clause(call.arguments, candidates) for call in calls if call.name == "set"]
    for clause in first.clauses:
        orders[0] = orders[0].taking(clause, *TIMING)
    kind = first.kind if first.topic == "later" else "device"
    return replace(second, kind=kind, clauses=(*conditions, *orders))


def _clause(given: Json, candidates: Candidates) -> Clause:
    name, goal, words = (
        str(given.get("name")),
        _GOALS.get(str(given.get("to")), "none"),
        str(given.get("value") or ""),
    )
    meant = next((each for key, each in candidates.items() if joined(key) == joined(name)), ())
    value: Json = {}
    if number := re.match(r"\d+(\.\d+)?", words):
        value = (
            {"number": float(number[0])} if goal in ("set", "up", "down", "color", "next") else {}
        )
    elif goal == "color":
        value = {"color": next((w for w in WHITES if joined(w) == joined(words)), joined(words))}
    spans = (
        Span("target", name, links={None: 1.0}),
        *([Span("value", words)] if goal == "mode" or value else []),
    )
    chosen = tuple(entity.entity_id for entity in meant)
    return Clause(goal, spans, {"value": value} if value else {}, chosen=chosen)


def _example(written: str) -> Json:
    calls = []
    for at, (name, given) in enumerate(re.findall(r"(\w+)\(([^)]*)\)", written)):
        fields = dict(zip(("name", "to", "value"), filter(None, given.split(", ")), strict=False))
        called = {"name": name, "arguments": json.dumps(fields, ensure_ascii=False)}
        calls.append({"id": f"call_{at}", "type": "function", "function": called})
    return message("assistant") | {"tool_calls": calls, "x-example": True}
