"""The options dialog, and the one for agents and AI Tasks."""

from homeassistant.exceptions import Unauthorized
from homeassistant.helpers import llm

from tests.integration.helpers import (
    add_entry,
    field,
    open_option,
    shown,
    submit,
    until,
    until_state,
)
from tests.integration.stand_in import HUGE, LARGE, SMALL, error


async def test_sharing_options_are_read_from_and_stored_in_the_engine(hass, engine, entry):
    flows = hass.config_entries.options
    chosen = {"memory_reserve": 1500, "give_way_to": ["Plex"]}
    await submit(flows, await open_option(hass, entry, "sharing"), chosen)
    assert engine.sent("/api/settings", "PATCH") == [chosen]

    result = await open_option(hass, entry, "sharing")
    assert shown(result) == chosen
    engine.answers["/api/settings"] = lambda: error(400, "That cannot be stored.")
    result = await submit(flows, result, {"memory_reserve": 2000})
    assert (result["errors"], shown(result)) == ({"base": "engine_error"}, {"memory_reserve": 2000})
    engine.answers.clear()
    assert (await submit(flows, result))["type"] == "create_entry"
    assert (engine.settings["memory_reserve"], engine.settings["give_way_to"]) == (None, [])


async def test_options_need_the_engine(hass, engine, entry):
    await engine.stop()
    assert (await open_option(hass, entry, "sharing"))["reason"] == "unavailable"


async def test_the_default_model_can_be_changed(hass, engine, entry):
    result = await open_option(hass, entry, "model")
    result = await submit(hass.config_entries.options, result, {"model": LARGE})
    assert result["type"] == "create_entry"
    assert engine.status["model"] == LARGE


async def test_a_task_with_its_own_model_pins_it_until_it_is_removed(hass, engine, entry):
    flows = hass.config_entries.subentries
    result = await flows.async_init((entry.entry_id, "ai_task_data"), context={"source": "user"})
    result = await submit(flows, result, {"name": "Writer", "model": HUGE})
    assert (result["errors"], shown(result)["name"]) == ({"base": "engine_error"}, "Writer")
    result = await submit(flows, result, {"model": LARGE})
    await hass.async_block_till_done()
    assert hass.states.get("ai_task.writer")
    assert engine.status["model"] == SMALL
    assert engine.sent("/api/models/pin") == [{"model": LARGE, "pinned": True}]

    hass.config_entries.async_remove_subentry(entry, list(entry.subentries)[-1])
    await until(lambda: {"model": LARGE, "pinned": False} in engine.sent("/api/models/pin"))


async def test_each_agent_has_a_name_of_its_own(hass, engine):
    entry, flows = await add_entry(hass, engine, agent={}), hass.config_entries.subentries
    for expected in ("SpecLLM agent 2", "SpecLLM agent 3"):
        form = await flows.async_init((entry.entry_id, "conversation"), context={"source": "user"})
        assert shown(form)["name"] == expected
        form = await submit(flows, form, {"name": " specllm AGENT "})
        assert form["errors"] == {"name": "name_taken"}
        assert (await submit(flows, form, {"name": expected}))["title"] == expected
    form = await entry.start_subentry_reconfigure_flow(hass, next(iter(entry.subentries)))
    assert (await submit(flows, form))["reason"] == "reconfigure_successful"


async def test_an_api_for_administrators_is_not_offered_and_stops_no_agent(hass, engine):
    class ForAdministrators(llm.API):
        requires_admin = True

        async def async_get_api_instance(self, llm_context):
            raise Unauthorized

    llm.async_register_api(hass, ForAdministrators(hass=hass, id="admin", name="Admin"))
    entry = await add_entry(hass, engine, agent={"llm_hass_api": ["assist", "admin"]})
    await until_state(hass, "sensor.specllm_status", "ready")
    form = await entry.start_subentry_reconfigure_flow(hass, next(iter(entry.subentries)))
    offered = [each["value"] for each in field(form, "llm_hass_api")[1].config["options"]]
    assert "admin" not in offered
    assert shown(form)["llm_hass_api"] == ["assist"]


async def test_an_agent_can_be_changed_with_the_engine_away(hass, engine):
    stored = {"prompt": "Be brief.", "llm_hass_api": ["assist", "gone"], "model": LARGE}
    entry = await add_entry(hass, engine, agent=stored)
    await engine.stop()
    (agent,) = entry.subentries.values()
    result = await entry.start_subentry_reconfigure_flow(hass, agent.subentry_id)
    assert result["errors"] == {"base": "cannot_connect"}
    assert shown(result)["llm_hass_api"] == ["assist"]
    assert field(result, "fallback_agent")[0].default() == "conversation.home_assistant"

    changes = {"name": "Butler", "fallback_agent": "conversation.other", "temperature": 0.5}
    result = await submit(hass.config_entries.subentries, result, changes)
    assert result["reason"] == "reconfigure_successful"
    assert agent.title == "Butler"
    assert agent.data == {
        "model": LARGE,
        "route": "auto",
        "prompt": "",
        "llm_hass_api": [],
        "temperature": 0.5,
        "top_p": 1,
        "max_tokens": 256,
        "quick_confirmations": True,
        "match_sentences": True,
        "confirm_doors": True,
        "always_ask_model": False,
        "fallback_agent": "conversation.other",
    }


async def test_an_agent_stored_without_always_ask_model_has_it_off_until_it_is_set(hass, engine):
    entry = await add_entry(hass, engine, agent={})
    (key,) = entry.subentries
    result = await entry.start_subentry_reconfigure_flow(hass, key)
    assert field(result, "always_ask_model")[0].default() is False
    await submit(hass.config_entries.subentries, result, {"always_ask_model": True})
    assert entry.subentries[key].data["always_ask_model"] is True
