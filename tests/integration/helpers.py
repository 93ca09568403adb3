"""Small steps that many integration tests share."""

import asyncio

from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.specllm.const import DOMAIN


async def until(condition):
    """Wait for something that crosses a real socket, which `async_block_till_done` cannot see."""
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


async def until_state(hass, entity_id, state):
    await until(lambda: hass.states.is_state(entity_id, state))


async def add_entry(hass, engine, agent=None, task=None, **data):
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
