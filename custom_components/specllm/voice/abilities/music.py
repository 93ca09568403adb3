"""Playing something by name, on a player that can search."""

from dataclasses import replace

from ..context import TurnContext
from ..home.controls import can_take
from ..home.entities import Entity
from ..link.targets import Search, find
from ..types import Plan, Reading, Step
from . import devices
from .times import timed


async def play(context: TurnContext, reading: Reading) -> Plan:
    clause = reading.clause
    if not (title := clause.words("title")):  # The player is to go on with what it has.
        resuming = replace(reading, kind="device", clauses=(replace(clause, goal="resume"),))
        return await devices.order(context, resuming)

    def is_here(entity: Entity) -> bool:
        return entity.is_in([context.room])

    preferred = [is_here, lambda entity: context.state(entity).state == "playing"]
    players = context.home.of("media_player")
    found = await find(
        context, clause, Search(lambda e: can_take(Step("play", e)), players, preferred)
    )
    data = {"sentence": reading.sentence}
    plan = Plan(
        tuple(Step("play", e, title, data, places=found.places) for e in found.settled(context))
    )
    is_timed = clause.all("time", "end", "length")
    return await timed(context, replace(reading, kind="later"), plan) if is_timed else plan
