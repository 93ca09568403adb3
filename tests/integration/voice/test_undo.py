"""Undoing restores what was, a correction redoes it elsewhere, and memory opens no door."""

import pytest
from homeassistant.exceptions import ServiceValidationError

from custom_components.specllm.voice.keep import kept
from tests.integration.helpers import act
from tests.integration.scripted import call, order

UNDO, REMEMBER = call("undo"), call("remember")
LEFT, RIGHT = "light.bulb_c210", "light.bulb_c211"


def everything(voice):
    states = voice.hass.states.async_all()
    kept = ("light", "switch", "climate", "fan", "select", "number", "cover", "todo", "lock")
    return {s.entity_id: (s.state, s.attributes) for s in states if s.domain in kept}


async def teach(voice, phrase, meaning, plan):
    details = {"topic": "teach", "phrase": phrase, "meaning": meaning}
    return await voice.say(f"When I say {phrase}, {meaning}", REMEMBER, plan, **details)


async def test_undo_restores_the_earlier_states(household):
    plans = [
        order("Office Lamp", "13"),
        order("Office Lamp", color="2700K"),
        order("Hall Light", "on"),
        order("Kitchen Light", "off"),
        order("Thermostat", "18"),
        order("Thermostat", "off"),
        order("Thermostat", "eco"),
        order("Thermostat", "fan high"),
        order("Bedroom Fan", "40"),
        order("Dishwasher Programme", "Quick"),
        order("Car Charger Current", "10"),
        order("Groceries", add=["Office"]),
        order("Groceries", done=["Butter"]),
        order("Groceries", remove=["Butter"]),
        order("Cosy Evening", "on"),
    ]
    before = everything(household)
    for plan in plans:
        await household.say(" ".join(map(str, plan.arguments.values())), plan)
        assert everything(household) != before, plan
        await household.say("Undo that", UNDO)
        assert everything(household) == before, plan
    assert await household.say("Undo that", UNDO) == "There is nothing to undo."


async def test_undo_follows_a_match_and_goes_further_back(matching):
    for sentence in ("Turn on the hall light", "Close the living room blinds", "Is the TV on"):
        await matching.say(sentence)
    await matching.say("Undo that", UNDO)
    assert matching.changed == {"cover.living_room_blinds": "open"}
    await matching.say("Undo that", UNDO)
    assert matching.changed == {"light.hall": "off"}


async def test_an_order_to_another_device_is_no_undoing(voice):
    await voice.say("Hall light on", order("Hall Light", "on"))
    await voice.say("Kitchen light off again", order("Kitchen Light", "off"), topic="undo")
    assert voice.changed == {"light.kitchen": "off"}


async def test_undo_opens_a_door_only_after_a_yes(bare):
    voice = await bare.start(confirm_doors=False)
    await voice.say("Lock the back door")
    assert (await voice.say("Undo", UNDO), voice.changed) == ("Shall I unlock Back Door?", {})


async def test_what_cannot_be_undone_is_said(voice):
    await voice.say("Chime", order("Chime", "on"))
    assert await voice.say("Undo that", UNDO) == "I can't undo Chime."


async def test_the_other_one_and_the_name_that_is_then_remembered(household):
    await household.say("Reading lamp by the left bedside on", order("Left Bedside Lamp", "on"))
    said = await household.say("No, the other one", UNDO, topic="instead", device="Reading lamp")
    assert household.changed == {LEFT: "off", RIGHT: "on"}
    assert said.endswith("Shall I remember this: “Reading lamp” means Right Bedside Lamp?")
    await household.say("Yes", yes=1)
    household.conversation_id = None
    await household.say("Put the reading lamp out", order("Right Bedside Lamp", "off"))
    assert household.tail[-1]["content"] == "Put the Right Bedside Lamp out"
    await household.say("The reading lamp in the office")
    assert household.tail[-1]["content"] == "The reading lamp in the office"


async def test_a_correction_keeps_the_order_and_a_slip_teaches_no_name(household):
    await household.say("Kitchen light to 20", order("Kitchen Light", "20"))
    plan, details = order("Lounge Light", "on"), {"topic": "instead", "device": "Kitchen light"}
    said = await household.say("No, the lounge light", plan, **details)
    assert said == "Restored Kitchen Light. Set Lounge Light to 20%."


