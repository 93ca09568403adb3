"""The state that "when the washer finishes" waits for."""

from contextlib import suppress

from homeassistant.core import State

from ...api import Json
from ..act.facts import word_for
from ..check.conditions import answers_to
from ..check.targets import TargetError
from ..model import calls
from ..plan import Condition, Plan, Target
from ..turn import Turn

_TWO_STATES = {
    **dict.fromkeys(("person", "device_tracker"), ("home", "not_home")),
    **dict.fromkeys(("binary_sensor", "switch", "light", "fan", "input_boolean"), ("on", "off")),
    **dict.fromkeys(("cover", "valve"), ("open", "closed")),
    "lock": ("locked", "unlocked"),
}


async def watch_for(turn: Turn, plan: Plan, words: str) -> Json | None:
    """A Job's `watch`, from the words of the sentence that say when. None after refusing."""
    at = (await turn.hearing(words)).at
    stated = plan if plan.conditions else await turn.model.planner().plan_among(calls.ONLY_IF)
    known = []
    condition = stated.conditions[0] if stated and stated.conditions else Condition(Target(""))
    with suppress(TargetError):
        answers = answers_to(turn.hass, condition, at) if condition.state else {}
        known = [entity for entity, holds in answers.items() if holds is not None]
    named = at.recalled.named or at.recalled.likely
    states = _states_of(turn.hass.states.get(named[0].entity_id)) if len(named) == 1 else {}
    # Made to write a condition, the model may write any. Choosing among real states is easier.
    if states and (not plan.conditions or named[0] not in known):
        chosen = await turn.model.details.state(words, list(states))
        known, condition = list(named) * bool(chosen), Condition(Target(""), states.get(chosen, ""))
    elif len(named) == 1 and named[0] not in known:
        known = []
    if not known:
        turn.refuse("condition_unknown", "there is no state to wait for")
        return None
    turn.sure &= bool(set(known) & set(at.recalled.likely))
    bounds = {"state": condition.state, "above": condition.above, "below": condition.below}
    return {"entity_ids": [entity.entity_id for entity in known], **bounds}


def _states_of(state: State | None) -> dict[str, str]:
    """Those that an entity can be in, by the word that the model has for each."""
    if state is None:
        return {}
    states = state.attributes.get("options") or _TWO_STATES.get(state.domain, ())
    return {word_for(State(state.entity_id, each, state.attributes)): each for each in states}
