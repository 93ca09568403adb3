"""What to read for a question. Reading changes nothing, so recall may add to the model's choice."""

from contextlib import suppress

from ..act.facts import AGENDA, MEASURING
from ..home import Entity
from ..kinds import kind_of
from ..plan import Plan, Purpose
from ..recall.text import contains, fold
from ..situation import Situation
from .doubts import UNSURE
from .targets import TargetError, find_all, is_place

# What people ask about without naming it.
EVERYDAY = ("weather", "person", "device_tracker", *AGENDA)
MOST_GUESSED = 4
POSSIBLY = 0.15  # From these odds, small talk may be a question about the home after all.


def subjects(plan: Plan, at: Situation) -> tuple[list[Entity], bool]:
    """The entities, and whether the sentence or the model pointed to any of them."""
    chosen: list[Entity] = []
    for target in plan.subjects:
        if place := is_place(target.name, at):  # A question about a room is about all of it.
            there = [entity for entity in at.home.entities if place in entity.places]
            chosen += sorted(there, key=lambda entity: entity.domain not in MEASURING)
            continue
        with suppress(TargetError):
            match = find_all(target, at)
            here = [entity for entity in match.entities if entity.area == at.room != ""]
            alone = not (match.group or match.place or at.recalled.places)
            chosen += here if here and alone else match.entities
    # The model often names only one side of a comparison.
    kinds = {entity.unit or kind_of(entity) for entity in chosen}
    covered = {place for entity in chosen for place in entity.places}
    beside = [
        entity
        for entity in at.home.entities
        if (entity.unit or kind_of(entity)) in kinds
        and any(_is_hinted(place, at) for place in set(entity.places) - covered)
    ]
    known = [*chosen, *beside, *at.recalled.named]
    pointed_to = bool(known)
    if not known:
        measuring = at.home.of(MEASURING)
        there = [entity for entity in measuring if set(entity.places) & set(at.recalled.places)]
        known = [*at.recalled.likely[:MOST_GUESSED], *there[:MOST_GUESSED]]
        if plan.odds.get(Purpose.QUESTION, plan.purpose is Purpose.QUESTION) >= POSSIBLY:
            known += at.home.of(EVERYDAY)
    elif plan.subject_certainty < UNSURE and not set(known) & set(at.recalled.likely):
        known += at.home.of(EVERYDAY)
    return [entity for entity in dict.fromkeys(known) if entity.domain != "script"], pointed_to


def _is_hinted(place: str, at: Situation) -> bool:
    """Whether a place was said, or a word that only its name has."""
    if place in at.recalled.places:
        return True
    others = " ".join(other for other in at.home.places if other != place)
    shared = set(fold(place).split()) & set(fold(at.heard).split())
    return any(len(word) > 3 and not contains(others, word) for word in shared)
