"""An engine that has no language model on purpose."""

import pytest
from homeassistant.components import conversation
from homeassistant.exceptions import HomeAssistantError

from custom_components.specllm.needs import Needs
from tests.integration.helpers import (
    act,
    add_entry,
    connect,
    field,
    issues,
    open_option,
    submit,
    task,
    until,
    until_state,
)
from tests.integration.stand_in import LARGE, error

AGENT, READY = "conversation.specllm_agent", "binary_sensor.specllm_ready"
STATUS, LOAD = "sensor.specllm_status", "/api/models/load"


def preselected(result):
    marker, picker = field(result, "model")
    labels = {option["value"]: option["label"] for option in picker.config["options"]}
    return labels[marker.default()].partition(":")[0]


async def test_a_small_box_gets_it_by_default(hass, engine):
    engine.empty()
    engine.recommended = "none"
    flows = hass.config_entries.flow
    result = await connect(flows, engine.url)
    assert preselected(result) == "No language model (recommended)"
    assert (await submit(flows, result))["type"] == "create_entry"
    assert engine.sent(LOAD) == [{"model": "none", "default": True}]
    await until_state(hass, READY, "on")
    assert hass.states.is_state(STATUS, "ready") and not issues(hass)
    assert not conversation.async_get_agent(hass, AGENT).has_model
    assert not engine.sent("/api/prefixes")


async def test_the_options_choose_it_and_end_it(hass, engine, entry):
    flows = hass.config_entries.options
    engine.answers[LOAD] = lambda: error(507, "The disk is full.")
    result = await open_option(hass, entry, "model")
    result = await submit(flows, result, {"model": "without_model"})
    assert result["errors"] == {"base": "engine_error"}
    engine.answers.clear()
    assert (await submit(flows, result))["type"] == "create_entry"

    result = await open_option(hass, entry, "model")
    assert preselected(result) == "No language model (in use)"
    assert field(result, "model")[1].config["options"][0]["value"] == "without_model"
    await submit(flows, result, {"model": LARGE})
    assert await task(hass) == "Hello."


async def test_status_follows_the_reader(hass, engine):
    engine.go_without_model("downloading", 0.4)
    await add_entry(hass, engine, agent={}, task={})
    assert hass.states.is_state(STATUS, "downloading") and hass.states.is_state(READY, "off")
    assert hass.states.is_state("sensor.specllm_progress", "40")
    for reader, status in ("error", "no_model"), ("ready", "ready"):
        engine.go_without_model(reader)
        await until_state(hass, STATUS, status)
        assert not issues(hass)


async def test_tasks_say_why_they_fail_unless_they_have_a_model_of_their_own(hass, engine, entry):
    engine.go_without_model()
    with pytest.raises(HomeAssistantError, match=r"needs a language model.*in SpecLLM's options"):
        await task(hass)
    with pytest.raises(HomeAssistantError, match="needs a language model"):
        await act(hass, "specllm.generate", response=True, prompt="Hi")
    (subentry,) = entry.subentries.values()
    hass.config_entries.async_update_subentry(entry, subentry, data={"model": LARGE})
    await until(lambda: engine.status["models"] == [LARGE])
    await hass.async_block_till_done()
    assert await task(hass) == "Hello."


async def test_an_upstream_that_is_off_is_still_a_fault(hass, engine):
    engine.go_without_model()
    await add_entry(hass, engine, agent={})
    engine.give_upstream("down")
    await until_state(hass, STATUS, "upstream_down")
    assert issues(hass).keys() == {"upstream_down"}


@pytest.mark.parametrize(
    ("needs", "use", "expected"),
    [
        (Needs(), None, True),
        (Needs(route="upstream"), None, True),
        (Needs(model=LARGE), None, False),
        (Needs(), "all", False),
        (Needs(route="local"), "all", True),
        (Needs(), "heavy", True),
        (Needs(heavy=True), "heavy", False),
    ],
)
def test_who_goes_without(needs, use, expected):
    status = {"model": None, "model_wanted": False, "upstream": use and {"use": use}}
    assert needs.goes_without_model(status) is expected
    assert not needs.goes_without_model(status | {"model_wanted": True})
