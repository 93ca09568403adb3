"""Turns each change and tool of a Plan into the steps that it would take."""

from dataclasses import dataclass, field, replace

from homeassistant.components.todo import DATA_COMPONENT as TODO_LISTS
from homeassistant.components.todo import TodoItemStatus
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant, State

from ..act.steps import shows
from ..actions import GOALS, LEAST_KELVIN, LIST_GOALS, Action, action_for
from ..home import Entity
from ..kinds import kinds_of
from ..model.calls import OTHER
from ..options import OPTION, option_step
from ..plan import Call, Change
from ..recall.index import NAMED
from ..recall.text import covered
from ..situation import Situation
from ..step import Step
from ..toolbox import Toolbox, script_of, title_of
from .conditions import is_in
from .scripts import changes_nothing
from .targets import Found, TargetError, Test, find_all, is_place, narrow

_WORTH_ASKING = 0.05
_AREA_MEANT = 0.75


@dataclass
class Proposal:
    """Steps that stand or fall together. A tool has no `change`."""

    steps: list[Step]
    change: Change | None = None
    found: Found | None = None
    kept: list[Entity] = field(default_factory=list)
    guessed: bool = False  # Its target is not the one that the Plan named.

    @property
    def entities(self) -> list[Entity]:
        return list(dict.fromkeys(step.entity for step in self.steps if step.entity))

    @property
    def is_group(self) -> bool:
        return bool(self.found and self.found.group)


def propose(hass: HomeAssistant, change: Change, at: Situation) -> Proposal:
    """Raises TargetError."""
    if _has_idle_area(change, at):
        change = replace(change, target=replace(change.target, area=""))
    if chosen := _propose_option(change, at):
        return chosen
    change = _for_lights(_with_likeliest_goal(change, at), at)
    if change.goal not in GOALS:
        raise TargetError("unable", change.target.name)
    does = GOALS[change.goal].does

    def in_needed_state(entity: Entity) -> bool:
        action, state = action_for(change.goal, entity), hass.states.get(entity.entity_id)
        return bool(action and state and (not action.needs or state.state in action.needs))

    match = find_all(change.target, at, lambda entity: bool(action_for(change.goal, entity)))
    preferred: list[Test] = [lambda entity: entity.domain in does]
    if not match.group or {entity.domain for entity in match.entities} == {"media_player"}:
        preferred.append(in_needed_state)
    if change.goal in ("done", "remove"):
        preferred.append(lambda e: any(_listed(hass, e, item) for item in _items(change)))
    if match.group and len({entity.domain for entity in match.entities}) > 2:  # "Everything".
        match = replace(match, entities=[e for e in match.entities if not e.is_door])
    return steps_for(hass, change, narrow(match, at, preferred), at.timeless)


def steps_for(
    hass: HomeAssistant, change: Change, found: Found, timeless: bool = False
) -> Proposal:
    steps = []
    for entity in found.entities:
        action = action_for(change.goal, entity, change.value)
        assert action
        if change.goal in LIST_GOALS:
            for item in _items(change):
                listed = change.goal != "add" and _listed(hass, entity, item)
                steps.append(Step(action, entity, change.goal, listed or item))
        else:
            assert not isinstance(change.value, tuple)
            steps.append(Step(action, entity, change.goal, change.value))
    if timeless and change.only and change.goal != "off":
        raise TargetError("unable", change.target.name)
    if found.group and not timeless:
        states = {step: hass.states.get(e.entity_id) for step in steps if (e := step.entity)}
        if change.only:
            steps = [s for s in steps if (state := states[s]) and is_in(state, change.only)]
        # What is already so needs no call, and would only lengthen the reply.
        to_do = [s for s in steps if not (state := states[s]) or not _is_done(s, state)]
        steps = to_do or steps
    return Proposal(steps, change, found)


