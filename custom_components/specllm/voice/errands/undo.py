"""Taking the last change back, and doing it to another device instead."""

import re
from dataclasses import replace

from ..actions import action_for
from ..check.doors import opens_door
from ..check.verdict import Verdict
from ..home import Entity
from ..model.details import Part
from ..outcome import Deed
from ..plan import Plan, Purpose, Topic
from ..recall.text import joined, shared_words
from ..routing import is_plain
from ..step import Step
from ..turn import Turn
from . import notes

_RIVAL = 0.15


async def undo(turn: Turn, plan: Plan) -> bool:
    # "Turn it off again" says what is wanted, and needs no guess at it.
    if plan.changes and turn.outcome.topics.get(Topic.DEVICE, 0) >= _RIVAL:
        return False
    if plan.changes and turn.deeds and set(turn.at.recalled.named) - turn.deeds[-1].entities:
        return False
    if turn.deeds:
        await _take_back(turn, turn.deeds[-1], [])
    elif plan.changes or turn.outcome.topics.get(Topic.CANCEL, 0) >= _RIVAL:
        return False
    else:
        turn.refuse("nothing_to_undo", "this conversation has changed nothing")
    return True


async def correct(turn: Turn, plan: Plan) -> bool:
    last = turn.model.past[-1]
    did_nothing = not turn.deeds or turn.deeds[-1].record_id != last.record_id
    if did_nothing and last.calls and await _say_again(turn, last.sentence):
        return True
    if not turn.deeds:
        return False
    deed, recalled = turn.deeds[-1], turn.at.recalled
    wrong = [result.step for result in deed.results if result.step.entity]
    if not wrong:
        return False
    pointed = recalled.likely or recalled.places
    verdict = await turn.check(plan) if plan.changes and pointed else Verdict()
    meant = [step.entity for step in (*verdict.run, *verdict.confirm) if step.entity]
    others = [e for e in dict.fromkeys(meant) if e not in deed.entities]
    if meant and not others:
        return False  # It is the same device, and the order that is corrected.
    others = others or _alternatives(turn, deed, wrong[0])
    if not others:
        return False
    if others[1:] and not meant:
        await _take_back(turn, deed, [])
        if not turn.outcome.verdict.confirm:
            turn.outcome.verdict.which = others
        return True
    # The order is the one that was given before, whatever the model makes of "the other one".
    steps = [
        replace(step, entity=entity, action=action)
        for entity in others
        for step in wrong
        if step.entity == wrong[0].entity and (action := action_for(step.goal, entity, step.value))
    ]
    if not steps:
        return False
    await _take_back(turn, deed, steps)
    turn.outcome.plan = replace(plan, purpose=Purpose.ACT)
    if not others[1:]:
        _offer_name(turn, await turn.model.details.words(deed.sentence, Part.DEVICE), others[0])
    return True


async def _say_again(turn: Turn, sentence: str) -> bool:
    """The last order came to nothing. Take it again, with the name that has now been given."""
    meant = turn.at.recalled.named or turn.at.recalled.likely[:1]
    name = await turn.model.details.words(sentence, Part.DEVICE) if len(meant) == 1 else ""
    if not name:
        return False
    label = turn.at.home.label(meant[0])
    heard = await turn.hearing(re.sub(re.escape(name), lambda _: label, sentence, flags=re.I))
    plan = await replace(heard.model, past=()).planner().plan()
    if not plan or not plan.changes or not is_plain(replace(heard, deeds=[]), plan):
        return False
    await heard.follow(plan)
    _offer_name(turn, name, meant[0])
    return True


def _offer_name(turn: Turn, name: str, entity: Entity) -> None:
    outcome = turn.outcome
    if outcome.results and not outcome.asks and not outcome.failed and _is_free(turn, name):
        outcome.verdict.confirm.append(notes.naming(turn, name, entity))


async def _take_back(turn: Turn, deed: Deed, instead: list[Step]) -> None:
    done = [result for result in deed.results if not result.problem]
    for result in done:
        if result.undo is None:
            step = result.step
            name = step.entity.name if step.entity and not step.when else str(step.value or "")
            turn.refuse("cannot_undo" if name else "unable", "it cannot be taken back", name)
    steps = [step for result in reversed(done) for step in result.undo or ()] + instead
    doors = [step for step in steps if opens_door(turn.hass, step)]
    await turn.offer([step for step in steps if step not in doors])
    await turn.offer(doors, sure=False)
    turn.outcome.undid, turn.outcome.redone = deed, instead


def _alternatives(turn: Turn, deed: Deed, wrong: Step) -> list[Entity]:
    """Those of its kind that the words, this time or the last, may have meant as well."""
    assert wrong.entity
    first, recalled = wrong.entity, turn.at.recalled
    able = [e for e in turn.at.home.entities if action_for(wrong.goal, e, wrong.value)]
    able = [entity for entity in able if entity not in deed.entities]
    alike = [entity for entity in able if entity.domain == first.domain]
    there = [entity for entity in alike if set(entity.places) & set(recalled.places)]
    if named := [entity for entity in recalled.named if entity in able]:
        return [entity for entity in named if entity in there] or named
    pool = there or [entity for entity in recalled.likely if entity in alike] or alike
    twins = [entity for entity in pool if joined(entity.name) == joined(first.name)]
    near = [entity for entity in pool if entity.area == first.area]
    said = [entity for entity in pool if shared_words(" ".join(entity.names), deed.sentence)]
    return twins or [entity for entity in said if entity in near] or near or said or pool


def _is_free(turn: Turn, name: str) -> bool:
    """Whether words could become a name: a slip of the tongue that named something else cannot."""
    home = turn.at.home
    taken = {*home.places, *(each for entity in home.entities for each in entity.names)}
    return len(joined(name)) > 3 and joined(name) not in map(joined, taken)
