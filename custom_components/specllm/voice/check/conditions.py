"""Whether the "if" of an order holds. The model only names it."""

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import HomeAssistant, State

from ..act.facts import MEASURING, number_of, word_for
from ..home import Entity
from ..plan import Condition
from ..recall.text import fold
from ..situation import Situation
from .targets import TargetError, Test, find_all, is_place, narrow

# The states that a model writes for each side of something that has only two.
_ACTIVE = {"on", "open", "unlocked", "playing", "running", "cleaning", "mowing", "home", "wet"}
_ACTIVE |= {"detected", "heat", "cool", "opening"}
_INACTIVE = {"off", "closed", "locked", "idle", "paused", "stopped", "docked", "standby", "dry"}
_INACTIVE |= {"not home", "away", "finished", "done", "complete", "completed", "clear"}


def holds(hass: HomeAssistant, condition: Condition, at: Situation) -> bool | None:
    """None if that cannot be told. Of a group, one member is enough."""
    try:
        meant = list(answers_to(hass, condition, at).values())
    except TargetError as err:  # Which is meant does not matter if they agree.
        states = (hass.states.get(entity.entity_id) for entity in err.candidates)
        meant = list({holds_for(condition, state) for state in states if state})
        return meant[0] if len(meant) == 1 else None
    return True if any(meant) else None if None in meant else False


def answers_to(
    hass: HomeAssistant, condition: Condition, at: Situation
) -> dict[Entity, bool | None]:
    """The entities that a condition is about, and whether it holds. Raises TargetError."""
    numeric = condition.above is not None or condition.below is not None
    states = {e: state for e in at.home.entities if (state := hass.states.get(e.entity_id))}
    # A number for a room is what its sensors measure, and not how bright its lights are.
    measured = numeric and bool(is_place(condition.target.name, at))

    def can_tell(entity: Entity) -> bool:
        if entity not in states or (measured and entity.domain not in MEASURING):
            return False
        return not numeric or number_of(states[entity]) is not None

    match = find_all(condition.target, at, can_tell)
    answers = {entity: holds_for(condition, states[entity]) for entity in match.entities}
    preferred: list[Test] = [lambda entity: answers[entity] is not None]
    preferred += [lambda entity: entity.domain == "sensor"] * numeric
    return {entity: answers[entity] for entity in narrow(match, at, preferred).entities}


def is_in(state: State, wanted: str) -> bool | None:
    """Whether a state is the one that the model wrote, in its own word for it."""
    word, actual = fold(wanted), {fold(state.state), fold(word_for(state))}
    if state.state in (STATE_UNAVAILABLE, STATE_UNKNOWN) or not word:
        return None
    if word in actual:
        return True
    if word.startswith("not ") and word != "not home":
        answer = is_in(state, word.removeprefix("not "))
        return None if answer is None else not answer
    if state.domain == "media_player" and word in ("on", "off"):
        return (state.state in ("off", "standby")) == (word == "off")
    if state.domain == "climate" and word in state.attributes.get("hvac_modes", ()):
        return False
    for side, other in ((_ACTIVE, _INACTIVE), (_INACTIVE, _ACTIVE)):
        if word in side and actual & (side | other):
            return bool(actual & side)
    return False if word in map(fold, state.attributes.get("options") or ()) else None


def holds_for(condition: Condition, state: State) -> bool | None:
    if condition.above is None and condition.below is None:
        return is_in(state, condition.state)
    number = number_of(state)
    if number is None:
        return None
    return (condition.above is None or number > condition.above) and (
        condition.below is None or number < condition.below
    )
