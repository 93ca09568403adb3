"""Sentences that Home Assistant's templates cover need no model, and no others are taken."""

from pathlib import Path

import pytest
from homeassistant.components import intent
from homeassistant.helpers import intent as intents

from harness.homes import read_home
from tests.integration.helpers import until
from tests.integration.readings import order, read

KITCHEN_DARK = {"light.kitchen": "off", "light.worktop": "off"}
UNSURE = read("ignore", sure=0.2)
SPEAKER = "media_player.kitchen_speaker"


@pytest.mark.parametrize(
    ("sentence", "language", "room", "changes"),
    [
        ("Turn off all the lights in this room", "en", "kitchen", KITCHEN_DARK),
        ("Turn off the lights in the kitchen", "en", "study", KITCHEN_DARK),
        ("Could you turn on the anglepoise?", "en", None, {"light.desk_lamp": "on"}),
        ("Turn on the ceiling light", "en", "bedroom", {"light.bedroom_ceiling": "on"}),
        ("Unlock the front door", "en", None, {"lock.front_door": "unlocked"}),
        ("Open the driveway gate", "en", None, {"cover.gate": "open"}),
        ("Close the blinds in the living room", "en", None, {"cover.living_room_blinds": "closed"}),
        ("Pause the music", "en", "kitchen", {SPEAKER: "paused"}),
        ("Start Dusty", "en", None, {"vacuum.dusty": "cleaning"}),
        ("Add eggs to groceries", "en", None, {"todo.groceries": "3"}),
        ("Schalte das Licht aus", "de", "kitchen", KITCHEN_DARK),
        ("Anglepoiseを点けて", "ja", None, {"light.desk_lamp": "on"}),
    ],
)
async def test_a_known_sentence_needs_no_model(matching, sentence, language, room, changes):
    await matching.say(sentence, UNSURE, language=language, room=room)
    assert (matching.changed, matching.trips, matching.account["route"]) == (changes, 0, "match")


@pytest.mark.parametrize(
    ("sentence", "entity_id", "attribute", "value"),
    [
        ("Turn the kitchen light to fifty percent", "light.kitchen", "brightness", 128),
        ("Set the floor lamp to red", "light.floor_lamp", "rgb_color", (255, 0, 0)),
        ("Set the temperature to 18 degrees", "climate.thermostat", "temperature", 18),
        ("Turn the volume down by 10 percent", SPEAKER, "volume_level", 0.3),
        ("Turn the volume up", SPEAKER, "volume_level", 0.5),
    ],
)
async def test_values(matching, sentence, entity_id, attribute, value):
    await matching.setup({"light.kitchen": {"attributes": {"brightness": 10}}})
    await matching.say(sentence, UNSURE, room="kitchen")
    assert matching.attribute(entity_id, attribute) == value


async def test_all_the_lights_are_the_whole_homes_wherever_it_is_said(matching):
    await matching.say("家中の電気を消して", UNSURE, language="ja", room="study")
    assert (matching.changed, matching.trips) == (KITCHEN_DARK, 0)


@pytest.mark.parametrize(
    "sentence",
    [
        "Turn on the desk lamp at 11 pm",
        "Unlock the front door in 5 minutes",
        "Add eggs, milk and bread to groceries",
        "Add eggs and turn off the hall light to groceries",
        "Don't turn on the desk lamp",
        "Desk lamp on?",
        "Are any windows open",
        "Turn off the lights in the garden",
    ],
)
async def test_anything_else_goes_to_the_reader(matching, sentence):
    await matching.say(sentence, UNSURE, room="kitchen")
    assert (matching.changed, matching.account["route"]) == ({}, "reader")


async def test_twins_are_asked_about(matching):
    said = await matching.say("Turn on the ceiling light")
    assert said == "Which one: Bedroom Ceiling Light or Living Room Ceiling Light?"
    await matching.say("The bedroom", read("answer", place="Bedroom"))
    assert matching.changed == {"light.bedroom_ceiling": "on"}


async def test_a_timer_is_a_timer_or_is_declined(matching):
    events, device = [], matching.devices["kitchen_satellite"]
    intent.async_register_timer_handler(
        matching.hass, device, lambda _, timer: events.append(timer)
    )
    await matching.say("Set a timer for 10 minutes named pasta", UNSURE, room="kitchen")
    assert [(timer.name, timer.seconds) for timer in events] == [("pasta", 600)]
    await matching.say("Undo that", read("undo"), room="kitchen")
    assert await matching.observe("timers") == []
    assert "not supported" in await matching.say(
        "Set a timer for 10 minutes named pasta", UNSURE, room="study"
    )
    assert (matching.changed, matching.trips) == ({}, 0)


async def test_scenes_and_scripts_run_by_name(bare, scripts):
    lit = [{"action": "light.turn_on", "target": {"entity_id": "light.hall"}}]
    await scripts(open_gate={"alias": "Open gate", "sequence": lit})
    home = read_home()
    home["entities"].append({"id": "scene.movie", "name": "Movie Time"})
    voice = await bare.start(home)
    assert await voice.say("Activate movie time") == "Ran Movie Time."
    assert list(voice.changed) == ["scene.movie"]
    assert await voice.say("Run open gate") == "Ran Open gate."
    await until(lambda: voice.hass.states.is_state("light.hall", "on"))


async def test_the_households_own_sentences(bare, tmp_path):
    class Greet(intents.IntentHandler):
        intent_type = "Greet"

        async def async_handle(self, said):
            response = said.create_response()
            response.async_set_speech(f"Hail, {said.slots['who']['value']}.")
            return response

    bare.hass.config.config_dir = str(tmp_path)
    folder = Path(tmp_path, "custom_sentences/en")
    folder.mkdir(parents=True)
    (folder / "greet.yaml").write_text(
        "intents: {Greet: {data: [{sentences: ['salute {who}']}]}}\nlists: {who: {wildcard: true}}"
    )
    Path(tmp_path, "configuration.yaml").touch()
    await bare.hass.services.async_call("conversation", "reload", blocking=True)
    intents.async_register(bare.hass, Greet())
    voice = await bare.start()
    assert (await voice.say("Salute the whole crew"), voice.trips) == ("Hail, the whole crew.", 0)


async def test_follow_ups_cross_the_routes(matching):
    await matching.say("Turn on the desk lamp")
    await matching.say("And now a bit brighter", order("up", aspect="brightness"))
    assert matching.attribute("light.desk_lamp", "brightness") == 153
    assert await matching.say("Is the front door locked", UNSURE) == "Yes"
    assert await matching.say("Unlock it", order("unlock", "it")) == "Shall I unlock Front Door?"


async def test_a_template_that_only_assumes_the_room_gives_way_to_a_sure_reading(matching):
    everywhere = order("on", "lights", quantity="alle")
    await matching.say("Schalte die Lichter an", everywhere, language="de", room="study")
    assert len(matching.changed) > 5


@pytest.mark.parametrize(
    "settings", [{"match_sentences": False}, {"quick_confirmations": False}, {"llm_hass_api": []}]
)
async def test_it_can_be_off(bare, settings):
    voice = await bare.start(**settings)
    await voice.say("Turn on the desk lamp", UNSURE)
    assert (voice.changed, voice.account["route"]) == ({}, "reader")
