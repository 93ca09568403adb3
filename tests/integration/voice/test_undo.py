"""Undoing restores what was, a correction redoes it elsewhere, and memory opens no door."""

from dataclasses import replace

import pytest
from homeassistant.exceptions import ServiceValidationError

from custom_components.specllm.voice import household as households
from tests.integration.helpers import act
from tests.integration.readings import clause, order, read
from tests.integration.scripted import call

UNDO, OTHER_ONE = (
    ("Undo that", read("undo")),
    ("No, the other one", read("instead", target="other one")),
)
LEFT, RIGHT = "light.bulb_c210", "light.bulb_c211"


def everything(voice):
    states = voice.hass.states.async_all()
    kept = ("light", "switch", "climate", "fan", "select", "number", "todo", "media_player")
    return {s.entity_id: (s.state, s.attributes) for s in states if s.domain in kept}


async def teach(voice, phrase, *clauses):
    return await voice.say("When I say", read("teach", clause(phrase=phrase), *clauses))


async def test_undo_restores_the_earlier_states(household):
    before = everything(household)
    for reading in (
        order("set", "Office Lamp", value=13),
        order("color", "Office Lamp", value={"color": "warm_white"}),
        order("on", "Hall Light"),
        order("off", "Kitchen Light"),
        order("set", "Thermostat", value=18),
        order("off", "Thermostat"),
        order("mode", "Thermostat", value={"mode": "eco"}),
        order("mode", "Thermostat", value={"mode": "high"}),
        order("set", "Bedroom Fan", value=40),
        order("mode", "Dishwasher Programme", value="Quick"),
        order("set", "Car Charger Current", value=10),
        order("up", "Kitchen Speaker"),
        *(read("device.list", goal=goal, item="Butter") for goal in ("complete", "remove")),
        read("device.list", goal="add", item="Office"),
        order("on", "Cosy Evening"),
    ):
        await household.say("So and so", reading)
        assert everything(household) != before, reading
        await household.say(*UNDO)
        assert everything(household) == before, reading
    assert await household.say(*UNDO) == "There is nothing to undo."


async def test_undo_follows_a_match_and_goes_further_back(matching):
    for sentence in ("Turn on the hall light", "Close the living room blinds", "Tell me a joke"):
        await matching.say(sentence)
    await matching.say(*UNDO)
    assert matching.changed == {"cover.living_room_blinds": "open"}
    await matching.say(*UNDO)
    assert matching.changed == {"light.hall": "off"}


async def test_undo_opens_a_door_only_after_a_yes_and_is_still_there_after_a_no(bare):
    voice = await bare.start(confirm_doors=False)
    await voice.say("Both", read("device", clause("lock", "Back Door"), clause("on", "Hall Light")))
    assert await voice.say(*UNDO) == "Turned off Hall Light. Shall I unlock Back Door?"
    await voice.say("No", read("no"))
    assert await voice.say(*UNDO) == "Shall I unlock Back Door?"
    assert await voice.agree() == "Unlocked Back Door."
    assert await voice.say(*UNDO) == "There is nothing to undo."


async def test_what_cannot_be_undone_is_said_and_passed(voice):
    await voice.say("Light", order("on", "Hall Light"))
    await voice.say("Chime", order("on", "Chime"))
    assert await voice.say(*UNDO) == "I can't undo Chime."
    assert await voice.say(*UNDO) == "Turned off Hall Light."


async def test_the_other_one_and_the_name_that_is_then_remembered(household):
    await household.say("Reading lamp on", order("on", "reading lamp", links={LEFT: 1.0}))
    said = await household.say(*OTHER_ONE)
    assert household.changed == {LEFT: "off", RIGHT: "on"}
    assert said.endswith("Shall I remember this: “reading lamp” means Right Bedside Lamp?")
    await household.agree()
    await household.afresh("Reading lamp off", order("off", "reading lamp"))
    assert household.changed == {RIGHT: "off"}


async def test_a_correction_keeps_the_order_and_a_slip_teaches_no_name(household):
    await household.say("Kitchen light to 20", order("set", "Kitchen Light", value=20))
    said = await household.say("No, the lounge light", read("instead", target="Lounge Light"))
    assert said == "Restored Kitchen Light. Set Lounge Light to 20%."
    assert await household.say("I said 30", read("instead", value=30)) == "Set Lounge Light to 30%."


