"""What the goal of a clause means for one entity."""

from collections.abc import Iterator
from dataclasses import replace

from homeassistant.core import State
from homeassistant.util.color import COLORS

from ...client.api import Json
from ..home.controls import LEVELS, WHITES, bounds_of, can_take, option_step, usual_step
from ..home.entities import Entity
from ..link.text import is_said, joined
from ..types import Clause, Step

DOORS = ("garage", "gate", "door", "lock")  # As the reader names them.
# The actions that reach each goal, from the plainest. An entity takes the first that it can.
_ACTIONS = {
    "on": ("turn_on", "run", "start", "open", "resume"),
    "off": ("turn_off", "close", "dock", "pause"),
    "open": ("open", "unlock", "run", "turn_on"),
    "close": ("close", "lock", "turn_off"),
    "lock": ("lock", "close"),
    "unlock": ("unlock", "open"),
    "start": ("start", "turn_on", "run", "resume", "open"),
    "stop": ("stop", "dock", "pause", "close", "turn_off"),
    "pause": ("pause", "dock", "stop"),
    "resume": ("resume", "start", "turn_on"),
    **{goal: (goal,) for goal in ("dock", "next", "previous", "mute", "unmute")},
}
_AT_REST = ("off", "closed", "standby", "docked", "locked")
_SPEEDS = {"low": 33.0, "quiet": 33.0, "medium": 66.0, "high": 100.0, "boost": 100.0}
_SAME_MODES = {"auto": "heat_cool", "quiet": "silent", "medium": "middle"}
_LOT = 3  # How many usual steps "a lot" is.
_WHITE_STEP, _LEAST_KELVIN = 800, 1000


def steps_for(clause: Clause, entity: Entity, state: State) -> list[Step]:
    """None at all if the entity cannot do everything that the clause asks."""
    value, aspect = clause.fields.get("value", {}), aspect_of(clause)
    as_door = clause.means("target", "device") in DOORS
    if as_door and entity.domain in ("light", "media_player", "fan"):
        return []
    wanted = [
        next((step for step in options if can_take(replace(step, aspect=aspect))), None)
        for options in _wishes(clause, value, entity, state)
    ]
    steps = [replace(step, aspect=aspect, as_door=as_door) for step in wanted if step]
    return steps if len(steps) == len(wanted) else []


def rank(clause: Clause, step: Step) -> int:
    """0 for the plainest way to the goal, as opening a cover is to "open"."""
    actions = _ACTIONS.get(clause.goal, ())
    return actions.index(step.action) if step.action in actions else 0


def aspect_of(clause: Clause) -> str:
    """The quantity that is spoken of. A unit tells it best."""
    unit = clause.fields.get("value", {}).get("unit")
    if unit == "percent" and clause.aspect in ("none", "temperature", "white"):
        return "percent"
    if unit == "degree":
        return "temperature"
    return "none" if clause.aspect == "white" else clause.aspect


def _wishes(clause: Clause, value: Json, entity: Entity, state: State) -> Iterator[list[Step]]:
    """For each thing that is asked for, the steps that would do it, from the best."""
    goal, number, words = clause.goal, value.get("number"), clause.words("value")
    is_light = entity.domain == "light"
    is_kelvin = value.get("unit") == "kelvin" or (is_light and (number or 0) >= _LEAST_KELVIN)
    if is_kelvin or "color" in value or goal == "color":
        yield _colors(entity, number or 0 if is_kelvin else value.get("color") or joined(words))
        if is_kelvin or number is None:
            return
        goal = "set"
    elif is_light and goal in ("up", "down") and clause.aspect in ("white", "temperature"):
        yield [] if value.get("unit") == "degree" else [_whiter(entity, state, goal == "up")]
        return
    elif "mode" in value or goal == "mode" or (goal == "set" and words and number is None):
        yield _modes(entity, value.get("mode", ""), words or clause.text, clause.aspect)
        if number is None or "mode" not in value:
            return
        goal = "set"
    if goal in ("next", "previous"):
        yield [Step(goal, entity, number)]
    elif goal in ("up", "down", "max", "min") or number is not None:
        yield _levels(goal, value, entity, state)
    else:
        if goal == "toggle":
            goal = "on" if state.state in _AT_REST else "off"
        is_paused = state.state == "paused" and entity.device_class != "tv"
        actions = ("resume",) * (goal == "on" and is_paused) + _ACTIONS.get(goal, ())
        yield [Step(action, entity) for action in actions]


def _levels(goal: str, value: Json, entity: Entity, state: State) -> list[Step]:
    number, rises = value.get("number"), goal in ("up", "max")
    if entity.domain not in LEVELS:
        return []
    if entity.domain in ("cover", "valve") and (goal in ("max", "min") or not value):
        return [Step("open" if rises else "close", entity)]
    least, most = bounds_of(state)
    if goal in ("max", "min"):
        return [Step("set", entity, float(most if rises else least))]
    if goal in ("up", "down"):
        size = _LOT * usual_step(state) if value.get("size") == "lot" else number
        plain = [Step("turn_on", entity)] if rises and state.state == "off" and not number else []
        return [Step("raise" if rises else "lower", entity, size), *plain]
    number = float(number or 0)
    if goal == "close" and LEVELS[entity.domain].attribute == "current_position":
        number = 100 - number
    fits = min(least, 0) <= number <= most if entity.domain == "light" else least <= number <= most
    return [Step("set", entity, number)] if fits else []


def _colors(entity: Entity, color: float | str) -> list[Step]:
    if isinstance(color, str) and color not in WHITES:
        return [Step("color", entity, color)] if color in COLORS else []
    kelvin = Step("color", entity, WHITES[color] if isinstance(color, str) else float(color))
    return [Step("color", entity, color), kelvin] if color == "white" else [kelvin]


def _whiter(entity: Entity, state: State, warmer: bool) -> Step:
    if not (now := state.attributes.get("color_temp_kelvin")):
        return Step("color", entity, WHITES["warm_white" if warmer else "cool_white"])
    least, most = (state.attributes.get(f"{end}_color_temp_kelvin", now) for end in ("min", "max"))
    kelvin = now - _WHITE_STEP if warmer else now + _WHITE_STEP
    return Step("color", entity, float(min(most, max(least, kelvin))))


def _modes(entity: Entity, mode: str, words: str, aspect: str) -> list[Step]:
    """One that is named outright comes before one that the reader has translated."""
    options = sorted(
        entity.options, key=lambda each: (each[0] == "fan_mode") != (aspect == "speed")
    )
    names = {joined(words), joined(mode), joined(_SAME_MODES.get(mode, ""))} - {""}
    exact = [each for each in options if joined(each[1]) in names]
    said = [each for each in options if is_said(each[1].replace("_", " "), words)]
    steps = [option_step(entity, *each) for each in exact or sorted(said, key=lambda e: -len(e[1]))]
    if mode in _SPEEDS and entity.domain == "fan":
        steps.append(Step("set", entity, _SPEEDS[mode]))
    return steps
