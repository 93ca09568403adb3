"""Remembering and forgetting facts, phrases and names."""

from dataclasses import replace

from ..context import TurnContext
from ..home.entities import Entity
from ..link.targets import Search, find
from ..link.text import joined, most_like
from ..store.formats import LONGEST_NOTE
from ..types import Note, Plan, Question, Reading, Step, UnplannedError, refusing
from .devices import steps_of

MOST_OFFERED = 4


async def remember(context: TurnContext, reading: Reading) -> Plan:
    if not (fact := reading.clause.words("text")):
        raise UnplannedError(Question("what_text", "text"))
    if len(fact) > LONGEST_NOTE:
        raise refusing("too_long", "it is too long to keep")
    return Plan((Step("remember", value=fact, record=Note(text=fact)),))


def facts_for(context: TurnContext, sentence: str) -> list[str]:
    """Those that share the most words with a question."""
    facts = {uid: note.text for uid, note in context.notes.records.items() if not note.words}
    return [facts[uid] for uid in most_like(facts, sentence)][:MOST_OFFERED]


async def recall(context: TurnContext, reading: Reading) -> Plan:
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


async def teach(context: TurnContext, reading: Reading) -> Plan:
    phrase = " ".join(clause.words("phrase") for clause in reading.clauses).strip()
    if not joined(phrase) or any(e.role != "do" or e.goal == "say" for e in reading.clauses):
        raise refusing("unable", "it has no phrase, or more than orders")
    plan = await steps_of(context, reading, is_now=False)
    return Plan(refusals=plan.refusals) if plan.refusals else replace(plan, phrase=phrase)


async def name(context: TurnContext, reading: Reading) -> Plan:
    clause = reading.clause
    if not joined(words := clause.words("phrase")):
        raise refusing("unclear", "it has no name")
    found = await find(context, clause, Search(lambda entity: True))
    [entity] = replace(found, group=False).settled(context)
    return naming(context, words, entity)


def naming(context: TurnContext, words: str, entity: Entity) -> Plan:
    text = context.phrasebook.text("means", phrase=words, value=context.home.label(entity))
    note = Note(text=text, words=words, entity_id=entity.entity_id)
    return Plan((Step("remember", value=text, record=note),))