async def test_with_several_others_it_undoes_and_asks(voice):
    await voice.say("Hall light on", order("on", "Hall Light"))
    assert (await voice.say(*OTHER_ONE)).startswith("Turned off Hall Light. Which one:")
    await voice.say("The desk lamp", read("answer", target="Desk Lamp"))
    assert voice.changed == {"light.desk_lamp": "on"}


async def test_a_name_that_was_not_found_is_corrected(household):
    await household.say("Turn on the giraffe", order("on", "giraffe"))
    said = await household.say("I mean the floor lamp", read("instead", target="Floor Lamp"))
    assert said == "Turned on Floor Lamp. Shall I remember this: “giraffe” means Floor Lamp?"


async def test_a_fact_is_kept_across_a_restart_asked_for_and_forgotten(voice):
    ask = "Where is the spare key?", read("notes")
    for fact in ("the spare key is in the shed", "the bins go out on Tuesday") * 2:
        assert (
            await voice.say("Note", read("remember", text=fact)) == f"I will remember this: {fact}."
        )
    await voice.hass.config_entries.async_reload(voice.entry.entry_id)
    await voice.warm()
    assert await voice.say(*ask) == "You told me: the spare key is in the shed."
    assert "shed" in await voice.say(ask[0], read("state", goal="read", target="spare key"))
    bins = read("chat", rivals={"notes": 0.01})
    assert fact in await voice.say("Do the bins go out today?", bins, calls=call("notes"))
    assert "no note" in await voice.say("Forget the cat", read("forget", text="the cat"))
    assert "Which one" in await voice.say("Forget that", read("forget", clause()))
    assert "forgotten" in await voice.say("The spare key", read("answer"))
    assert await voice.summaries("memory") == [fact]
    assert await voice.say(*ask) == "I have no note of that."


async def test_only_a_taught_phrase_itself_runs_it(voice):
    said = await teach(voice, "heating on now", clause("down", "Kitchen Light"))
    assert said == "I will remember this: “heating on now” means turn down Kitchen Light."
    assert voice.changed == {}
    await voice.stop_engine()
    assert await voice.say("Heating on now, please!") == "Set Kitchen Light to 40%."
    for sentence in (
        "Heating off now",
        "Heating of now",
        "No heating on now",
        "Heating on now at 8",
    ):
        await voice.say(sentence)
        assert voice.changed == {}


async def test_a_phrase_is_taught_whole_or_not_at_all(voice):
    said = await teach(voice, "go", clause("on", "Hall Light"), clause("on", "sauna"))
    assert (said, await voice.observe("memory")) == ("I don't know anything called sauna.", [])


async def test_memory_never_opens_a_door_unasked(bare):
    voice = await bare.start(confirm_doors=False)
    await teach(voice, "open sesame", clause("unlock", "Front Door"))
    await voice.say("Call it", read("teach.name", target="Front Door", phrase="drawbridge"))
    for said in (("Open sesame",), ("Drawbridge down", order("unlock", "drawbridge"))):
        assert (await voice.afresh(*said), voice.changed) == ("Shall I unlock Front Door?", {})
    await voice.agree()
    assert voice.changed == {"lock.front_door": "unlocked"}


async def test_memory_is_bounded_and_can_be_typed_in(bare, monkeypatch):
    monkeypatch.setattr(households, "MEMORY", replace(households.MEMORY, limit=1))
    voice = await bare.start()
    await act(voice.hass, "todo.add_item", "todo.specllm_memory", item="one\ntwo")
    for item, error in (("x" * 256, "at most 255"), ("three", "full")):
        with pytest.raises(ServiceValidationError, match=error):
            await act(voice.hass, "todo.add_item", "todo.specllm_memory", item=item)
    assert "no room" in await voice.say("Remember four", read("remember", text="four"))
    assert await voice.summaries("memory") == ["one two"]


async def test_an_agent_without_control_has_no_memory(bare):
    voice = await bare.start(llm_hass_api=[])
    await act(voice.hass, "todo.add_item", "todo.specllm_memory", item="the spare key: shed")
    for reading in (read("notes"), read("chat")):
        assert "shed" not in await voice.say("Where is the spare key?", reading)
    assert "shed" not in str(voice.requests)
