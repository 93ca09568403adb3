"""Remembering and forgetting facts and names."""

from dataclasses import replace

from homeassistant.helpers import entity_registry as er

from ..act.keeping import in_place
from ..act.reversal import keeping
from ..context import TurnContext
from ..home.entities import Entity
from ..link.targets import Search, find
from ..link.text import joined, most_like
from ..store.formats import LONGEST_NOTE
from ..types import Note, Plan, Question, Reading, Step, UnplannedError, refusing
from . import routines

MOST_OFFERED = 4


async def remember(context: TurnContext, reading: Reading) -> Plan:
    if not (fact := reading.clause.words("text")):
        raise UnplannedError(Question("what_text", "text"))
    if len(fact) > LONGEST_NOTE:
        raise refusing("too_long", "it is too long to keep")
    return Plan((keeping(context, in_place(context, Note(text=fact))),))


def facts_for(context: TurnContext, sentence: str) -> list[str]:
    """Those that share the most words with a question."""
    facts = {uid: note.text for uid, note in context.notes.records.items() if not note.words}
    return [facts[uid] for uid in most_like(facts, sentence)][:MOST_OFFERED]


async def recall(context: TurnContext, reading: Reading) -> Plan:
    if taught := routines.mentioned(context, reading.sentence):
        return Plan(told=context.phrasebook.closed(taught[0].text))
    if not (facts := facts_for(context, reading.clause.words("target") or reading.sentence)):
        raise refusing("no_note", "no note shares a word with it")
    return Plan(told=context.phrasebook.statement("noted", value=context.phrasebook.listed(facts)))


async def forget(context: TurnContext, reading: Reading) -> Plan:
    notes, clause = context.notes.records, reading.clause
    texts, words = {uid: note.text for uid, note in notes.items()}, clause.words("text")
    meant = [uid for uid in clause.chosen if uid in notes] or most_like(texts, words)
    if not (offered := meant or ([] if words else list(notes)[-MOST_OFFERED:])):
        raise refusing("no_note", "no note fits")
    if offered[1:] and not clause.chosen:
        raise UnplannedError(Question("which", options={uid: texts[uid] for uid in offered}))
    steps = tuple(Step("forget", value=texts[uid], record=notes[uid]) for uid in offered)
    return Plan(steps, doubts=() if meant else ("it does not say which note",))


async def name(context: TurnContext, reading: Reading) -> Plan:
    clause = reading.clause
    if not joined(words := clause.words("phrase")):
        raise refusing("unclear", "it has no name")
    found = await find(context, clause, Search(lambda entity: True))
    [entity] = replace(found, group=False).settled(context)
    return replace(
        naming(context, words, entity),
        doubts=("its name is only near to what was said",) * found.is_guess,
    )


def naming(context: TurnContext, words: str, entity: Entity) -> Plan:
    text = context.phrasebook.text("means", phrase=words, value=context.home.label(entity))
    note = in_place(context, Note(text=text, words=words, entity_id=entity.entity_id))
    # An alias that was there before is not ours to delete with the note.
    old = context.notes.records.get(note.uid)
    is_new = joined(words) not in map(joined, entity.names) or bool(old and old.is_alias)
    can_have = er.async_get(context.hass).async_is_registered(entity.entity_id)
    return Plan(
        (keeping(context, replace(note, is_alias=context.is_admin and is_new and can_have)),)
    )