def propose_call(hass: HomeAssistant, call: Call, toolbox: Toolbox, at: Situation) -> Proposal:
    """Raises TargetError."""
    if call.name not in toolbox.others:
        raise TargetError("unable", call.name)
    tool = toolbox.others[call.name]
    entity = at.home.by_id.get(script_of(tool) or "") or Entity("tool.", (title_of(tool),))
    name = "read" if changes_nothing(hass, tool) else "run"
    return Proposal([Step(Action(name, ""), entity, call=call)])


def odds_by_action(change: Change, entity: Entity) -> dict[str, float]:
    """The model's odds, with goals that come to the same for this entity under the likeliest."""
    pooled: dict[str, float] = {}
    firsts: dict[str, str] = {}
    for goal, odds in sorted(change.goal_odds.items(), key=lambda each: -each[1]):
        if action := action_for(goal, entity, goal == "level" or change.value):
            first = firsts.setdefault(goal if action.name in ("set", "mode") else action.name, goal)
            pooled[first] = pooled.get(first, 0) + odds
    return pooled


def _propose_option(change: Change, at: Situation) -> Proposal | None:
    """For a goal that is one of the target's own modes. Raises TargetError."""

    def has_it(entity: Entity) -> bool:
        return not action_for(change.goal, entity) and bool(option_step(entity, change.goal))

    try:
        match = find_all(change.target, at, has_it)
    except TargetError:
        return None
    # "Everything off" is not about a select that has such an option.
    if change.goal in GOALS and match.by != "name":
        return None
    match = narrow(match, at)
    steps = [step for entity in match.entities if (step := option_step(entity, change.goal))]
    return Proposal(steps, replace(change, goal=OPTION, value=change.goal, goal_odds={}), match)


def _for_lights(change: Change, at: Situation) -> Change:
    """A light that is made warmer, or set to thousands, changes its colour."""
    kelvin = isinstance(change.value, float) and change.value >= LEAST_KELVIN
    if not (kelvin or change.for_light) or is_place(change.target.name, at):
        return change
    if any(entity.domain != "light" for entity in find_all(change.target, at).entities):
        return change
    return replace(change, goal="color", value=change.for_light or change.value, goal_odds={})


def _with_likeliest_goal(change: Change, at: Situation) -> Change:
    """Synonyms split the model's odds, so the goal that it wrote may not be its likeliest."""
    if change.value is not None or not change.goal_odds or is_place(change.target.name, at):
        return change
    entities = find_all(change.target, at).entities
    if len({entity.domain for entity in entities}) > 1:
        return change
    odds = odds_by_action(change, entities[0])
    best = max(odds, key=odds.__getitem__, default="level")
    if best == "level" or odds[best] < max(_WORTH_ASKING, change.goal_odds.get(OTHER, 0)):
        return change
    return replace(change, goal=best)


def _has_idle_area(change: Change, at: Situation) -> bool:
    """Whether the model, given no place, has filled in an area at random."""
    area = change.target.area
    known = {at.room, *at.recalled.places, *(entity.area for entity in at.recent)}
    is_area = any(area in entity.areas for entity in at.home.entities)
    # Of several players, the one that is playing is meant.
    players = any(change.target.name in kinds_of(e) for e in at.home.of(("media_player",)))
    return is_area and area not in known and (players or change.area_certainty < _AREA_MEANT)


def _is_done(step: Step, state: State) -> bool:
    return state.state != STATE_UNAVAILABLE and bool(shows(step, state))


def _items(change: Change) -> tuple[str, ...]:
    return change.value if isinstance(change.value, tuple) else ()


def _listed(hass: HomeAssistant, entity: Entity, item: str) -> str:
    """The one open entry of a list that an item's words stand for, if there is one."""
    todo = hass.data[TODO_LISTS].get_entity(entity.entity_id)
    entries = [
        entry.summary or ""
        for entry in (todo.todo_items if todo else None) or ()
        if entry.status != TodoItemStatus.COMPLETED
    ]
    same = [entry for entry in entries if entry.casefold() == item.casefold()]
    alike = same[:1] or [entry for entry in entries if covered(item, entry) >= NAMED]
    return alike[0] if len(alike) == 1 else ""
