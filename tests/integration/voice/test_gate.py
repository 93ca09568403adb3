"""Rights, doors and conditions hold on every route."""

import pytest
from homeassistant.components import conversation
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.helpers import intent
from pytest_homeassistant_custom_component.common import MockConfigEntry

from harness.homes import read_home
from tests.integration.helpers import until
from tests.integration.readings import clause, order, read
from tests.integration.scripted import call

UNLOCK, DESK_ON = order("unlock", "Front Door"), order("on", "Desk Lamp")
PLUG_OFF = clause("off", "Coffee Maker")
AT_FIVE = {"clock": "17:00", "day": 1}


def action(name, **target):
    return [{"action": name, "target": target}]


async def test_a_door_opens_only_after_a_yes_to_its_name(voice):
    for reading, question in (
        (UNLOCK, "unlock Front Door"),
        (order("unlock", place="Hall"), "unlock Front Door"),
        (order("open", "Front Door"), "unlock Front Door"),
        (order("on", "Driveway Gate"), "open Driveway Gate"),
        (order("unlock", "doors", quantity="all"), "unlock Front Door"),
        (order("open", "Garage Door", device="garage"), "open Garage Door"),
        (order("open", "Chime", device="gate"), "run Chime"),
    ):
        await voice.setup({})
        assert await voice.afresh("So and so", reading) == f"Shall I {question}?"
        assert voice.result.continue_conversation and voice.account["asks"] == "yes_or_no"
        assert voice.changed == {}
        await voice.agree()
        assert len(voice.changed) == 1 and "light.garage_door" not in voice.changed


async def test_a_door_that_shares_its_name_with_a_light_needs_a_yes_on_a_match_too(matching):
    assert await matching.say("Open the garage door") == "Shall I open Garage Door?"
    await matching.agree()
    assert matching.changed == {"cover.garage_door": "open"}


async def test_a_room_is_no_name_for_a_door(matching):
    await matching.setup({"lock.back_door": {"state": "locked"}})
    said = await matching.say("Unlock the kitchen", order("unlock", place="Kitchen"))
    assert (said, matching.changed) == ("Shall I unlock Back Door?", {})


async def test_only_the_very_next_clear_yes_counts_and_only_once(voice):
    for between in (read("no"), DESK_ON, read("chat")):
        await voice.afresh("Unlock the front door", UNLOCK)
        await voice.say("So and so", between)
        await voice.agree()
    await voice.afresh("Unlock the front door", UNLOCK)
    assert await voice.say("Hmm", read("yes", sure=0.2)) == "Shall I unlock Front Door?"
    await voice.say("What time is it", agent="conversation.home_assistant")
    await voice.agree()
    voice.conversation_id = None
    await voice.agree()
    assert voice.state("lock.front_door") == "locked"


async def test_the_safe_part_of_an_order_does_not_wait(voice):
    said = await voice.say("Both", read("device", *DESK_ON.clauses, *UNLOCK.clauses))
    assert said == "Turned on Desk Lamp. Shall I unlock Front Door?"


async def test_the_question_about_doors_can_be_turned_off_but_not_for_an_unsure_reading(bare):
    bare.engine.go_without_model()
    voice = await bare.start(confirm_doors=False, match_sentences=False)
    assert "didn't understand" in await voice.say(
        "Mumble", order("unlock", "Front Door", sure=0.35)
    )
    assert await voice.say("Unlock the front door", UNLOCK) == "Unlocked Front Door."


async def test_a_cover_with_no_class_is_a_door_unless_it_is_known_for_a_blind(bare):
    names = {"cover.roller": "Roller", "cover.study": "Study Blind"}
    covers = [{"id": key, "name": name, "state": "closed"} for key, name in names.items()]
    voice = await bare.start({"entities": covers})
    assert await voice.say("Open the roller") == "Shall I open Roller?"
    assert await voice.afresh("Open the study blind") == "Opened Study Blind."
    await voice.setup({}, "2026-03-10 14:00")
    assert "door later" in await voice.afresh("Later", order("open", "Roller", time=AT_FIVE))
    await voice.afresh("Later", order("open", "Study Blind", time=AT_FIVE))
    await voice.stop_engine()
    await voice.restart("2026-03-11 17:00")
    assert voice.state("cover.study") == "open"


