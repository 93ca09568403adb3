"""Carries out a job that has come due, and tells the household if it could not be."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from homeassistant.components import conversation, persistent_notification
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_LLM_HASS_API, STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm
from homeassistant.util import dt as dt_util

from ...api import Json
from ...const import DOMAIN, EVENT_REMINDER, LOGGER, SUBENTRY_CONVERSATION, SUBENTRY_DEFAULTS
from ...markdown import as_text
from ..act.steps import async_run
from ..check.doors import opens_door
from ..home import async_read_home
from ..say.moments import spoken_clock, spoken_moment
from ..say.phrasebook import Phrasebook, load_phrasebook
from ..say.report import Reporter
from ..step import Result
from ..toolbox import Toolbox
from .jobs import ACTION, ALARM, Job, as_input
from .schedule import async_put_back
from .shelf import Shelf, revived

# Just after a restart, devices and satellites take a while to come back.
RETURN_SECONDS, POLL_SECONDS = 60.0, 1.0
_CAN_ANNOUNCE = 1


@dataclass(frozen=True)
class Performer:
    hass: HomeAssistant
    entry: ConfigEntry
    jobs: Shelf[Job]

    async def __call__(self, job: Job, missed: bool) -> None:
        book = await self.hass.async_add_executor_job(load_phrasebook, job.caller["language"])
        if missed:
            when = job.when if job.watch else spoken_moment(book, job.moment)
            self._notify(job, book.statement("missed", value=f"{job.text}, {when}"))
        elif job.kind != ACTION:
            await self._ring(job, book)
        elif trouble := await self._act(job, book):
            self._notify(job, trouble)

    async def _act(self, job: Job, book: Phrasebook) -> str:
        """What went wrong. Exposure, doors and the agent's rights count as they are now."""
        await self._await_return([step["entity"][0] for step in job.steps if step["entity"]])
        home = async_read_home(self.hass, conversation.DOMAIN)
        toolbox, reporter = Toolbox(await self._api(job), home), Reporter(self.hass, home, book)
        steps = [revived(step, home) for step in job.steps]
        barred = [step for step in steps if opens_door(self.hass, step)]
        results = await async_run(self.hass, toolbox, [s for s in steps if s not in barred])
        results += await async_put_back(self.jobs, job.caller, reporter, results)
        results += (Result(step, problem="failed") for step in barred)
        return reporter.results([result for result in results if result.problem])

    async def _api(self, job: Job) -> llm.APIInstance | None:
        if subentry := self.entry.subentries.get(job.caller["subentry_id"]):
            apis = (SUBENTRY_DEFAULTS[SUBENTRY_CONVERSATION] | subentry.data)[CONF_LLM_HASS_API]
            context = as_input(job.caller).as_llm_context(DOMAIN)
            with suppress(HomeAssistantError):
                return await llm.async_get_api(self.hass, apis, context) if apis else None
        return None

    async def _ring(self, job: Job, book: Phrasebook) -> None:
        if job.kind == ALARM:
            text = book.statement("ring", time=spoken_clock(book, dt_util.now()))
        else:
            text = book.statement("reminder", value=job.text)
        context, device_id = as_input(job.caller).context, job.caller["device_id"]
        data = {"kind": job.kind, "text": job.text, "device_id": device_id}
        self.hass.bus.async_fire(EVENT_REMINDER, data, context=context)
        speaker = speaker_of(self.hass, job.caller)
        if outlet := speaker or next(iter(_entities(self.hass, device_id, "notify")), ""):
            await self._await_return([outlet])
            service = "announce" if speaker else "send_message"
            fields = {"entity_id": outlet, "message": text}
            try:
                if _is_there(self.hass, outlet):  # An action skips what is not, in silence.
                    domain = outlet.partition(".")[0]
                    await self.hass.services.async_call(domain, service, fields, True, context)
                    return
            except HomeAssistantError as err:
                LOGGER.warning("%s could not pass on a reminder: %s", outlet, err)
        self._notify(job, text)

    async def _await_return(self, entity_ids: Sequence[str]) -> None:
        """Waits only while all of them are away, so that one dead bulb holds nothing up."""
        for _ in range(round(RETURN_SECONDS / POLL_SECONDS)):
            if any(_is_there(self.hass, each) for each in entity_ids):
                return
            await asyncio.sleep(POLL_SECONDS)

    def _notify(self, job: Job, text: str) -> None:
        name = f"{DOMAIN}_{job.uid}"
        persistent_notification.async_create(self.hass, as_text(text), self.entry.title, name)


def speaker_of(hass: HomeAssistant, caller: Json) -> str:
    """The caller's satellite, if it can announce."""
    own = _entities(hass, caller["device_id"], "assist_satellite")
    for entity_id in filter(None, (caller["satellite_id"], *own)):
        state = hass.states.get(entity_id)
        if state is None or state.attributes.get("supported_features", 0) & _CAN_ANNOUNCE:
            return str(entity_id)
    return ""


def _entities(hass: HomeAssistant, device_id: str | None, domain: str) -> list[str]:
    entries = er.async_entries_for_device(er.async_get(hass), device_id or "")
    return [entry.entity_id for entry in entries if entry.domain == domain]


def _is_there(hass: HomeAssistant, entity_id: str) -> bool:
    state = hass.states.get(entity_id)
    return state is not None and state.state != STATE_UNAVAILABLE
