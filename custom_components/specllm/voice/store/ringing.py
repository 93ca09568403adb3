"""Rings an alarm again and again, on its own satellite or else on the nearest that works."""

import asyncio

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.util import dt as dt_util

from ...const import LOGGER
from ..act.announcing import async_satellites, is_there, speaker_of
from ..act.calls import ActError, async_guarded
from ..act.ringer import LONGEST_RING, Ring
from ..context import TurnContext
from ..home.entities import Entity
from ..say.moments import spoken_clock

GAP_SECONDS = 6.0  # Long enough for a wake word.
ANNOUNCING_SECONDS = 30.0
_WATCHED_ROUNDS = 5
# An announcement would cut off someone who is saying stop. A satellite can also hang in one of
# these states, so it is spared only a few rounds.
_BUSY, _SPARED_ROUNDS = ("listening", "processing", "responding"), 3


def ring_text(context: TurnContext) -> str:
    book = context.phrasebook
    return book.statement("ring", time=spoken_clock(book, dt_util.now()))


async def async_ring_once(context: TurnContext, ring: Ring) -> None:
    """Afterwards the ring's `satellite` is where it sounded, if anywhere."""
    for satellite in _nearest(context):
        fields = {"entity_id": satellite.entity_id, "message": ring_text(context)}
        ring.satellite = satellite
        try:
            async with asyncio.timeout(ANNOUNCING_SECONDS):
                await async_guarded(
                    context.hass.services.async_call(
                        "assist_satellite", "announce", fields, True, context.origin
                    )
                )
        except (ActError, TimeoutError) as err:
            LOGGER.warning("%s could not ring: %r", satellite.entity_id, err)
            if not (ring.is_stopped or _is_busy(context, satellite)):
                continue
        return
    ring.satellite = None


async def async_keep_ringing(context: TurnContext, ring: Ring) -> None:
    spared = 0
    for _ in range(round(LONGEST_RING.total_seconds() / GAP_SECONDS)):
        await asyncio.sleep(GAP_SECONDS)
        if ring.is_stopped or not ring.is_recent:
            return
        is_busy = ring.satellite is not None and _is_busy(context, ring.satellite)
        if not (spared := spared + 1 if is_busy and spared < _SPARED_ROUNDS else 0):
            await async_ring_once(context, ring)


async def async_watch_music(context: TurnContext, ring: Ring) -> None:
    """A stream that breaks off at once wakes nobody. One that is paused or off was meant to be."""
    await asyncio.sleep(GAP_SECONDS * _WATCHED_ROUNDS)
    if all(context.state(each).state in ("idle", STATE_UNAVAILABLE) for each in ring.players):
        ring.players = ()
        await async_keep_ringing(context, ring)


def _is_busy(context: TurnContext, satellite: Entity) -> bool:
    return context.state(satellite).state in _BUSY


def _nearest(context: TurnContext) -> list[Entity]:
    hass, room = context.hass, context.room
    own = speaker_of(hass, context.caller)
    return sorted(
        (each for each in async_satellites(hass, context.home) if is_there(hass, each.entity_id)),
        key=lambda e: (e.entity_id != own, not e.is_in([room]), not e.is_in([room and room.floor])),
    )
