"""The steps that would take a step back, worked out from the states just before it runs."""

from dataclasses import replace

from homeassistant.core import State

from ..context import TurnContext
from ..home.controls import RELATIVE, can_take, level_of, option_step
from ..home.entities import Entity
from ..home.states import shows
from ..say.moments import label_of, spoken_due, spoken_rule
from ..store.formats import ACTION, ALARM, REMINDER
from ..types import Job, Note, Step
from .timers import timer_reversal

_KEEPING = {ACTION: "schedule", REMINDER: "remind", ALARM: "alarm"}
_OPPOSITES = {"add": "remove", "remove": "add", "complete": "reopen", "reopen": "complete"}
_OPPOSITES |= {"next": "previous", "previous": "next"}
_BY_STATE = {
    state: action
    for states, action in {
        "off standby": "turn_off",
        "on": "turn_on",
        "open opening": "open",
        "closed closing": "close",
        "paused idle": "pause",
        "playing": "resume",
        "cleaning mowing": "start",
        "docked returning": "dock",
        "locked": "lock",
        "unlocked": "unlock",
    }.items()
    for state in states.split()
}
_COLORS = {"color_temp": "color_temp_kelvin"}
_COLORS |= {mode: f"{mode}_color" for mode in ("hs", "xy", "rgb", "rgbw", "rgbww")}
_MOMENTARY = ("script", "button", "input_button", "calendar", "assist_satellite", "notify")


def reversal(context: TurnContext, step: Step) -> tuple[Step, ...] | None:
    """None if it cannot be taken back."""
    if record := step.record:
        return (_restoring(context, record),)
    if (entity := step.entity) is None or step.action == "read":
        return () if step.action == "read" else timer_reversal(step)
    before = context.state(entity)
    if entity.domain in _MOMENTARY or step.data.get("done"):
        return None
    if step.action == "join":
        return (Step("leave", entity),)
    if step.action == "transfer":
        source = context.home.by_id.get(step.data["source"])
        return (Step("transfer", source, data={"source": entity.entity_id}),) if source else None
    if step.action in _OPPOSITES:
        return (Step(_OPPOSITES[step.action], entity, step.value),)
    if entity.domain == "scene":
        members = context.home.find(before.attributes.get("entity_id", ()))
        steps = [each for member in members for each in _whole(member, context.state(member))]
    else:
        steps = _attribute(step, entity, before) or _state(entity, before)
    return tuple(filter(can_take, steps)) or None


def keeping(context: TurnContext, record: Job | Note) -> Step:
    """The step that stores a record, in the place of any with its ID."""
    if isinstance(record, Note):
        return Step("remember", value=record.text, record=record)
    book = context.phrasebook
    record = replace(record, when=replace(record.when, spoken=spoken_rule(book, record.when)))
    if record.is_paused:
        return Step("suspend", value=label_of(book, record), record=record)
    action, when = _KEEPING[record.kind], spoken_due(book, record.when)
    if record.kind == ALARM and (details := record.text.partition(" (")[2]):
        when = f"{when} ({details}"
    return Step("notify" if record.is_bare else action, value=record.text, record=record, when=when)


def _restoring(context: TurnContext, record: Job | Note) -> Step:
    """The step that leaves a record's place in its store as it is now."""
    if isinstance(record, Note):
        note = context.notes.records.get(record.uid)
        return keeping(context, note) if note else Step("forget", value=record.text, record=record)
    if job := context.jobs.records.get(record.uid):
        return keeping(context, job)
    return Step("cancel", value=label_of(context.phrasebook, record), record=record)


def _attribute(step: Step, entity: Entity, before: State) -> list[Step]:
    """For a step that changes something other than the state."""
    if step.action == "option":
        return [each for each in _options(entity, before) if each.data.keys() == step.data.keys()]
    if step.action in ("mute", "unmute"):
        return [Step("mute" if before.attributes.get("is_volume_muted") else "unmute", entity)]
    is_level = step.action in ("set", *RELATIVE) and entity.domain not in ("light", "fan")
    return _level(entity, before) if is_level else []


def _whole(entity: Entity, before: State) -> list[Step]:
    keeps_level = entity.domain in ("climate", "humidifier", "media_player")
    return _state(entity, before) + (_level(entity, before) if keeps_level else [])


def _state(entity: Entity, before: State) -> list[Step]:
    attributes, action = before.attributes, _BY_STATE.get(before.state)
    plain = [Step(action, entity)] if action else []
    if entity.domain == "light" and before.state == "on":
        # A percentage would round the brightness.
        keys = ("brightness", _COLORS.get(attributes.get("color_mode", ""), ""))
        data = {key: attributes[key] for key in keys if attributes.get(key) is not None}
        return [Step("restore", entity, data=data)]
    if entity.domain == "fan" and before.state == "on":
        return _options(entity, before) or _level(entity, before) or plain
    if entity.domain in ("cover", "valve", "number", "input_number"):
        return _level(entity, before) or plain
    if entity.domain in ("climate", "water_heater", "select", "input_select"):
        return _options(entity, before)[:1]
    return plain


def _level(entity: Entity, before: State) -> list[Step]:
    step = Step("set", entity, level_of(before))
    return [step] if step.value is not None and can_take(step) else []


def _options(entity: Entity, state: State) -> list[Step]:
    steps = (option_step(entity, *each) for each in entity.options)
    return [step for step in steps if shows(step, state)]