async def test_what_may_open_a_door_asks_and_what_only_shuts_one_does_not(bare, scripts):
    opening = {
        "by_area": action("cover.open_cover", area_id="garage"),
        "by_floor": action("homeassistant.toggle", floor_id="downstairs"),
        "by_template": action("cover.toggle", entity_id="{{ 'cover.' ~ 'gate' }}"),
        "by_all": action("cover.open_cover", entity_id="all"),
        "by_data": [{"action": "cover.open_cover", "data": "{{ {'entity_id': 'cover.gate'} }}"}],
        "any_action": [{"action": "{{ 'lock.' ~ 'unlock' }}"}],
        "deep": [{"if": "{{ true }}", "then": action("lock.unlock", area_id="hall")}],
        "calling": [{"action": "script.deep"}],
        "applying": [
            {"action": "scene.apply", "data": {"entities": {"lock.front_door": "unlocked"}}}
        ],
    }
    harmless = {
        "shutting": action("cover.close_cover", area_id="garage")
        + action("lock.lock", entity_id="all"),
        "blinds": action("cover.open_cover", area_id="bedroom"),
    }
    await scripts(**{key: {"sequence": each} for key, each in (opening | harmless).items()})
    voice = await bare.start(match_sentences=False)
    for name in (*opening, *harmless):
        said = await voice.afresh("So and so", order("on", name))
        assert said == (f"Shall I run {name}?" if name in opening else f"Ran {name}.")
    assert (voice.state("lock.front_door"), voice.state("cover.gate")) == ("locked", "closed")


async def test_a_script_that_is_given_a_door_is_asked_about(bare, scripts):
    fields = {"what": {"required": True, "selector": {"entity": {}}}}
    await scripts(flip={"fields": fields, "sequence": [{"event": "flip"}]})
    voice = await bare.start(match_sentences=False)
    for name, reply in (("Driveway Gate", "Shall I run flip?"), ("Desk Lamp", "Ran flip.")):
        assert await voice.afresh(f"Flip the {name}", calls=call("run_flip", what=name)) == reply


async def test_code_checks_the_condition(voice):
    washer, window = ("off", "Washer Status"), "Bedroom Window"
    for setup, condition, holds in (
        ({}, clause(*washer), False),
        ({"sensor.washer": {"state": "idle"}}, clause(*washer), True),
        ({"sensor.washer": {"state": "spin"}}, clause(*washer), None),
        ({"sensor.washer": {"state": "unavailable"}}, clause(*washer), None),
        ({}, clause("open", window), True),
        ({}, clause("close", window), False),
        ({}, clause("unlock", "Back Door"), True),
        ({}, clause("open", "Back Door"), None),
        ({}, clause("lock", "doors", quantity="all"), False),
        ({}, clause("lock", "doors"), False),
        ({}, clause("lock", "doors", quantity="any"), True),
        ({}, clause("lock", "door"), None),
        ({"lock.back_door": {"state": "locked"}}, clause("lock", "doors", quantity="all"), True),
        (
            {"lock.back_door": {"state": "unavailable"}},
            clause("lock", "doors", quantity="all"),
            None,
        ),
        ({}, clause("resume", "Kitchen Speaker"), True),
        ({}, clause("off", "Thermostat"), False),
        ({}, clause("up", "Study Temperature", value=22), True),
        ({}, clause("up", aspect="temperature", place="Bedroom", value=22), False),
        ({}, clause("up", aspect="humidity", place="Bathroom", value=70), True),
        ({}, clause("down", aspect="temperature", place="outside", value=0), True),
        ({}, clause("up", aspect="temperature", place="Kitchen", value=20), None),
        ({}, clause("home"), True),
        ({}, clause("home", person="the guests"), None),
        ({}, clause("open", "portcullis"), None),
    ):
        await voice.setup(setup)
        reading = read("device", type(condition)(**vars(condition) | {"role": "if"}), PLUG_OFF)
        said = await voice.afresh("If so, coffee maker off", reading)
        assert bool(voice.changed) == bool(holds), condition
        assert {True: "Turned off", False: "not the case", None: "can't check"}[holds] in said, (
            condition
        )


async def test_a_condition_is_checked_again_at_the_yes(voice):
    reading = read("device", clause("open", "Bedroom Window", role="if"), *UNLOCK.clauses)
    await voice.say("If the window is open, unlock the front door", reading)
    await voice.change(states={"binary_sensor.bedroom_window": {"state": "off"}})
    assert "not the case" in await voice.agree()


async def test_the_unit_the_goal_and_the_place_limit_the_targets(voice):
    degrees, kitchen = {"number": 22, "unit": "degree"}, {"light.kitchen": 1.0}
    await voice.say("Downstairs to 22 degrees", order("set", place="Downstairs", value=degrees))
    assert voice.changed.keys() == {"climate.thermostat"}
    for reading in (
        order("down", "speaker", aspect="volume", links=kitchen),
        order("set", "Kitchen Light", value=degrees),
        order("set", "Thermostat", value={"number": 22, "unit": "percent"}),
        order("off", "lamp", place="Study", links=kitchen),
    ):
        await voice.afresh("So and so", reading, room="kitchen")
        assert voice.changed == {}


async def test_a_lamp_with_only_whites_takes_no_colour(household):
    said = await household.say("Red", order("color", "Office Lamp", value={"color": "red"}))
    assert (said, household.changed) == ("Office Lamp can't do that.", {})


