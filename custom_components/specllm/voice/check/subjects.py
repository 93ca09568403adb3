"""What to read for a question. Reading changes nothing, so recall may add to the model's choice."""

from contextlib import suppress

from ..act.facts import AGENDA
from ..home import Entity
from ..kinds import kind_of
from ..plan import Plan, Purpose
from ..situation import Situation
from .targets import TargetError, find_all

MOST_GUESSED = 4
POSSIBLY = 0.15  # From these odds, small talk may be a question about the home after all.


def subjects(plan: Plan, at: Situation) -> list[Entity]:
    chosen: list[Entity] = []
    for target in plan.subjects:
        with suppress(TargetError):
            match = find_all(target, at)
            here = [entity for entity in match.entities if entity.area == at.room != ""]
            alone = not (match.group or match.place or at.recalled.places)
            chosen += here if here and alone else match.entities
    # The model often names only one side of a comparison.
    kinds = {kind_of(entity) for entity in chosen} | {e.unit for e in chosen if e.unit}
    beside = [
        entity
        for entity in at.home.entities
        if set(entity.places) & set(at.recalled.places) - {p for e in chosen for p in e.places}
        and {kind_of(entity), entity.unit} & kinds
    ]
    known = [*chosen, *beside, *at.recalled.named]
    if not known and (plan.purpose is Purpose.QUESTION or _possibly(plan)):
        known = [*at.recalled.likely[:MOST_GUESSED], *at.home.of(AGENDA)]
    return [entity for entity in dict.fromkeys(known) if entity.domain != "script"]


def _possibly(plan: Plan) -> bool:
    return plan.odds.get(Purpose.QUESTION, 0) >= POSSIBLY
