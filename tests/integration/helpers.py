"""Small steps that many integration tests share."""

import asyncio

from homeassistant.components import persistent_notification
from homeassistant.helpers import issue_registry as ir
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.specllm.const import DOMAIN
from tests.integration.stand_in import TOKEN


async def until(condition):
    """Wait for something that crosses a real socket, which `async_block_till_done` cannot see."""
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


async def until_state(hass, entity_id, state):
    await until(lambda: hass.states.is_state(entity_id, state))


async def add_entry(hass, engine, agent=None, task=None, entry_id=None, **data):
    """Set up an entry for a stand-in. `agent` and `task`, if given, are subentries' settings."""
    subentries = [
        {"subentry_type": kind, "title": title, "data": settings, "unique_id": None}
        for kind, title, settings in (
            ("conversation", "SpecLLM agent", agent),
            ("ai_task_data", "SpecLLM task", task),
        )
        if settings is not None
    ]
    entry = MockConfigEntry(
        domain=DOMAIN,
        entry_id=entry_id,
        title="SpecLLM",
        unique_id=engine.status["engine_id"],
        data={"url": engine.url, "token": engine.token} | data,
        subentries_data=subentries,
    )
    entry.add_to_hass(hass)
    assert await hass.config_entries.async_setup(entry.entry_id)
    await hass.async_block_till_done()
    return entry


async def submit(flows, result, data=None):
    """Submit a dialog's form, and sit out the progress step if one follows."""
    result = await flows.async_configure(result["flow_id"], data or {})
    if result["type"] == "progress":
        await flows.hass.async_block_till_done()
        result = await flows.async_configure(result["flow_id"])
    return result


def field(result, name):
    """A form's marker and selector for one field."""
    return next(item for item in result["data_schema"].schema.items() if item[0] == name)


def shown(result):
    """The values that a form is filled in with."""
    markers = result["data_schema"].schema
    return {key.schema: key.description["suggested_value"] for key in markers if key.description}


async def act(hass, action, entity_id=None, response=False, **data):
    target = {"entity_id": entity_id} if entity_id else None
    return await hass.services.async_call(
        *action.split("."), data, blocking=True, target=target, return_response=response
    )


async def open_option(hass, entry, step):
    flows = hass.config_entries.options
    return await submit(flows, await flows.async_init(entry.entry_id), {"next_step_id": step})


async def connect(flows, url, token=TOKEN):
    result = await flows.async_init("specllm", context={"source": "user"})
    return await submit(flows, result, {"url": url, "token": token})


async def task(hass, **data):
    data |= {"task_name": "Test", "instructions": "Count."}
    return (await act(hass, "ai_task.generate_data", "ai_task.specllm_task", True, **data))["data"]


def issues(hass):
    found = ir.async_get(hass).issues.values()
    return {each.translation_key: each.translation_placeholders["detail"] for each in found}


def notifications(hass):
    notes = persistent_notification._async_get_or_create_notifications(hass).values()
    return [each["message"] for each in notes]
