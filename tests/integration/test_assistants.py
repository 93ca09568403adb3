"""No Assist pipeline is left with an agent that is gone, or goes round one that is there."""

import pytest
from homeassistant.components import assist_pipeline
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component

from tests.integration.helpers import add_entry, connect, issues, submit, until

AGENT, STOCK = "conversation.specllm_agent", "conversation.home_assistant"


@pytest.fixture
async def store(hass, core):
    assert await async_setup_component(hass, "assist_pipeline", {})
    return (await assist_pipeline.async_setup_pipeline_store(hass)).pipeline_store


async def make(store, name, agent, **more):
    speech = ("stt_engine", "stt_language", "tts_engine", "tts_language", "tts_voice")
    settings = dict.fromkeys((*speech, "wake_word_entity", "wake_word_id"))
    settings |= {"name": name, "language": "en", "conversation_language": "en"}
    return await store.async_create_item(settings | {"conversation_engine": agent} | more)


async def set_up(hass, engine):
    flows = hass.config_entries.flow
    return (await submit(flows, await submit(flows, await connect(flows, engine.url))))["result"]


def assistants(store):
    preferred = store.async_get_preferred_item()
    return [
        (each.name, each.conversation_engine, each.id == preferred) for each in store.async_items()
    ]


@pytest.mark.parametrize("goes", ["entry", "agent"])
async def test_the_earlier_assistant_is_restored(hass, store, engine, hass_storage, goes):
    store.async_set_preferred_item((await make(store, "Cloud", "conversation.cloud")).id)
    before = assistants(store)
    entry = await set_up(hass, engine)
    assert assistants(store)[-1] == ("SpecLLM", AGENT, True)
    if goes == "agent":
        hass.config_entries.async_remove_subentry(entry, next(iter(entry.subentries)))
        await until(lambda: assistants(store) == before)
    await hass.config_entries.async_remove(entry.entry_id)
    assert assistants(store) == before
    assert not [key for key in hass_storage if entry.entry_id in key]
    await set_up(hass, engine)
    assert len(assistants(store)) == len(before) + 1


async def test_the_households_own_keeps_its_place_with_the_stock_agent(hass, store, engine):
    entry = await set_up(hass, engine)
    store.async_set_preferred_item((await make(store, "Kitchen", AGENT)).id)
    await hass.config_entries.async_remove(entry.entry_id)
    assert assistants(store) == [("Home Assistant", STOCK, False), ("Kitchen", STOCK, True)]


async def test_one_that_an_earlier_release_made_goes_too(hass, store, engine):
    entry = await add_entry(hass, engine, agent={})
    store.async_set_preferred_item((await make(store, "SpecLLM", AGENT)).id)
    await hass.config_entries.async_remove(entry.entry_id)
    assert assistants(store) == [("Home Assistant", STOCK, True)]


async def test_saving_or_reloading_retires_nothing(hass, store, engine):
    entry = await set_up(hass, engine)
    before, agent = assistants(store), next(iter(entry.subentries.values()))
    hass.config_entries.async_update_subentry(entry, agent, title="Butler")
    await hass.async_block_till_done()
    await hass.config_entries.async_reload(entry.entry_id)
    assert assistants(store) == before


def preferring_local(store):
    return [each.name for each in store.async_items() if each.prefer_local_intents]


def named_in_repairs(hass):
    return sorted(each.translation_placeholders["name"] for each in all_issues(hass))


def all_issues(hass):
    return list(ir.async_get(hass).issues.values())


async def test_ours_does_not_prefer_local_intents(hass, store, engine):
    store.async_set_preferred_item((await make(store, "Old", STOCK, prefer_local_intents=True)).id)
    await set_up(hass, engine)
    assert (preferring_local(store), issues(hass)) == (["Old"], {})


@pytest.mark.parametrize("name", ["SpecLLM", "Renamed"])
async def test_an_earlier_releases_is_mended_once(hass, store, engine, hass_storage, name):
    ours = await make(store, name, AGENT, prefer_local_intents=True)
    await make(store, "Kitchen", AGENT, prefer_local_intents=True)
    if name == "Renamed":
        record = {"version": 1, "data": {"made": ours.id, "earlier": "gone"}}
        hass_storage["specllm.old.pipeline"] = record
    entry = await add_entry(hass, engine, agent={}, entry_id="old")
    assert preferring_local(store) == named_in_repairs(hass) == ["Kitchen"]

    await assist_pipeline.async_update_pipeline(hass, ours, prefer_local_intents=True)
    await hass.config_entries.async_reload(entry.entry_id)
    assert sorted(preferring_local(store)) == named_in_repairs(hass) == ["Kitchen", name]
    await hass.config_entries.async_remove(entry.entry_id)
    assert [each.name for each in store.async_items()] == ["Home Assistant", "Kitchen"]
    assert not all_issues(hass)


async def test_the_repair_turns_it_off_on_submit(hass, store, engine):
    assert await async_setup_component(hass, "repairs", {})
    await set_up(hass, engine)
    for name in ("Kitchen", "Hall"):
        await make(store, name, AGENT, prefer_local_intents=True)
    flows, issue = repairs_flow_manager(hass), all_issues(hass)[0]
    result = await flows.async_init("specllm", data={"issue_id": issue.issue_id})
    assert result["description_placeholders"]["detail"] == "Kitchen"
    assert preferring_local(store) == ["Kitchen", "Hall"]
    assert (await submit(flows, result))["type"] == "create_entry"
    assert preferring_local(store) == named_in_repairs(hass) == ["Hall"]


async def test_the_repair_follows_pipelines_and_agents(hass, store, engine):
    await set_up(hass, engine)
    hall = await make(store, "Hall", STOCK, prefer_local_intents=True)
    for changes, named in [
        ({}, []),
        ({"conversation_engine": AGENT}, ["Hall"]),
        ({"conversation_engine": AGENT, "prefer_local_intents": False}, []),
        ({"conversation_engine": AGENT, "name": "Porch"}, ["Porch"]),
        ({"conversation_engine": "conversation.butler"}, []),
    ]:
        await assist_pipeline.async_update_pipeline(hass, hall, **changes)
        assert named_in_repairs(hass) == named
    er.async_get(hass).async_update_entity(AGENT, new_entity_id="conversation.butler")
    await until(lambda: named_in_repairs(hass) == ["Hall"])
    await store.async_delete_item(hall.id)
    assert not all_issues(hass)
