"""A faulty agent, a failed model and an old engine are each named, for as long as they last."""

import pytest
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir

from custom_components.specllm.client.exceptions import SpecLLMTooOldError
from tests.integration.helpers import add_entry, issues, open_option, task, until, until_state
from tests.integration.stand_in import HUGE, LARGE, SMALL

AGENT, STATUS = "conversation.specllm_agent", "sensor.specllm_status"
FAULTS = [({"prompt": "{{ 1 / 0 }}"}, "ZeroDivisionError"), ({"llm_hass_api": ["gone"]}, "gone")]


def named(hass):
    return sorted(
        each.translation_placeholders["name"] for each in ir.async_get(hass).issues.values()
    )


def disable(hass, entity_id):
    er.async_get(hass).async_update_entity(entity_id, disabled_by=er.RegistryEntryDisabler.USER)


@pytest.mark.parametrize(("settings", "cause"), FAULTS)
@pytest.mark.parametrize("end", ["mend", "disable", "disable its device", "delete"])
async def test_a_faulty_agent_is_named_and_status_recovers(hass, engine, settings, cause, end):
    entry = await add_entry(hass, engine, agent=settings)
    await until_state(hass, STATUS, "agent_error")
    await until(lambda: cause in issues(hass).get("faulty_agent", ""))
    assert named(hass) == ["SpecLLM agent"]
    (agent,) = entry.subentries.values()
    if end == "mend":
        hass.config_entries.async_update_subentry(entry, agent, data={})
    elif end == "disable":
        disable(hass, AGENT)
    elif end == "delete":
        hass.config_entries.async_remove_subentry(entry, agent.subentry_id)
    else:
        device_id = er.async_get(hass).async_get(AGENT).device_id
        dr.async_get(hass).async_update_device(device_id, disabled_by=dr.DeviceEntryDisabler.USER)
    await until_state(hass, STATUS, "ready")
    assert not issues(hass)


async def test_a_disabled_agents_missing_model_is_no_problem(hass, engine):
    await add_entry(hass, engine, agent={"model": HUGE})
    await until(lambda: "own_model" in issues(hass))
    disable(hass, AGENT)
    await until_state(hass, STATUS, "ready")
    await until(lambda: not issues(hass))


async def test_a_disabled_entry_leaves_no_repair(hass, engine, entry):
    engine.update(slow_path="No AVX2.")
    await until(lambda: issues(hass))
    await hass.config_entries.async_set_disabled_by(entry.entry_id, ConfigEntryDisabler.USER)
    assert not issues(hass)


async def test_each_failed_model_has_a_repair(hass, engine, entry):
    failed = [{"model": model, "error": "It wrote nonsense"} for model in (LARGE, SMALL)]
    for still in (failed, failed[1:], []):
        engine.update(failed_models=still)
        await until(lambda: named(hass) == [each["model"] for each in still])  # noqa: B023
        assert issues(hass) == ({"failed_model": "It wrote nonsense"} if still else {})


async def test_an_engine_that_is_too_old_is_a_repair_until_it_is_updated(hass, engine):
    newer = {key: engine.status.pop(key) for key in ("reader", "model_wanted", "failed_models")}
    entry = await add_entry(hass, engine, agent={}, task={})
    assert issues(hass) == {"engine_too_old": "0.1.0"}
    assert hass.states.is_state(STATUS, "down")
    with pytest.raises(SpecLLMTooOldError):
        await task(hass)
    assert (
        "too old" in (await open_option(hass, entry, "model"))["description_placeholders"]["detail"]
    )
    form = await entry.start_subentry_reconfigure_flow(hass, next(iter(entry.subentries)))
    assert form["errors"] == {"base": "engine_too_old"}
    engine.update(**newer)
    await until_state(hass, STATUS, "ready")
    assert not issues(hass)
