"""A corrected word means what it was said to mean, and no other sentence changes."""

from custom_components.specllm.voice.household import HOUSEHOLDS
from custom_components.specllm.voice.types import Correction
from tests.integration.readings import order, read


async def correct(voice, words, meant="", sentence=""):
    store = voice.hass.data[HOUSEHOLDS][voice.entry.entry_id].corrections
    await store.async_put(Correction(words=words, meant=meant, sentence=sentence))


async def test_it_holds_for_other_wordings_and_against_a_template(matching):
    await correct(matching, "Hall Light", "light.desk_lamp")
    await matching.say("Turn on the hall light", order("on", "hall light"))
    assert matching.changed == {"light.desk_lamp": "on"}
    said = await matching.afresh("Hall light on?", read("state", goal="on", target="Hall light"))
    assert said.startswith("Yes. Desk Lamp")
    await matching.afresh("Turn on the floor lamp", order("on", "floor lamp"))
    assert matching.account["route"] == "match"


async def test_what_only_contains_the_word_is_left_alone(voice):
    await correct(voice, "light", "light.desk_lamp")
    for sentence, reading, changed in (
        ("Hall light on", order("on", "Hall Light"), {"light.hall"}),
        ("Light on in the bathroom", order("on", "light", place="Bathroom"), {"light.bathroom"}),
        (
            "Kitchen lights off",
            order("off", "lights", place="Kitchen"),
            {"light.kitchen", "light.worktop"},
        ),
        ("Light on", order("on", "Light"), {"light.desk_lamp"}),
    ):
        await voice.afresh(sentence, reading)
        assert voice.changed.keys() == changed
    reminder = read("remind", text="buy a light", time={"offset": 600})
    assert "buy a light" in await voice.afresh("Remind me to buy a light", reminder)


async def test_a_word_that_upsets_the_reader_is_read_as_the_real_name(voice):
    await correct(voice, "Gerald", "vacuum.dusty")
    await correct(voice, "snug", "study")
    voice.engine.readings["Get Dusty going"] = order("start", "Dusty")
    await voice.say("Get Gerald going", read("announce", person="Gerald", sure=0.8))
    assert voice.changed == {"vacuum.dusty": "cleaning"}
    await voice.afresh("Get the Geralds going", order("start", "Geralds"))
    assert voice.account["reading"][1]["spans"][0][1] == "Geralds"
    await voice.afresh("Lights on in the snug", order("on", "lights", place="snug"))
    assert voice.changed == {"light.desk_lamp": "on"}


async def test_a_device_that_the_reader_takes_for_a_room(voice):
    await correct(voice, "Kitchen", "light.desk_lamp")
    await voice.say("Kitchen on", order("on", place="Kitchen"))
    assert voice.changed == {"light.desk_lamp": "on"}


async def test_a_whole_sentence(matching):
    await correct(matching, "Make it cosy", sentence="Turn on the floor lamp")
    await correct(matching, "Turn on the hall light")
    await matching.say("Make it cosy, please!")
    assert matching.changed == {"light.floor_lamp": "on"}
    await matching.say("Turn on the hall light")
    assert matching.changed == {}


async def test_a_door_that_is_reached_by_a_correction_takes_a_yes(bare):
    voice = await bare.start(confirm_doors=False)
    await correct(voice, "portal", "lock.front_door")
    await correct(voice, "I'm home", sentence="Unlock the front door")
    for said in (("Unlock the portal", order("unlock", "portal")), ("I'm home",)):
        assert await voice.afresh(*said) == "Shall I unlock Front Door?"


async def test_a_person_of_that_name_stays_a_person(demo):
    await correct(demo, "Sam", "light.desk_lamp")
    demo.engine.readings["Where is Desk Lamp?"] = read("state", goal="read", target="Desk Lamp")
    reading = read("state.people", goal="read", person="Sam", sure=0.8)
    assert (await demo.say("Where is Sam?", reading)).startswith("Sam is")
