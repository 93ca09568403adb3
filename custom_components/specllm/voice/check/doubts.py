"""Reasons to look at a proposal twice. None of them knows a word of any language."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from homeassistant.core import HomeAssistant

from ..act.steps import shows
from ..actions import GOALS, LIST_GOALS
from ..home import Entity
from ..kinds import kinds_of, singular
from ..options import OPTION
from ..plan import EVERYWHERE, Plan, Purpose
from ..recall.index import NAMED
from ..recall.text import covered, fold, found, grams
from ..situation import Situation
from ..step import Step
from ..toolbox import Toolbox, is_assists_own
from .proposals import Proposal, odds_by_action
from .targets import ALIKE

SURE = 0.8
LIKELY = 0.5
UNSURE = 0.3  # For a name, whose probability is split among its spellings.
WIDEST_STEP = 10  # In degrees. A greater one was meant as a temperature, or as something else.


@dataclass(frozen=True)
class Doubt:
    """The model's second opinion can settle a doubt. Only a yes settles a `grave` one."""

    reason: str
    grave: bool = False


def is_so_already(hass: HomeAssistant, proposal: Proposal) -> bool:
    states = (hass.states.get(s.entity.entity_id if s.entity else "") for s in proposal.steps)
    return all(state and shows(s, state) for s, state in zip(proposal.steps, states, strict=True))


def doubts_of_plan(plan: Plan, proposals: Sequence[Proposal], at: Situation) -> Iterator[Doubt]:
    if plan.odds.get(Purpose.ACT, 1) < SURE:
        yield Doubt("the model is unsure that this is an order")
    if any(change.certainty < SURE for change in plan.changes):
        yield Doubt("the model is unsure how many orders there are")
    targets = [c.target for c in plan.changes + plan.conditions] + list(plan.kept)
    items = [str(step.value) for each in proposals for step in each.steps]
    meant = [e for each in proposals for e in each.kept + each.entities * (not each.is_group)]
    used = " ".join(
        [
            *(text for target in targets for text in (target.name, target.area)),
            *(text for entity in meant for text in entity.names + entity.places),
            *(each.found.place for each in proposals if each.found),
            *(at.sentence for call in plan.tools if call.arguments),  # Its fields hold IDs.
            *items,
        ]
    )
    grouped = [entity for each in proposals if each.is_group for entity in each.entities]
    touched = {entity for each in proposals for entity in each.entities}
    if kept := [entity for each in proposals for entity in each.kept]:
        spoken = any(covered(target.name, at.heard) >= ALIKE for target in plan.kept)
        if not spoken and not set(kept) & {*at.recalled.likely, *at.recent}:
            yield Doubt("no exception was said", grave=not at.recalled.places)
    if at.asked and at.recalled.named and not touched & {*at.recalled.named, *at.recent}:
        yield Doubt("the question was about something else", grave=True)
    for entity in set(at.recalled.named) - set(at.recent):
        if not any(covered(name, used) >= NAMED for name in entity.names):
            # It may be an exception that the model has missed.
            grave = entity in grouped and any(found(n, at.heard) == 1 for n in entity.names)
            yield Doubt(f"{entity.name} was said and is not in the plan", grave)
    for place in at.recalled.places:
        if (
            found(place, used) < NAMED
            and found(place, at.sentence) >= NAMED
            and not _same_area(place, proposals)
        ):
            inside = any(place in entity.places for entity in grouped)
            yield Doubt(f"{place} was said and is not in the plan", inside)


