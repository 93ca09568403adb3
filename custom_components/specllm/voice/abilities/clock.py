"""The time and the date."""

from homeassistant.util import dt as dt_util

from ..context import TurnContext
from ..say.moments import spoken_clock, spoken_date
from ..types import Plan, Reading
from .times import said_time


async def tell(context: TurnContext, reading: Reading) -> Plan:
    book, clause = context.phrasebook, reading.clause
    if clause.first("town") or (reading.kind == "chat.time" and clause.first("time")):
        return Plan()
    if reading.kind == "chat.time":
        return Plan(told=book.statement("time_is", value=spoken_clock(book, dt_util.now())))
    period = said_time(context, reading).period()
    day = period[1] if period and clause.fields["time"].get("offset", 0) > 0 else None
    return Plan(
        told=book.closed(spoken_date(book, day or (period[0] if period else dt_util.now())))
    )
