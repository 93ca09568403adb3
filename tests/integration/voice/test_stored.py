"""The schedule and the memory that release 40af980 wrote open whole, and do what they did."""

import json
from pathlib import Path

import pytest
from homeassistant.components import conversation
from pytest_homeassistant_custom_component.common import MockConfigEntry

from harness.homes import HOUSEHOLD, read_home
from tests.integration.helpers import act
from tests.integration.readings import order

FOLDER = Path(__file__).parents[2] / "releases/40af980"
FILES = {
    name: json.loads((FOLDER / f"{name}.json").read_bytes()) for name in ("schedule", "memory")
}
DAY = "2026-05-13"


@pytest.fixture
async def voice(hass, bare, engine, hass_storage):
    hass_storage.update({each["key"]: json.loads(json.dumps(each)) for each in FILES.values()})
    home = read_home(HOUSEHOLD / "en")
    bare.devices = await act(hass, "synthetic_home.load", response=True, home=home)
    agent = {
        "subentry_type": "conversation",
        "title": "SpecLLM agent",
        "data": {},
        "unique_id": None,
    }
    agent["subentry_id"] = FILES["schedule"]["data"]["records"][0]["caller"]["subentry_id"]
    bare.entry = MockConfigEntry(
        domain="specllm",
        title="SpecLLM",
        entry_id=FILES["schedule"]["key"].split(".")[1],
        data={"url": engine.url, "token": engine.token},
        subentries_data=[agent],
    )
    bare.entry.add_to_hass(hass)
    assert await hass.config_entries.async_setup(bare.entry.entry_id)
    await hass.async_block_till_done()
    assert conversation.async_get_agent(hass, "conversation.specllm_agent")
    await bare.warm()
    await bare.restart(f"{DAY} 14:00")  # So that what it has migrated is read back too.
    await bare.warm()
    return bare


async def test_every_record_is_listed(voice, hass_storage):
    for name, listed in (("schedule", "schedules"), ("memory", "memory")):
        texts = [each["text"] for each in FILES[name]["data"]["records"]]
        summaries = await voice.summaries(listed)
        assert len(summaries) == len(texts) and all(any(t in s for s in summaries) for t in texts)
        assert hass_storage[FILES[name]["key"]]["version"] == 2


async def test_every_job_runs(voice):
    await voice.change(
        now=f"{DAY} 14:10", states={"light.kitchen": {"attributes": {"brightness": 9}}}
    )
    assert voice.attribute("light.kitchen", "brightness") == 204
    await voice.change(states={"light.0x00158d0004a1": {"state": "off"}})
    await voice.change(
        states={"sensor.washer": {"state": "finished"}, "person.dad": {"state": "home"}}
    )
    assert (voice.state("light.0x00158d0004a1"), voice.state("light.porch")) == ("on", "off")
    warmth = voice.attribute("climate.thermostat", "temperature")
    for clock in ("17:00", "18:00"):
        await voice.change(now=f"{DAY} {clock}")
    assert voice.state("climate.thermostat") == "cool"
    for entity_id, attribute, value in (
        ("light.bulb_7f3a", "brightness", 76),
        ("light.bulb_7f3a", "color_temp_kelvin", 2700),
        ("climate.thermostat", "temperature", warmth + 2),
        ("climate.thermostat", "preset_mode", "eco"),
        ("fan.bedroom", "percentage", 100),
        ("media_player.kitchen_speaker", "media_artist", "ABBA"),
    ):
        assert voice.attribute(entity_id, attribute) == value
    for clock in ("18:20", "19:00", "23:00"):
        await voice.change(now=f"{DAY} {clock}")
    assert voice.attribute("fan.bedroom", "percentage") != 100
    assert (voice.state("light.hall"), voice.state("todo.groceries")) == ("on", "3")
    assert (await voice.observe("scripts"))[0]["arguments"] == {"light": "light.bulb_7f3a"}
    await voice.change(now="2026-05-14 07:00")
    assert [each["due"] for each in await voice.observe("schedules")] == ["2026-05-15 07:00"]
    # The satellites of that home are gone, so these come as notifications.
    assert voice.notifications == [
        "Reminder: call the dentist.",
        "This is your alarm. It is 7:00 AM.",
    ]


async def test_phrases_and_names_work(voice):
    assert await voice.say("Film night") == "Set Kitchen Light to 70%."
    assert await voice.say("Good night") == "Locked Front Door Lock. Turned off Lounge Light."
    await voice.say("Beacon to ten", order("set", "Beacon", value=10))
    assert voice.changed.keys() == {"light.0x00158d0004a1"}