def doubts_of_change(hass: HomeAssistant, proposal: Proposal, at: Situation) -> Iterator[Doubt]:
    change, match, entities = proposal.change, proposal.found, proposal.entities
    assert change and match
    if (certainty := _goal_certainty(proposal)) < SURE:
        yield Doubt(f"the model is {certainty:.0%} sure what should happen", certainty < LIKELY)
    if change.goal in ("open", "closed", "paused") and entities[0].domain not in (
        *GOALS[change.goal].does,
        "lock",
    ):
        yield Doubt("the goal does not suit the device", grave=proposal.is_group)
    relative = change.goal in ("higher", "lower") and entities[0].domain == "climate"
    if relative and isinstance(change.value, float) and abs(change.value) >= WIDEST_STEP:
        yield Doubt("that is a great many degrees", grave=True)
    if not at.timeless and is_so_already(hass, proposal):
        yield Doubt("it is so already")
    if change.goal == OPTION and covered(str(change.value), at.heard) < ALIKE:
        yield Doubt(f"{change.value} was not said", change.value_certainty < LIKELY)
    numbers = [float(n.replace(",", ".")) for n in re.findall(r"\d+(?:[.,]\d+)?", at.heard)]
    if isinstance(change.value, float) and abs(change.value) not in numbers:
        if change.value_certainty < LIKELY:
            yield Doubt(f"the model is unsure of the number {change.value:g}", grave=True)
        elif numbers:
            yield Doubt(f"{change.value:g} was not said")
    if change.goal in LIST_GOALS and isinstance(change.value, tuple):
        for item in change.value:
            if covered(item, at.heard) < ALIKE:
                yield Doubt(f"{item} was not said", grave=not at.recent)

    moved = change.target.area and not match.place and not proposal.guessed
    if moved and not (change.target.area == at.room and _is_heard(entities[0], at)):
        yield Doubt(f"{entities[0].name} is not in {change.target.area}")
    if match.place == EVERYWHERE:
        if len(match.entities) > 1 and change.goal != "locked":
            yield Doubt("it is for the whole home")
    elif match.place and match.place not in (at.room, *at.recalled.places):
        named = match.by != "kind" and not at.home.has_twin(entities[0])
        sole = len(at.home.of((entities[0].domain,))) == 1
        if not named and not sole and not _same_area_heard(entities, at):
            yield Doubt(f"{match.place} was not said", grave=not set(entities) & set(at.recent))
    elif not match.place and len({entity.area for entity in entities}) > 1:
        secures = change.goal == "locked" or set(entities) <= set(at.recent)
        yield Doubt("no place was given", grave=not secures)
    if match.by == "kind":
        if change.name_certainty < UNSURE and not _is_heard(entities[0], at):
            yield Doubt(f"the model is {change.name_certainty:.0%} sure of the kind of device")
    elif proposal.is_group:
        yield Doubt("several devices have a name like that")
    elif not _is_heard(entities[0], at):
        if covered(change.target.name, at.heard) >= ALIKE:
            if covered(singular(fold(change.target.name)), " ".join(entities[0].names)) < NAMED:
                yield Doubt(f"the name is only like {entities[0].name}")
        elif not _goes_without_saying(entities[0], at) or change.name_certainty < LIKELY:
            yield Doubt(f"{entities[0].name} was not said", not _is_plausible(entities[0], at))


def doubts_of_call(step: Step, toolbox: Toolbox, at: Situation, expected: bool) -> Iterator[Doubt]:
    """For a script, a scene or a tool, whose effects cannot be seen beforehand."""
    tool = toolbox.others.get(step.call.name) if step.call else None
    if step.action.name != "run" or step.entity is None:
        return
    for value in step.call.unheard if step.call else ():
        yield Doubt(f"{value} was not said", grave=True)
    # The second opinion is about acting now, so it denies a script that is given a date.
    if expected or (step.call and step.call.arguments and step.entity in at.recalled.named):
        return
    yield Doubt("its effects are not known")
    if tool and is_assists_own(tool):
        return
    names = [*step.entity.names, *([tool.name.rpartition("__")[2]] if tool else [])]
    if not any(_resembles(name, at.heard) for name in names):
        yield Doubt(f"the sentence does not resemble {step.entity.name}", grave=True)


def _goal_certainty(proposal: Proposal) -> float:
    """The share of the goals that come to the same, among those that the device could have."""
    change, step = proposal.change, proposal.steps[0]
    assert change and step.entity
    odds = odds_by_action(change, step.entity)
    if not odds:
        return 1.0
    # What the device cannot do still counts for something: the model may have meant another.
    impossible = max(0.0, sum(change.goal_odds.values()) - sum(odds.values()))
    chosen = odds.get(change.goal) or change.goal_odds.get(change.goal, 0)
    return chosen / (sum(odds.values()) + impossible / 2)


def _resembles(name: str, sentence: str) -> bool:
    """One shared verb is not enough: "open the blinds" is no call for "Open gate"."""
    wanted = grams(name)
    return covered(name, sentence) >= NAMED or len(wanted & grams(sentence)) >= 0.6 * len(wanted)


def _is_heard(entity: Entity, at: Situation) -> bool:
    return entity in at.recalled.named or entity in at.recent


def _goes_without_saying(entity: Entity, at: Situation) -> bool:
    """Whether it is what the sentence is most like, or the only robot of its kind."""
    only_robot = entity.domain in ("vacuum", "lawn_mower") and not at.home.of((entity.domain,))[1:]
    return only_robot or entity in at.recalled.likely[:1]


def _is_plausible(entity: Entity, at: Situation) -> bool:
    """Whether something other than the model's word points to it."""
    alike = [other for other in at.home.of((entity.domain,)) if kinds_of(other) == kinds_of(entity)]
    sole = len(alike) == 1 and entity.domain not in ("switch", "script", "scene")
    near = bool({at.room, *at.recalled.places} & set(entity.places))
    return sole or near or entity in at.recalled.likely


def _same_area(place: str, proposals: Sequence[Proposal]) -> bool:
    """Whether a group's place is this one under another of its names."""
    return any(
        each.found and each.found.place in names and place in names
        for each in proposals
        for entity in each.entities
        for names in (entity.areas, entity.floors)
    )


def _same_area_heard(entities: Sequence[Entity], at: Situation) -> bool:
    return all(set(entity.places) & set(at.recalled.places) for entity in entities)
