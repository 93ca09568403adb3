"""A model that no agent or task needs any more gives its memory back."""

import pytest
from homeassistant.helpers import entity_registry as er

from tests.integration.helpers import add_entry, until, until_state
from tests.integration.stand_in import LARGE, SMALL

PIN, UNLOAD = "/api/models/pin", "/api/models/unload"


@pytest.fixture(autouse=True)
def loaded(engine):
    engine.status["models"].append(LARGE)


@pytest.mark.parametrize("how", ["delete", "delete while away", "change", "disable", "remove all"])
async def test_an_agents_own_model_is_unloaded(hass, engine, how):
    entries, entry = hass.config_entries, await add_entry(hass, engine, agent={"model": LARGE})
    (agent,) = entry.subentries.values()
    if how == "delete":
        entries.async_remove_subentry(entry, agent.subentry_id)
    elif how == "delete while away":
        await engine.stop()
        await until_state(hass, "sensor.specllm_status", "down")
        entries.async_remove_subentry(entry, agent.subentry_id)
        await hass.async_block_till_done()
        await engine.start()
    elif how == "change":
        entries.async_update_subentry(entry, agent, data={})
    elif how == "disable":
        disabler = er.RegistryEntryDisabler.USER
        er.async_get(hass).async_update_entity("conversation.specllm_agent", disabled_by=disabler)
    else:
        await entries.async_remove(entry.entry_id)
    await until(lambda: engine.status["models"] == [SMALL])
    assert [path for _, path, _ in engine.log if path in (PIN, UNLOAD)] == [PIN, UNLOAD]


@pytest.mark.parametrize(("model", "task"), [(LARGE, {"model": LARGE}), (SMALL, {})])
async def test_one_that_a_task_names_and_the_default_stay(hass, engine, model, task):
    entry = await add_entry(hass, engine, agent={"model": model}, task=task)
    hass.config_entries.async_remove_subentry(entry, next(iter(entry.subentries)))
    await hass.async_block_till_done()
    assert engine.sent("/api/prefixes", "DELETE")
    assert not engine.sent(UNLOAD)
