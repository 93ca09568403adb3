"""The calls in which the model writes a Plan: their schemas, and how they are read back."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Protocol

from ...api import Json
from ..actions import LIST_GOALS, STATES, is_color
from ..home import Home
from ..kinds import kind_words
from ..options import option_words
from ..plan import EVERYWHERE, Call, Change, Condition, Plan, Purpose, Target
from ..recall.text import joined
from ..situation import Situation
from ..toolbox import Toolbox, script_of
from .grammar import one_of
from .schemas import TEXT, function

SET, ONLY_IF, LATER, TIMER = "set", "only_if", "later", "timer"
REMIND, REMEMBER, UNDO = "remind", "remember", "undo"
# These only say what sort of thing is wanted. Other prompts have the examples for the details.
HINTS = (LATER, TIMER, REMIND, REMEMBER, UNDO)
RUN = "run_"
BRIEF_CHARACTERS = 90
QUESTION, CHAT, IGNORE = "question", "chat", "ignore"
OTHER = "other"  # The way out of the grammar, for a goal that a Plan cannot state.
THAT_ARE = " that are "  # Joins a kind to the state that its members must be in.
_TORN = 0.15
MOST_NAMES = 200
NAME_WORDS, ITEM_WORDS = 4, 12
# A reply's first call tells its purpose. Every call that is not listed here is part of an order.
_PURPOSES = {QUESTION: Purpose.QUESTION, CHAT: Purpose.CHAT, IGNORE: Purpose.NOTHING}
_SHORT_TEXT: Json = TEXT | {"maxLength": 40}
# A level is quoted like a state. An opening quote shares a token with the "=" before it, so
# otherwise the model would have to choose between a word and a number before it came to either.
_DIGITS = r"-?[0-9]{1,4}(\.[0-9]{1,2})?"
# A model that may not write a unit or a fraction writes something worse in its place.
_LEVEL = rf"({_DIGITS}) ?(%|°[CF]?|K)?|([1-9])/([1-9])"
# Nor does it find "higher" when the word that it has in mind is barred. It then drops the word.
_DIRECTIONS = {
    **dict.fromkeys(("higher", "brighter", "louder", "warmer", "faster", "more"), "higher"),
    **dict.fromkeys(("lower", "dimmer", "darker", "quieter", "cooler", "slower", "less"), "lower"),
}
_WARMTH = {"warmer": "warm white", "cooler": "cool white"}
_STEPS = "|".join([*_DIRECTIONS, "next", "previous"])
_BOUND = rf"(above|below) ({_DIGITS})"


class Certainties(Protocol):
    """How sure the model was, given a call's position and an argument's key."""

    def of_value(self, call: int, key: str) -> float: ...

    def of_call(self, call: int) -> float:
        """That it should write this call at all, and not stop before it."""

    def rivals(self, call: int, key: str) -> dict[str, float]:
        """The likeliest beginnings of a quoted value."""

    def sequels(self, call: int, key: str) -> dict[str, float]:
        """The likeliest texts in the place of its closing quote."""


def schemas(toolbox: Toolbox, at: Situation | None = None, earlier: str = "") -> list[Json]:
    """The tools in OpenAI's form. A sentence changes their grammar, but not the prompt."""
    tools = [function(CHAT, "not about this home", {})]
    if toolbox.sees_home:
        tools += _own(*(_texts(at, f"{earlier} {at.heard}") if at else [TEXT] * 4))
    for name, tool in toolbox.others.items():
        # The fields, and the rest of a long description, are read only once the tool is chosen.
        entity = toolbox.home.by_id.get(script_of(tool) or "")
        about = toolbox.describe(tool)[0].partition("Aliases: ")[0].partition(". ")[0]
        about = textwrap.shorten(about, BRIEF_CHARACTERS, placeholder="")
        names = (
            [each for each in entity.names if joined(each) not in joined(name)] if entity else []
        )
        tools.append(function(name, ": ".join(filter(None, (" or ".join(names), about))), {}))
    return tools


def purpose_of(name: str) -> Purpose:
    return _PURPOSES.get(name, Purpose.ACT)