async def test_what_is_not_exposed_is_neither_shown_nor_touched(matching):
    await matching.say("Unlock it", UNLOCK)
    for entity_id in ("switch.coffee_maker", "lock.front_door"):
        async_expose_entity(matching.hass, "conversation", entity_id, False)
    await matching.agree()
    await matching.say("Turn off the coffee maker", order("off", "Coffee Maker"))
    assert (matching.state("switch.coffee_maker"), matching.state("lock.front_door")) == (
        "on",
        "locked",
    )
    assert "Coffee Maker" not in str(matching.engine.home)


async def test_with_control_off_nothing_runs_and_the_home_is_private_on_any_route(bare):
    voice = await bare.start(llm_hass_api=[])
    for reading in (UNLOCK, read("state", goal="lock", target="Front Door"), read("pending")):
        assert await voice.say("Unlock the front door", reading) == "Device control is off."
    await voice.say("Tell me about the front door")
    assert "control is off" in str(voice.requests) and "Thermostat" not in str(voice.requests)
    await voice.stop_engine()
    await voice.say("Unlock the front door")
    assert voice.state("lock.front_door") == "locked"


@pytest.mark.parametrize("who", ["anyone", "no control", "read-only user"])
async def test_another_agent_gets_only_what_this_one_might_do(bare, hass_read_only_user, who):
    class Parrot(conversation.AbstractConversationAgent):
        supported_languages = "*"

        async def async_process(self, said):
            response = intent.IntentResponse(said.language)
            response.async_set_speech(said.text.upper())
            return conversation.ConversationResult(response, said.conversation_id)

    entry = MockConfigEntry(domain="parrot")
    entry.add_to_hass(bare.hass)
    conversation.async_set_agent(bare.hass, entry, Parrot())
    apis = [] if who == "no control" else ["assist"]
    voice = await bare.start(fallback_agent=entry.entry_id, llm_hass_api=apis)
    await voice.stop_engine()
    said = await voice.say(
        "Let me in", user=hass_read_only_user if who == "read-only user" else None
    )
    assert (said == "LET ME IN") == (who == "anyone")


async def test_a_read_only_user_can_ask_and_change_nothing(bare, hass_read_only_user):
    voice = await bare.start(read_home())
    await voice.say("Remind me", read("remind", text="stretch", time=AT_FIVE))
    await voice.say("Remember", read("remember", text="the key is in the shed"))
    for sentence, reading in (
        ("Turn on the desk lamp", DESK_ON),
        ("Set a timer for 5 minutes", read("ignore", sure=0.1)),
        ("Cancel", read("cancel", aspect="reminder")),
        ("Forget", read("forget", text="the key")),
        ("Teach", read("teach", clause(phrase="go"), *DESK_ON.clauses)),
        ("Remind", read("remind", text="jump", time=AT_FIVE)),
        ("Undo", read("undo")),
    ):
        said = await voice.say(sentence, reading, user=hass_read_only_user)
        assert (said, voice.changed) == ("You are not allowed to do that.", {}), sentence
    assert await voice.summaries("schedules") == ["stretch"]
    assert await voice.summaries("memory") == ["the key is in the shed"]
    await voice.say("Unlock it", UNLOCK)
    assert "not allowed" in await voice.agree(user=hass_read_only_user)
    asking = read("state", goal="lock", target="Front Door")
    assert "is locked" in await voice.say("Locked?", asking, user=hass_read_only_user)


@pytest.mark.parametrize(("before", "goal"), [("open", "close"), ("closed", "open")])
async def test_a_yes_to_an_automations_question(matching, before, goal):
    question = f"Shall I {goal} the garage door?"
    await matching.setup({"cover.garage_door": {"state": before}})
    matching.engine.readings[question] = order(goal, "Garage Door", device="garage")
    matching.start_conversation(question)
    await matching.agree(room="bedroom")
    assert (matching.changed.keys(), matching.trips) == ({"cover.garage_door"}, 0)


async def test_the_model_may_find_the_order_in_that_question_but_opens_no_door_alone(voice):
    await voice.setup({"cover.gate": {"state": "open"}})
    for question, name, to, reply in (
        ("The driveway gate is open. Deal with it?", "Driveway Gate", "closed", "Closed"),
        ("Guests at the driveway gate. All right?", "Driveway Gate", "open", "Shall I open"),
        ("Guests at the driveway gate. All right?", "Bedroom Curtains", "open", "changed nothing"),
    ):
        voice.start_conversation(question)
        assert reply in await voice.agree(opinion=call("set", name=name, to=to))
        assert question in voice.told
    await until(lambda: voice.state("cover.gate") == "closed")


async def test_a_sentence_past_the_limit_is_refused_before_anything_reads_it(matching):
    asked = len(matching.engine.log)
    assert await matching.say("lamp on " * 2500) == "That is too long for me."
    assert len(matching.engine.log) == asked
