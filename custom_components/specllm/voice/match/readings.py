"""Turns a template's intent and slots into a reading, to be planned and checked like any other."""

from typing import Any

from hassil import RecognizeResult

from ...client.api import Json
from ..act.timers import INTENTS, timer_reversal
from ..context import TurnContext
from ..say.chat_log import QUESTION_MARKS
from ..types import Clause, Reading, Result, Route, Span, Step
from .templates import is_households

# The goal that each intent stands for, the domain that it implies, and the slot of its value.
_INTENTS = {
    "HassTurnOn": ("on", "", ""),
    "HassTurnOff": ("off", "", ""),
    "HassMediaPause": ("pause", "media_player", ""),
    "HassMediaUnpause": ("resume", "media_player", ""),
    "HassMediaNext": ("next", "media_player", ""),
    "HassMediaPrevious": ("previous", "media_player", ""),
    "HassMediaPlayerMute": ("mute", "media_player", ""),
    "HassMediaPlayerUnmute": ("unmute", "media_player", ""),
    "HassSetVolume": ("set", "media_player", "volume_level"),
    "HassSetVolumeRelative": ("up", "media_player", "volume_step"),
    "HassVacuumStart": ("start", "vacuum", ""),
    "HassVacuumReturnToBase": ("dock", "vacuum", ""),
    "HassLawnMowerStartMowing": ("start", "lawn_mower", ""),
    "HassLawnMowerDock": ("dock", "lawn_mower", ""),
    "HassLightSet": ("set", "light", "brightness"),
    "HassFanSetSpeed": ("set", "fan", "percentage"),
    "HassSetPosition": ("set", "", "position"),
    "HassClimateSetTemperature": ("set", "climate", "temperature"),
    "HassHumidifierSetpoint": ("set", "humidifier", "humidity"),
    "HassListAddItem": ("add", "todo", ""),
    "HassListCompleteItem": ("complete", "todo", ""),
    "HassListRemoveItem": ("remove", "todo", ""),
}
# Home Assistant turns a lock on to lock it.
_SWITCHED = {"lock": ("lock", "unlock"), "cover": ("open", "close"), "valve": ("open", "close")}
_ONE_AT_A_TIME = ("media_player", "vacuum", "lawn_mower", "climate")


def to_reading(context: TurnContext, sentence: str, result: RecognizeResult) -> Reading | None:
    """None for what is no order to a device or a list, such as the household's own intent."""
    slots = {name: entity.value for name, entity in result.entities.items()}
    if is_households(result) or result.intent.name not in _INTENTS:
        return None
    goal, implied, slot = _INTENTS[result.intent.name]
    domain = slots.get("domain") or result.context.get("domain") or implied
    name = "" if slots.get("name") == "all" else str(slots.get("name") or "")
    device_class = slots.get("device_class") or ""
    if not (domain and isinstance(domain, str) and isinstance(device_class, str)):
        return None
    if goal in ("on", "off") and domain in _SWITCHED:
        goal = _SWITCHED[domain][goal == "off"]
    goal, value = _value(goal, slots, slot)
    if name:
        meant = [entity for entity in context.home.entities if name in entity.names]
    else:
        meant = [e for e in context.home.of(domain) if device_class in ("", e.device_class)]
    plural = "no" if name or domain in _ONE_AT_A_TIME else "yes"
    fits = dict.fromkeys((entity.entity_id for entity in meant), 1.0)
    spans = [
        Span("target", name or device_class, {"plural": plural}, fits=fits),
        *_places(context, result),
    ]
    if domain in _ONE_AT_A_TIME and not _names_anything(result):
        del spans[1:]  # The caller's room only settles a tie among these.
    if domain == "todo":
        spans[0] = Span("target", name, links=dict.fromkeys(fits, 1.0))
        spans.append(Span("item", str(slots.get("item", "")).strip()))
    clause = Clause(goal, tuple(spans), {"value": value} if value else {}, text=sentence)
    return Reading(
        sentence, "device.list" if domain == "todo" else "device", (clause,), route=Route.MATCH
    )


def is_firm(context: TurnContext, sentence: str, result: RecognizeResult) -> bool:
    """Whether it holds even against a sure reading of the reader's.

    Templates ignore punctuation, so they take "Kitchen light on?" for an order. Those that name no
    target or place take "all the shutters" for the ones in the caller's room, and their answers
    about doors and windows miss the sensors.
    """
    is_order = result.intent.name in _INTENTS and not may_be_question(context, sentence)
    return is_households(result) or (is_order and _names_anything(result))


def may_be_question(context: TurnContext, sentence: str) -> bool:
    polite = any(word.casefold() in sentence.casefold() for word in context.phrasebook.skip_words)
    return sentence.rstrip().endswith(QUESTION_MARKS) and not polite


def only_asks(result: RecognizeResult) -> bool:
    prefixes = ("HassGet", "HassClimateGet", "HassTimerStatus", "HassNevermind", "HassRespond")
    return result.intent.name.startswith(prefixes)


def may_be_handed_over(result: RecognizeResult) -> bool:
    """An order to a device never is, unless the household wrote its template."""
    name, slots = result.intent.name, result.entities
    misses_sensors = name == "HassGetState" and "device_class" in slots and "name" not in slots
    return is_households(result) or "Timer" in name or (only_asks(result) and not misses_sensors)


def handed_over(result: RecognizeResult) -> tuple[Result, ...]:
    """What Home Assistant's own handler changed. Of all that, only timers can be undone."""
    action = next((key for key, name in INTENTS.items() if name == result.intent.name), "intent")
    step = Step(action, data={key: entity.value for key, entity in result.entities.items()})
    return () if only_asks(result) else (Result(step, undo=timer_reversal(step)),)


def _names_anything(result: RecognizeResult) -> bool:
    """An area that was taken from the caller's room has no text."""
    return any(e.text for key, e in result.entities.items() if key in ("name", "area", "floor"))


def _value(goal: str, slots: dict[str, Any], slot: str) -> tuple[str, Json]:
    given = slots.get(slot)
    if slot == "volume_step":
        is_number = isinstance(given, int | float)
        rises = given > 0 if isinstance(given, int | float) else given == "up"
        return "up" if rises else "down", {"number": abs(float(given or 0))} if is_number else {}
    if slot == "brightness" and given is None:
        if color := slots.get("color"):
            return "color", {"color": str(color).replace(" ", "_" if "white" in str(color) else "")}
        return "color", {"number": float(slots.get("temperature", 0)), "unit": "kelvin"}
    return goal, {} if given is None else {"number": float(given)}


def _places(context: TurnContext, result: RecognizeResult) -> list[Span]:
    combination = (result.intent_metadata or {}).get("slot_combination")
    # Some languages have no template for "everywhere" but the one for the speaker's room.
    is_all = str(result.response).endswith("_all") or combination == "domain_all"
    if is_all and "name" not in result.entities:
        return [Span("place", meaning={"scope": "everywhere"})]
    said = {e.value for key, e in result.entities.items() if key in ("area", "floor")}
    ids = [key for key, place in context.home.places.items() if place.name in said]
    return (
        [Span("place", str(min(said)), {"scope": "area"}, dict.fromkeys(ids, 1.0))] if ids else []
    )