async def test_with_several_others_it_undoes_and_asks(voice):
    await voice.say("Hall light on", order("Hall Light", "on"))
    said = await voice.say("No, the other one", UNDO, topic="instead")
    assert said.startswith("Turned off Hall Light. Which one:")


async def test_a_name_that_was_not_found_is_corrected(household):
    await household.say("Turn on the giraffe", order("giraffe", "on"), wants=0)
    plans = (call("ignore"), order("Floor Lamp", "on"))
    said = await household.say("I mean the floor lamp", *plans, topic="instead", device="giraffe")
    assert said == "Turned on Floor Lamp. Shall I remember this: “giraffe” means Floor Lamp?"


async def test_a_fact_is_kept_across_a_restart_asked_for_and_forgotten(voice):
    async def ask():
        plan = call("question", name="spare key")
        return await voice.say("Where is the spare key?", plan, "In the shed.", topic="notes")

    for fact in ("the spare key is in the shed", "the bins go out on Tuesday") * 2:
        said = await voice.say(f"Remember that {fact}", REMEMBER, fact=fact)
        assert said == f"I will remember this: {fact}."
    await voice.hass.config_entries.async_reload(voice.entry.entry_id)
    await voice.warm()
    assert await ask() == "In the shed."
    assert voice.facts == 'You were told to remember: "the spare key is in the shed"'
    assert "shed" not in str(voice.planning[-1]["messages"][0])
    assert "Which one" in await voice.say("Forget that", UNDO, topic="forget")
    assert "forgotten" in await voice.say("The spare key")
    assert [each["summary"] for each in await voice.observe("memory")] == [fact]
    await act(voice.hass, "todo.remove_item", "todo.specllm_memory", item=fact)
    assert await ask() == "I have no note of that."


async def test_an_order_that_is_not_understood_is_never_left_to_the_model_to_confirm(voice):
    said = await voice.say(
        "Keep it in mind", REMEMBER, "I will.", topic={"notes": 0.5, "chat": 0.5}, fact="Keep"
    )
    assert "I will." not in said


async def test_a_taught_phrase_needs_no_model_and_only_the_whole_phrase_counts(voice):
    said = await teach(
        voice, "film night", "dim the kitchen light", order("Kitchen Light", "lower")
    )
    assert said == "I will remember this: “film night” means turn down Kitchen Light."
    assert voice.changed == {}
    assert (await voice.say("Film night, please!"), voice.trips) == ("Set Kitchen Light to 40%.", 0)
    for sentence in ("No film night", "Film night at 8"):
        await voice.say(sentence)
        assert voice.changed == {}
    await voice.say("Forget film night", UNDO, topic="forget")
    await voice.say("Film night")
    assert voice.changed == {}


async def test_a_name_can_be_taught_outright(voice):
    details = {"topic": "teach", "phrase": "Beacon", "meaning": "Beacon"}
    said = await voice.say("I call the floor lamp Beacon", REMEMBER, **details)
    assert said == "Shall I remember this: “Beacon” means Floor Lamp?"


async def test_memory_never_opens_a_door_unasked(bare):
    voice = await bare.start(confirm_doors=False)
    await teach(voice, "open sesame", "unlock the front door", order("Front Door", "unlocked"))
    assert (await voice.say("Open sesame"), voice.changed) == ("Shall I unlock Front Door?", {})
    await voice.say("Yes", yes=1)
    assert voice.changed == {"lock.front_door": "unlocked"}


async def test_memory_is_bounded_and_can_be_typed_in(bare, monkeypatch):
    monkeypatch.setattr(kept, "MOST_NOTES", 1)
    voice = await bare.start()
    for item, error in (("x" * 256, "at most 255"), ("one\ntwo", None), ("three", "full")):
        try:
            await act(voice.hass, "todo.add_item", "todo.specllm_memory", item=item)
        except ServiceValidationError as err:
            assert error in str(err)
    assert "no room" in await voice.say("Remember four", REMEMBER, fact="four")
    assert [each["summary"] for each in await voice.observe("memory")] == ["one two"]


@pytest.mark.parametrize("sentence", ["film night", "Where is the key?"])
async def test_an_agent_without_control_has_no_memory(bare, sentence):
    voice = await bare.start(llm_hass_api=[])
    await act(voice.hass, "todo.add_item", "todo.specllm_memory", item="film night key: shed")
    await voice.say(sentence)
    assert "shed" not in str(voice.requests)
