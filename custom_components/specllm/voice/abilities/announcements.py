"""Saying something on the home's other satellites."""

from ..act.announcing import async_satellites
from ..context import TurnContext
from ..link.targets import places_of
from ..types import Plan, Question, Reading, Step, UnplannedError, refusing


async def announce(context: TurnContext, reading: Reading) -> Plan:
    clause = reading.clause
    spans = [span for span in clause.all("place") if span.meaning.get("scope") != "everywhere"]
    places = places_of(context, spans)
    if clause.first("person") or (spans and not places):
        raise refusing("unable", "it is for a person, or for a place that is not known")
    there = async_satellites(context.hass, context.home, context.caller)
    if not (satellites := [key for key, at in there.items() if not places or {*at} & {*places}]):
        raise refusing("unable", "no other satellite is there")
    if not (text := clause.words("text")):
        raise UnplannedError(Question("what_text", "text"))
    return Plan((Step("announce", value=text, data={"entity_id": satellites}),))
