"""How well a plan's orders to devices fit the home and the sentence, without asking the model."""

from enum import IntEnum

from homeassistant.core import HomeAssistant

from ..plan import Plan
from ..situation import Situation
from .doubts import doubts_of_change, doubts_of_plan
from .proposals import propose
from .targets import TargetError


class Soundness(IntEnum):
    BROKEN = 0  # A target does not exist, or cannot do that.
    DOUBTFUL = 1
    SOUND = 2


def soundness(hass: HomeAssistant, plan: Plan, at: Situation) -> Soundness:
    proposals, best = [], Soundness.SOUND
    for change in plan.changes:
        try:
            proposals.append(propose(hass, change, at))
        except TargetError as err:
            if err.key != "which":
                return Soundness.BROKEN
            best = Soundness.DOUBTFUL
    proposals = [each for each in proposals if each.steps]
    doubts = [doubt for each in proposals for doubt in doubts_of_change(hass, each, at)]
    doubts += doubts_of_plan(plan, proposals, at)
    # An exception to a single device is a word that the model could not place.
    stray = plan.kept and not any(each.is_group for each in proposals)
    # So is a skip on a player that is not playing.
    idle = any(
        not hass.states.is_state(step.entity.entity_id, "playing")
        for each in proposals
        for step in each.steps
        if step.entity and step.goal in ("next", "previous")
    )
    return Soundness.DOUBTFUL if doubts or stray or idle else best