def read(calls: Sequence[Call], heads: Mapping[str, float], sure: Certainties) -> Plan:
    """A reply that both gives an order and says to ignore it has taken the order back.

    `heads` has the odds of each name that the first call could have had.
    """
    odds: dict[Purpose, float] = {}
    for head, probability in heads.items():
        odds[purpose_of(head)] = odds.get(purpose_of(head), 0) + probability
    names = [call.name for call in calls]

    def each(name: str) -> list[Json]:
        return [call.arguments for call in calls if call.name == name]

    changes = [
        change
        for at, call in enumerate(calls)
        if call.name == SET
        for change in _changes(call.arguments, at, sure)
    ]
    tools = [call for call in calls if call.name.startswith(RUN)]
    hint = next((name for name in names if name in HINTS), "")
    purpose = purpose_of(names[0])
    if purpose is Purpose.ACT and (IGNORE in names or not (changes or tools or hint)):
        purpose = Purpose.QUESTION if ONLY_IF in names and IGNORE not in names else Purpose.NOTHING
    conditions = [_condition(arguments) for arguments in each(ONLY_IF)]
    return Plan(
        purpose,
        tuple(changes),
        tuple(Target(str(name)) for given in each(SET) for name in given.get("except") or ()),
        tuple(conditions),
        tuple(map(_target, each(QUESTION) or each(ONLY_IF) * (purpose is Purpose.QUESTION))),
        tuple(tools),
        hint,
        heads.get(SET, 0) + heads.get(ONLY_IF, 0) if heads else 1.0,
        odds=odds,
        subject_certainty=sure.of_value(0, "name"),
        written=tuple(calls),
    )


def without_strays(call: Call, home: Home) -> Call:
    """A model that has more to say than a call can hold puts it in whichever argument is left."""
    name = joined(str(call.arguments.get("name", "")))
    domains = {entity.domain for entity in home.entities if name in map(joined, entity.names)}
    if call.name != SET or not name or not domains or "to" not in call.arguments:
        return call
    strays = [*LIST_GOALS] * ("todo" not in domains) + ["color"] * ("light" not in domains)
    return Call(SET, {key: value for key, value in call.arguments.items() if key not in strays})


def write(change: Change) -> Call:
    """The call that the model would have made for a change that a template matched."""
    arguments: Json = {"name": change.target.name}
    if change.target.area:
        arguments["area"] = change.target.area
    if change.goal in STATES:
        arguments["to"] = change.goal + (f" by {change.value:g}" if change.value else "")
    elif change.goal == "level":
        arguments["to"] = f"{change.value:g}"
    else:
        arguments[change.goal] = change.value
    return Call(SET, arguments)


def _texts(at: Situation, said: str) -> tuple[Json, Json, Json, Json]:
    """The schemas of a name, a place, a list's item and a device's own mode."""
    home = at.home
    entities = (*at.recalled.likely, *at.recent) if home.entities[MOST_NAMES:] else home.entities
    names = {name for entity in entities for name in entity.names}
    places = {EVERYWHERE, *home.places}
    kinds = kind_words(home) | {f"{kind}{THAT_ARE}on" for kind in ("lights", "fans", "speakers")}
    return (
        TEXT
        | {"pattern": one_of(names | places | kinds, said, NAME_WORDS)}
        | {"x-suggestions": sorted(names | {"lights"})},
        TEXT | {"pattern": one_of(places, said, 2), "x-suggestions": sorted(places)},
        TEXT | {"pattern": one_of((), said, ITEM_WORDS)},
        TEXT | {"pattern": one_of({OTHER, *(w for e in entities for w in option_words(e))}, "", 0)},
    )


