"""Reminders, at a time or when a state comes about."""

from dataclasses import replace

from ..context import TurnContext
from ..store.formats import LONGEST_NOTE
from ..types import Plan, Question, Reading, Step, UnplannedError
from .times import timed


async def add(context: TurnContext, reading: Reading) -> Plan:
    text = " ".join(each.words("text") for each in reading.clauses).strip()
    awaited = next((each.text for each in reading.clauses if each.role != "do"), "")
    if not (text or awaited or reading.clause.all("time", "repeat")):
        raise UnplannedError(Question("what_text", "text"))
    text = text or awaited.strip(" ,.!，、。") or context.phrasebook.text("a_reminder")
    step = Step("remind", value=text[:LONGEST_NOTE])
    if any(each.role == "if" for each in reading.clauses):  # "Tell me if the door opens".
        waiting = (replace(e, role="when") if e.role == "if" else e for e in reading.clauses)
        reading = replace(reading, clauses=tuple(waiting))
    return await timed(context, reading, Plan((step,)))
