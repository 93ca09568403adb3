"""Carries out a job that has come due, and tells the household if it could not be."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from homeassistant.components import persistent_notification
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util

from ...const import EVENT_REMINDER, LOGGER
from ...markdown import as_text
from ..act.announcing import entities_of, speaker_of
from ..act.steps import async_act
from ..check.gate import async_check
from ..context import TurnContext
from ..household import Household
from ..say.moments import spoken_clock, spoken_due
from ..say.report import Reporter
from ..types import Job, Plan
from .formats import ACTION, ALARM
from .scheduler import notification_id

# Just after a restart, devices and satellites take a while to come back.
RETURN_SECONDS, POLL_SECONDS = 60.0, 1.0


async def async_perform(household: Household, job: Job, missed: bool) -> None:
    hass = household.hass
    if job.kind == ACTION and not missed:
        await _await_return(hass, [step.entity.entity_id for step in job.steps if step.entity])
    context = await household.async_context(job.caller, Context(user_id=job.caller.user_id))
    book = context.phrasebook
    if missed:
        when = spoken_due(book, replace(job.when, weekdays=()))
        trouble = book.statement("missed", value=f"{job.text}, {when}")
    elif job.kind == ACTION:
        trouble = await _act(household, context, job)
    else:
        trouble = await _ring(context, job)
    if trouble:
        name, title = notification_id(job.uid), household.entry.title
        persistent_notification.async_create(hass, as_text(trouble), title, name)


async def _act(household: Household, context: TurnContext, job: Job) -> str:
    """What went wrong. Exposure, doors and rights count as they are now, and nobody can say yes."""
    plan = Plan(context.revived(job.steps), lasts=job.lasts, indirect=True)
    verdict = await async_check(context, await household.async_policy(job.caller), plan)
    results, reporter = await async_act(context, verdict), Reporter(context)
    allowed = {step.key for step in verdict.allowed.steps}
    barred = reporter.order([step for step in plan.steps if step.key not in allowed])
    failed = reporter.results([result for result in results if result.problem])
    return f"{failed} {barred and context.phrasebook.statement('failed', order=barred)}".strip()


async def _ring(context: TurnContext, job: Job) -> str:
    """Its text, if that could not be passed on."""
    hass, book, caller = context.hass, context.phrasebook, job.caller
    if job.kind == ALARM:
        text = book.statement("ring", time=spoken_clock(book, dt_util.now()))
    else:
        text = book.statement("reminder", value=job.text)
    data = {"kind": job.kind, "text": job.text, "device_id": caller.device_id}
    hass.bus.async_fire(EVENT_REMINDER, data, context=context.origin)
    speaker = speaker_of(hass, caller)
    if outlet := speaker or next(iter(entities_of(hass, caller, "notify")), ""):
        await _await_return(hass, [outlet])
        domain, service = outlet.partition(".")[0], "announce" if speaker else "send_message"
        try:
            if _is_there(hass, outlet):  # An action skips what is not, in silence.
                fields = {"entity_id": outlet, "message": text}
                await hass.services.async_call(domain, service, fields, True, context.origin)
                return ""
        except HomeAssistantError as err:
            LOGGER.warning("%s could not pass on a reminder: %s", outlet, err)
    return text


async def _await_return(hass: HomeAssistant, entity_ids: Sequence[str]) -> None:
    """Waits only while all of them are away, so that one dead bulb holds nothing up."""
    for _ in range(round(RETURN_SECONDS / POLL_SECONDS)):
        if any(_is_there(hass, each) for each in entity_ids):
            return
        await asyncio.sleep(POLL_SECONDS)


def _is_there(hass: HomeAssistant, entity_id: str) -> bool:
    state = hass.states.get(entity_id)
    return state is not None and state.state != STATE_UNAVAILABLE
