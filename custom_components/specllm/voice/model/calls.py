"""The calls in which the model writes a Plan: their schemas, and how they are read back."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from ...api import Json
from ..actions import LIST_GOALS, STATES, TIMER_ACTIONS
from ..home import Entity
from ..plan import EVERYWHERE, Call, Change, Condition, Plan, Purpose, Target
from ..toolbox import Toolbox

SET, KEEP, ONLY_IF, LATER, TIMER = "set", "keep", "only_if", "later", "timer"
QUESTION, CHAT, IGNORE = "question", "chat", "ignore"
OTHER = "other"  # The way out of the grammar, for a goal that a Plan cannot state.
# A reply's first call tells its purpose. Every call that is not listed here is part of an order.
_PURPOSES = {QUESTION: Purpose.QUESTION, CHAT: Purpose.CHAT, IGNORE: Purpose.NOTHING}
_TEXT: Json = {"type": "string"}
_NUMBER: Json = {"type": "number"}
_ITEMS: Json = {"type": "array", "items": _TEXT}

type Certainty = Callable[[int, str], float]  # Of one argument, by its call's position and its key.


def schemas(toolbox: Toolbox, likely: Iterable[Entity] = ()) -> list[Json]:
    """The tools in OpenAI's form. The names of `likely` are suggested, and never forced."""
    tools = [_function(CHAT, "not about this home", {})]
    if toolbox.sees_home:
        tools += _own(list(likely))
    for name, tool in toolbox.others.items():
        about, parameters = toolbox.describe(tool)
        tools.append(_wrapped(name, about, parameters))
    return tools


def purpose_of(name: str) -> Purpose:
    return _PURPOSES.get(name, Purpose.ACT)


def read(calls: Sequence[Call], odds: Mapping[Purpose, float], certainty: Certainty) -> Plan:
    """A reply that both gives an order and says to ignore it has taken the order back."""
    names = [call.name for call in calls]

    def each(name: str) -> list[Json]:
        return [call.arguments for call in calls if call.name == name]

    changes = [
        change
        for at, call in enumerate(calls)
        if call.name == SET
        for change in _changes(call.arguments, at, certainty)
    ]
    tools = [call for call in calls if call.name == TIMER or call.name.startswith("run_")]
    purpose = purpose_of(names[0])
    if purpose is Purpose.ACT and (IGNORE in names or not (changes or tools or LATER in names)):
        purpose = Purpose.QUESTION if ONLY_IF in names and IGNORE not in names else Purpose.NOTHING
    conditions = [_condition(arguments) for arguments in each(ONLY_IF)]
    return Plan(
        purpose,
        tuple(changes),
        tuple(map(_target, each(KEEP))),
        tuple(conditions),
        LATER in names,
        tuple(map(_target, each(QUESTION) or each(ONLY_IF) * (purpose is Purpose.QUESTION))),
        tuple(tools),
        odds=dict(odds),
        written=tuple(calls),
    )


def write(change: Change) -> Call:
    """The call that the model would have made for a change that a template matched."""
    arguments: Json = {"name": change.target.name}
    if change.target.area:
        arguments["area"] = change.target.area
    if change.goal in STATES:
        arguments |= {"to": change.goal} | ({"by": change.value} if change.value else {})
    else:
        arguments["to" if change.goal == "level" else change.goal] = change.value
    return Call(SET, arguments)


def _own(likely: Sequence[Entity]) -> list[Json]:
    names = {name for entity in likely for name in entity.names}
    places = {name for entity in likely for name in entity.places}
    target = {
        "name": _TEXT | {"x-suggestions": sorted(names | {"lights"})},
        "area": _TEXT | {"x-suggestions": sorted(places | {EVERYWHERE})},
    }
    change = {
        "to": {"anyOf": [{"enum": [*STATES, OTHER]}, _NUMBER]},
        "by": _NUMBER,
        "color": _TEXT,
        "only": {"enum": ["on", "open"]},
        **dict.fromkeys(LIST_GOALS, _ITEMS),
    }
    timer = {
        "action": {"enum": list(TIMER_ACTIONS)},
        **dict.fromkeys(("hours", "minutes", "seconds"), _NUMBER),
        "name": _TEXT,
    }
    return [
        _function(IGNORE, "no change is wanted: a story, a supposition, a prohibition", {}),
        _function(KEEP, "", target),
        _function(LATER, "", {"when": _TEXT}),
        _function(ONLY_IF, "", target | {"is": _TEXT, "above": _NUMBER, "below": _NUMBER}),
        _function(QUESTION, "they ask about a device, sensor, list or calendar", target),
        _function(SET, "they want a change now", target | change),
        _function(TIMER, "", timer),
    ]


def _function(name: str, about: str, fields: Json) -> Json:
    """The first field is required."""
    parameters = {"type": "object", "properties": fields, "required": list(fields)[:1]}
    return _wrapped(name, about, parameters)


def _wrapped(name: str, about: str, parameters: Json) -> Json:
    function = {"name": name, "description": about, "parameters": parameters}
    return {"type": "function", "function": function}


def _target(arguments: Json) -> Target:
    return Target(*(str(arguments.get(key) or "").strip() for key in ("name", "area")))


def _number(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else None


def _condition(arguments: Json) -> Condition:
    above, below = (_number(arguments.get(key)) for key in ("above", "below"))
    return Condition(_target(arguments), str(arguments.get("is") or ""), above, below)


def _changes(arguments: Json, at: int, certainty: Certainty) -> list[Change]:
    """One call may hold several, such as a colour and a brightness."""
    to, by = arguments.get("to"), _number(arguments.get("by"))
    goals: list[tuple[str, str, float | str | tuple[str, ...] | None]] = [
        (key, key, tuple(dict.fromkeys(filter(None, (str(item).strip() for item in items)))))
        for key in LIST_GOALS
        if isinstance(items := arguments.get(key), list) and items
    ]
    if color := arguments.get("color"):
        goals.append(("color", "color", str(color)))
    if (level := _number(to)) is not None:
        goals.append(("to", "level", level))
    elif to and not goals:
        goals.append(("to", str(to), by))
    elif by and not goals:
        goals.append(("by", "higher" if by > 0 else "lower", by))
    target_certainty = certainty(at, "name") * certainty(at, "area")
    only = str(arguments.get("only") or "")
    return [
        Change(_target(arguments), goal, value, only, target_certainty, certainty(at, key))
        for key, goal, value in goals or [("to", OTHER, None)]
    ]
