"""Carries out a job that has come due, and tells the household if it could not be."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from homeassistant.components import persistent_notification
from homeassistant.core import Context, HomeAssistant
from homeassistant.util import dt as dt_util

from ...const import EVENT_REMINDER, LOGGER
from ...text.markdown import as_text
from ..act.announcing import entities_of, is_there, speaker_of
from ..act.calls import ActError, async_guarded
from ..act.steps import async_act
from ..check.gate import async_check
from ..context import TurnContext
from ..home.entities import Entity
from ..household import Household
from ..link.times import later_by
from ..say.facts import Teller
from ..say.moments import label_of, spoken_moment
from ..say.report import Reporter
from ..types import Job, Plan, Result, Step
from .formats import ACTION, ALARM
from .ringing import async_keep_ringing, async_ring_once, async_watch_music, ring_text
from .scheduler import Fate, notification_id

# Just after a restart, devices and satellites take a while to come back.
RETURN_SECONDS, POLL_SECONDS = 60.0, 1.0
MUSIC_SECONDS = 15.0  # A stream has this long to start, before its alarm rings instead.


class Performer:
    def __init__(self, household: Household) -> None:
        self._household, self._hass = household, household.hass
        self._endings: dict[str, str] = {}  # For a repeat, the job that ends its last run.

    async def async_perform(self, job: Job, fate: Fate, origin: Context) -> None:
        hass = self._hass
        if job.kind == ACTION and fate is Fate.DUE:
            await _await_return(hass, [step.entity.entity_id for step in job.steps if step.entity])
        context = await self._household.async_context(job.caller, origin)
        book = context.phrasebook
        if fate is Fate.MISSED:
            when = job.when.spoken if job.when.watch else spoken_moment(book, job.when.due)
            trouble = book.statement("missed", value=f"{job.text}, {when}")
        elif fate is Fate.LOOPED:
            trouble = book.statement("looped", value=label_of(book, job))
        elif job.kind == ACTION:
            trouble = await self._act(context, job)
        else:
            data = {"kind": job.kind, "text": job.text, "device_id": job.caller.device_id}
            hass.bus.async_fire(EVENT_REMINDER, data, context=origin)
            trouble = await (self._wake if job.kind == ALARM else _remind)(context, job)
        if trouble:
            name, title = notification_id(job.uid), self._household.entry.title
            persistent_notification.async_create(hass, as_text(trouble), title, name)

    async def _act(self, context: TurnContext, job: Job) -> str:
        """What went wrong."""
        plan = Plan(context.revived(job.steps), lasts=0 if await self._prolong(job) else job.lasts)
        results, reporter = await self._follow(context, plan), Reporter(context)
        for record in (each.step.record for each in results if each.step.action == "revert"):
            self._endings |= {job.uid: record.uid} if record and job.when.repeats else {}
        ran = {result.step.key for result in results}
        barred = reporter.order([step for step in plan.steps if step.key not in ran])
        failed = reporter.results([result for result in results if result.problem])
        return f"{failed} {barred and context.phrasebook.statement('failed', order=barred)}".strip()

    async def _prolong(self, job: Job) -> bool:
        """A repeat that comes again before its last run has ended only puts that end off."""
        jobs, uid = self._household.jobs, self._endings.get(job.uid, "")
        due = later_by(dt_util.now(), timedelta(seconds=job.lasts))

        def change(records: dict[str, Job]) -> None:
            if end := records.get(uid):
                records[uid] = replace(end, when=replace(end.when, due=due))

        await jobs.async_change(change, regardless=True)
        return uid in jobs.records

    async def _follow(self, context: TurnContext, plan: Plan) -> tuple[Result, ...]:
        """Exposure, doors and rights count as they are now, and nobody can say yes."""
        policy = await self._household.async_policy(context.caller)
        verdict = await async_check(context, policy, replace(plan, indirect=True))
        return await async_act(context, verdict)

    async def _wake(self, context: TurnContext, job: Job) -> str:
        """Its text, if it did not sound where it was meant to."""
        hass, ring = self._hass, context.ringer.begin(job)
        go_on = self._household.entry.async_create_background_task
        ring.players = await self._play(context, context.revived(job.steps))
        if ring.players:
            go_on(hass, async_watch_music(context, ring), "specllm alarm")
        if ring.players or ring.is_stopped:
            return ""
        if not (own := speaker_of(hass, job.caller)):
            ring.is_stopped = True
            return await _pass_on(context, ring_text(context))
        await _await_return(hass, [own, *hass.states.async_entity_ids("assist_satellite")])
        await async_ring_once(context, ring)
        go_on(hass, async_keep_ringing(context, ring), "specllm alarm")
        return "" if ring.satellite and ring.satellite.entity_id == own else ring_text(context)

    async def _play(self, context: TurnContext, steps: Sequence[Step]) -> tuple[Entity, ...]:
        """The players that can be heard. If the music is not found, what they have will do."""

        def is_heard(player: Entity) -> bool:
            state = context.state(player)
            is_silent = state.attributes.get("is_volume_muted")
            return state.state == "playing" and not (
                is_silent or state.attributes.get("volume_level") == 0
            )

        # What has played all night wakes nobody.
        asleep = {step.entity for step in steps if step.entity and is_heard(step.entity)}
        results = await self._follow(context, Plan(tuple(steps)))
        lost = (Step("resume", e.step.entity) for e in results if e.problem == "no_music")
        results += await self._follow(context, Plan(tuple(lost)))
        ran = [each.step for each in results if not each.problem]
        started = {
            step.entity for step in ran if step.action == "play" or step.entity not in asleep
        }
        for _ in range(round(MUSIC_SECONDS / POLL_SECONDS) if started else 0):
            if heard := tuple(filter(is_heard, filter(None, started))):
                return heard
            await asyncio.sleep(POLL_SECONDS)
        return ()


async def _remind(context: TurnContext, job: Job) -> str:
    """One that only waited for a state tells that state."""
    text, watch = context.phrasebook.statement("reminder", value=job.text), job.when.watch
    if watch and job.is_bare:
        text += f" {Teller(context).by_state(context.home.find(watch.entity_ids))}"
    return await _pass_on(context, text.strip())


async def _pass_on(context: TurnContext, text: str) -> str:
    """The text, if it could not be passed on."""
    hass, caller = context.hass, context.caller
    speaker = speaker_of(hass, caller)
    if outlet := speaker or next(iter(entities_of(hass, caller.device_id, "notify")), ""):
        await _await_return(hass, [outlet])
        domain, service = outlet.partition(".")[0], "announce" if speaker else "send_message"
        try:
            if is_there(hass, outlet):
                fields = {"entity_id": outlet, "message": text}
                await async_guarded(
                    hass.services.async_call(domain, service, fields, True, context.origin)
                )
                return ""
        except ActError as err:
            LOGGER.warning("%s could not pass on a reminder: %s", outlet, err)
    return text


async def _await_return(hass: HomeAssistant, entity_ids: Sequence[str]) -> None:
    """Waits only while all of them are away, so that one dead bulb holds nothing up."""
    for _ in range(round(RETURN_SECONDS / POLL_SECONDS)):
        if any(is_there(hass, each) for each in entity_ids):
            return
        await asyncio.sleep(POLL_SECONDS)