def _own(name: Json, area: Json, item: Json, option: Json) -> list[Json]:
    target = {"name": name, "area": area}
    level = TEXT | {"pattern": f"^(({_LEVEL})( ({_STEPS}))?|({_STEPS})( by ({_LEVEL}))?)$"}
    state = TEXT | {"pattern": f"^(([a-z]+ )?{_BOUND} ?(%|°[CF]?)?|(not )?[a-z]{{1,12}})$"}
    change = {
        "to": {"anyOf": [{"enum": [*STATES, OTHER]}, level, option], "description": "or a number"},
        "color": TEXT | {"pattern": "^([A-Za-z ]{3,24}|[0-9]{4} ?K?)$"},
        "except": {"type": "array", "items": name, "maxItems": 6},
        **{goal: {"type": "array", "items": item} for goal in LIST_GOALS},
    }
    return [
        function(IGNORE, "no change is wanted: a story, a supposition, a prohibition", {}),
        function(LATER, "", {"when": _SHORT_TEXT}),
        function(ONLY_IF, "", {"name": name, "is": state}, ["is"]),
        function(QUESTION, "they ask about a device, sensor, list or calendar", target),
        function(SET, "they want a change now", target | change, ["to", "color", *LIST_GOALS]),
        *(function(hint, "", {}) for hint in HINTS if hint != LATER),
    ]


def _target(arguments: Json) -> Target:
    return Target(*(str(arguments.get(key) or "").strip() for key in ("name", "area")))


def _number(value: object) -> float | None:
    if not (match := re.fullmatch(_LEVEL, str(value))):
        return None
    return float(match[1]) if match[1] else round(100 * float(match[4]) / float(match[5]), 0)


def _condition(arguments: Json) -> Condition:
    state = str(arguments.get("is") or "")
    bounds = {match[1]: float(match[2]) for match in re.finditer(_BOUND, state)}
    return Condition(_target(arguments), state, bounds.get("above"), bounds.get("below"))


def _changes(arguments: Json, at: int, sure: Certainties) -> list[Change]:
    """One call may hold several, such as a colour and a brightness."""
    # The amount may come first, as it does in "ten percent brighter".
    given = re.sub(rf"^(.+) ({_STEPS})$", r"\2 by \1", str(arguments.get("to") or ""))
    to, _, by = given.partition(" by ") if re.search(" by -?[0-9]", given) else (given, "", "")
    word, to = to, _DIRECTIONS.get(to, to)
    goals: list[tuple[str, float | str | tuple[str, ...] | None]] = [
        (key, tuple(dict.fromkeys(filter(None, (str(item).strip() for item in items)))))
        for key in LIST_GOALS
        if isinstance(items := arguments.get(key), list) and items
    ]
    # A colour turns a light on, so it cannot go with any other state.
    color = str(arguments.get("color") or "")
    if kelvin := _number(color):
        goals.append(("color", kelvin))
    elif color and (not to or (is_color(color) and to not in STATES.keys() - {"on"})):
        goals.append(("color", color))
    if (level := _number(to)) is not None:
        goals.append(("level", level))
    elif to and not goals:
        goals.append((to, _number(by)))
    name, _, only = str(arguments.get("name") or "").partition(THAT_ARE)
    target = _target(arguments | {"name": name})
    rivals = _goal_odds(sure.rivals(at, "to"), word)
    # After a number, the model may nearly have gone on to say that it is a step.
    after = _goal_odds({text.strip(): p for text, p in sure.sequels(at, "to").items()})
    steps = [goal for goal in ("higher", "lower") if after.get(goal, 0) >= _TORN]
    if given != arguments.get("to") and to in STATES:  # So its first token was a number's.
        rivals[to] = rivals.get(to, 0) + rivals.pop("level", 0)
    return [
        Change(
            target,
            goal,
            value,
            only,
            sure.of_call(at),
            sure.of_value(at, "name"),
            sure.of_value(at, "area"),
            sure.of_value(at, "to"),
            rivals if goal in (*STATES, "level") else {},
            steps[0] if steps and goal == "level" else "",
            _WARMTH.get(word, ""),
        )
        for goal, value in goals or [(OTHER, None)]
    ]


def _goal_odds(beginnings: Mapping[str, float], written: str = "") -> dict[str, float]:
    odds: dict[str, float] = {}
    for text, probability in beginnings.items():
        word = text.partition(" ")[0]
        known = [each for each in (*STATES, *_DIRECTIONS, OTHER) if each.startswith(word)]
        if word in STATES:  # "Cool" is a goal itself, unless it began a written "cooler".
            known = [written if written.startswith(word) else word]
        goals = {_DIRECTIONS.get(each, each) for each in known} or {"level"}
        for goal in goals if word else ():
            odds[goal] = odds.get(goal, 0) + probability / len(goals)
    return odds
