"""Remembering and forgetting facts, phrases and names."""

from dataclasses import replace

from ..check.doors import opens_door
from ..home import Entity
from ..keep.memory import LONGEST_NOTE, Note, most_like
from ..keep.schedule import dropping, keeping
from ..keep.shelf import revived, stored
from ..model import calls
from ..model.details import Part
from ..plan import Plan, Purpose, Topic
from ..recall.index import NAMED
from ..recall.text import covered, joined
from ..step import Step
from ..turn import Turn
from .later import resolve

MOST_OFFERED = 4
_RIVAL = 0.1


async def remember(turn: Turn, plan: Plan) -> bool:
    if not (fact := await turn.model.details.words(turn.at.sentence, Part.FACT)):
        return False
    if len(fact) > LONGEST_NOTE:
        turn.refuse("unable", "it is too long to keep")
    else:
        # Not all that is said in passing is meant to be kept.
        asked_for = plan.hint in (calls.REMEMBER, calls.REMIND)
        await turn.offer([_keeping(turn, Note(text=fact))], asked_for)
    return True


async def teach(turn: Turn, plan: Plan) -> bool:
    details, sentence = turn.model.details, turn.at.sentence
    phrase = (await details.words(sentence, Part.PHRASE)).strip("\"'“”„«» ")
    # "When the washer is done" is a state to wait for, and no phrase.
    devices = [e for e in turn.at.recalled.named if e.domain not in ("scene", "script")]
    if any(covered(name, phrase) >= NAMED for entity in devices for name in entity.names):
        return False
    order = await details.words(sentence, Part.MEANING) if phrase else ""
    is_order = order and covered(phrase, order) < NAMED
    if not is_order or (verdict := await resolve(turn, order)) is None:
        if phrase and len(devices) == 1 and not plan.conditions:  # It is a name for that device.
            await turn.offer([naming(turn, phrase, devices[0])], sure=False)
            return True
        return plan.hint in (calls.REMEMBER, calls.REMIND) and await remember(turn, plan)
    steps = [*verdict.run, *verdict.confirm]
    if verdict.refusals or not steps:
        verdict.run, verdict.confirm = [], []
        await turn.abide(verdict)
        return True
    meaning = replace(turn.reporter, timeless=True).order(steps)
    text = turn.book.text("means", phrase=phrase, value=meaning)
    note = Note(text=text, words=phrase, steps=list(map(stored, steps)))
    await turn.offer([_keeping(turn, note)], not verdict.confirm)
    return True


async def forget(turn: Turn, plan: Plan) -> bool:
    shelf = turn.kept.notes
    meant = most_like(shelf.records.values(), turn.at.sentence)
    if not meant and any(turn.outcome.topics.get(t, 0) >= _RIVAL for t in Topic if t != "forget"):
        return False
    offered = meant or list(shelf.records.values())[-MOST_OFFERED:]
    if not offered:
        turn.refuse("no_note", "nothing is remembered")
    elif offered[1:]:
        turn.ask("which", names=turn.book.listed([n.text for n in offered[:MOST_OFFERED]], "or"))
    else:
        await turn.offer([dropping(shelf, offered[0], offered[0].text)], bool(meant))
    return True


async def obey(turn: Turn, note: Note) -> None:
    """Do what a taught phrase means. A door needs a yes, whatever the agent's settings."""
    steps = [revived(step, turn.at.home) for step in note.steps]
    doors = [step for step in steps if opens_door(turn.hass, step)]
    turn.outcome.plan, turn.outcome.sentence = Plan(Purpose.ACT, matched=True), turn.at.sentence
    await turn.run([step for step in steps if step not in doors])
    turn.outcome.verdict.confirm = doors


def naming(turn: Turn, words: str, entity: Entity) -> Step:
    text = turn.book.text("means", phrase=words, value=turn.at.home.label(entity))
    return _keeping(turn, Note(text=text, words=words, entity_id=entity.entity_id))


def _keeping(turn: Turn, note: Note) -> Step:
    """It takes the place of a note of the same words."""
    for old in turn.kept.notes.records.values():
        if joined(old.words or old.text) == joined(note.words or note.text):
            note = replace(note, uid=old.uid)
    return keeping(turn.kept.notes, note, "remember", note.text)
