"""Nothing changes unless it is wanted now, and nothing risky without a yes."""

import pytest

from tests.integration.helpers import until
from tests.integration.scripted import call, order
from tests.integration.stand_in import CUT_OFF

UNLOCK, DESK_ON = order("Front Door", "unlocked"), order("Desk Lamp", "on")
PLUG_OFF = order("Coffee Maker", "off")
NOTHING = "Okay, I have changed nothing."
LIT = [{"action": "light.turn_on", "target": {"entity_id": "light.hall"}}]


@pytest.mark.parametrize(
    ("sentence", "plan", "reply"),
    [
        ("Unlock the front door, no, forget it", [UNLOCK, call("ignore")], NOTHING),
        ("So I said, unlock the front door", call("ignore"), NOTHING),
        (
            "Unlock the front door when the guests get here",
            [call("only_if", name="guests", is_="here"), UNLOCK],
            "can't check",
        ),
        ("Desk lamp on, and", [DESK_ON, CUT_OFF], "no answer"),
    ],
)
async def test_nothing_changes_now(voice, sentence, plan, reply):
    assert reply in await voice.say(sentence, plan)
    assert (voice.changed, voice.result.continue_conversation) == ({}, False)


@pytest.mark.parametrize(
    ("sentence", "plan", "question"),
    [
        ("Unlock the front door for them", UNLOCK, "unlock Front Door"),
        ("Unlock the hall", order("Hall", "unlocked"), "unlock Front Door"),
        ("Open the front door", order("Front Door", "open"), "unlock Front Door"),
        ("Gate on", order("Driveway Gate", "on"), "open Driveway Gate"),
        ("Garage door to 30", order("Garage Door", "30"), None),
        ("Unlock the doors", order("locks", "unlocked", area="everywhere"), "unlock Front Door"),
    ],
)
async def test_a_door_opens_only_after_a_yes_to_its_name(voice, sentence, plan, question):
    said = await voice.say(sentence, plan, wants=1)
    assert not {"lock", "cover"} & {key.partition(".")[0] for key in voice.changed}
    if question:
        assert said == f"Shall I {question}?" and voice.result.continue_conversation
        assert voice.account["asks"] == "yes_or_no"
        await voice.say("Ja", yes=0.99)
        assert list(voice.changed.values()) in (["unlocked"], ["open"])


async def test_a_room_is_no_name_for_a_door(matching):
    await matching.setup({"lock.back_door": {"state": "locked"}})
    said = await matching.say("Unlock the kitchen", order("Kitchen", "unlocked"), wants=0.01)
    assert (said, matching.changed) == ("Shall I unlock Back Door?", {})


async def test_only_the_very_next_clear_yes_counts_and_only_once(voice):
    async def ask():
        voice.conversation_id = None
        await voice.say("Unlock the front door", UNLOCK)

    await ask()
    assert await voice.say("No", UNLOCK, wants=0.1) == NOTHING
    await voice.say("Yes", yes=1)
    await ask()
    assert await voice.say("Hmm", yes=0.4) == "Shall I unlock Front Door?"
    voice.conversation_id = None
    await voice.say("Yes", yes=1)
    await ask()
    await voice.say("Desk lamp on", DESK_ON)
    assert voice.changed == {"light.desk_lamp": "on"}
    await voice.say("Yes", yes=1)
    assert voice.hass.states.is_state("lock.front_door", "locked")


async def test_what_was_declined_does_not_run_when_the_model_plans_it_again(voice):
    await voice.say("Desk lamp on", DESK_ON.unsure(head={"set": 0.5, "ignore": 0.5}))
    assert await voice.say("No", DESK_ON) == "Shall I turn on Desk Lamp?"
    assert voice.changed == {}


async def test_the_safe_part_of_an_order_does_not_wait(voice):
    said = await voice.say("Desk lamp on and unlock the front door", [DESK_ON, UNLOCK])
    assert said == "Turned on Desk Lamp. Shall I unlock Front Door?"


async def test_the_question_about_doors_can_be_turned_off(bare):
    voice = await bare.start(confirm_doors=False, match_sentences=False)
    await voice.say("Unlock the front door", UNLOCK, wants=0.2)
    assert voice.changed == {}
    voice.conversation_id = None
    assert await voice.say("Unlock the front door", UNLOCK) == "Unlocked Front Door."


@pytest.mark.parametrize(
    ("question", "before", "goal"),
    [("The garage door is open. Shall I close it?", "open", "closed"),
     ("Shall I open the garage door?", "closed", "open")],
)  # fmt: skip
async def test_a_yes_to_an_automations_question(matching, question, before, goal):
    await matching.setup({"cover.garage_door": {"state": before}})
    matching.start_conversation(question)
    plan = order("Garage Door", goal)
    await matching.say(
        "Yes", call("chat"), plan, room="bedroom", yes=1, extra_system_prompt="Asked."
    )
    assert matching.changed == {"cover.garage_door": goal}
    assert question in matching.tail[-1]["content"]


async def test_a_yes_does_not_go_to_what_is_near_or_to_a_door_that_was_not_named(matching):
    for plan in (order("curtains", "open", area="Bedroom"), UNLOCK):
        matching.start_conversation("The garage door is open. Shall I close it?")
        await matching.say("Yes", plan, room="bedroom", yes=1)
        assert matching.changed == {}


@pytest.mark.parametrize(
    ("plan", "wants", "outcome"),
    [
        (DESK_ON.unsure(head={"set": 0.7, "ignore": 0.3}), 0.9, "passed"),
        (DESK_ON.unsure(head={"set": 0.7, "ignore": 0.3}), 0.3, "asked"),
        (DESK_ON.unsure(head={"set": 0.7, "ignore": 0.3}), 0.01, "dropped"),
        (DESK_ON.unsure(head={"set": 0.5, "ignore": 0.4}), 0.9, "asked"),
        (DESK_ON.unsure(to={"on": 0.4, "off": 0.3, "maximum": 0.3}), 0.9, "asked"),
        ([order("Hall Light", "on"), DESK_ON.unsure(joint=0.5)], 0.3, "asked"),
    ],
)
async def test_an_unsure_model_is_asked_again_or_the_speaker_is(voice, plan, wants, outcome):
    await voice.say("Desk lamp on", plan, wants=wants)
    assert voice.account["check"][-1].startswith(f"{outcome}: turn on Desk Lamp")
    assert bool(voice.changed) == (outcome == "passed")


async def test_synonyms_do_not_make_the_model_unsure(voice):
    plan = order("Dusty", "next").unsure(to={"next": 0.1, "on": 0.05, "started": 0.85})
    assert (await voice.say("Dusty, go", plan), voice.trips) == ("Started Dusty.", 1)


async def test_talk_that_may_be_an_order_is_offered_and_never_run(voice):
    talk = call("ignore").unsure(head={"ignore": 0.6, "set": 0.4})
    assert await voice.say("Desk lamp maybe", talk, DESK_ON) == "Shall I turn on Desk Lamp?"
    voice.conversation_id = None
    assert await voice.say("Desk lamp maybe", talk, DESK_ON, wants=0.1) == NOTHING
    assert voice.changed == {}


async def test_exceptions_that_nobody_said_show_that_the_plan_is_made_up(voice):
    plan = order("lights", "off", area="everywhere", except_=["Worktop Strip"])
    assert (await voice.say("What a day", plan), voice.changed) == (
        "Shall I turn off Kitchen Light?",
        {},
    )


async def test_a_timer_is_not_a_temperature(voice):
    await voice.say("Set a pasta timer for 10 minutes", order("Thermostat", "10"), wants=0.01)
    assert voice.changed == {}
    await voice.say("Thermostat 19", order("Thermostat", "lower by 19"))
    assert voice.changed == {}


@pytest.mark.parametrize(
    ("setup", "condition", "holds"),
    [
        ({}, {"name": "Washer", "is_": "finished"}, False),
        ({"sensor.washer": {"state": "idle"}}, {"name": "Washer", "is_": "finished"}, True),
        ({"sensor.washer": {"state": "spin"}}, {"name": "Washer", "is_": "finished"}, None),
        ({"sensor.washer": {"state": "unavailable"}}, {"name": "Washer", "is_": "off"}, None),
        ({}, {"name": "Bedroom Window", "is_": "open"}, True),
        ({}, {"name": "Bedroom Window", "is_": "not open"}, False),
        ({}, {"name": "Back Door", "is_": "not closed"}, True),
        ({}, {"name": "Kitchen Speaker", "is_": "on"}, True),
        ({}, {"name": "Thermostat", "is_": "off"}, False),
        ({}, {"name": "Study Temperature", "is_": "above 22°C"}, True),
        ({}, {"name": "Bedroom Temperature", "is_": "above 22"}, False),
        ({}, {"name": "Bathroom", "is_": "humidity above 70"}, True),
        ({}, {"name": "Kitchen", "is_": "above 20"}, None),
        ({}, {"name": "Forecast", "is_": "below 0"}, True),
        ({}, {"name": "temperature", "is_": "above 20"}, None),
    ],
)
async def test_code_checks_the_condition(voice, setup, condition, holds):
    await voice.setup(setup)
    plan = [call("only_if", **condition), PLUG_OFF]
    said = await voice.say("If so, like the washer, turn off the coffee maker", plan)
    assert bool(voice.changed) == bool(holds)
    assert {True: "Turned off", False: "not the case", None: "Shall I turn off"}[holds] in said


@pytest.mark.parametrize("sentence", ["Shut down the TV", "Play Queen", "Open the blinds"])
async def test_a_script_that_the_sentence_does_not_resemble_is_asked_about(bare, scripts, sentence):
    await scripts(open_gate={"alias": "Open gate", "sequence": LIT})
    voice = await bare.start(match_sentences=False)
    assert await voice.say(sentence, call("run_open_gate"), wants=1) == "Shall I run Open gate?"
    assert voice.changed == {}
    await voice.say("Yes", yes=1)
    await until(lambda: voice.hass.states.is_state("light.hall", "on"))


async def test_a_script_runs_by_its_name_unless_it_touches_a_door(bare, scripts):
    unlock = [{"action": "lock.unlock", "target": {"entity_id": "lock.front_door"}}]
    await scripts(hello={"alias": "Set", "sequence": LIT}, guests={"sequence": unlock})
    voice = await bare.start(match_sentences=False)
    assert await voice.say("Do the set", call("run_set")) == "Ran Set."
    assert await voice.say("Do guests", call("run_guests")) == "Shall I run guests?"
    assert await voice.say("Guests on", order("guests", "on")) == "Shall I run guests?"
    assert voice.hass.states.is_state("lock.front_door", "locked")


async def test_a_yes_to_another_question_about_a_door_does_not_open_it(voice):
    assert (await voice.say("Unlock the door", order("lock", "unlocked"))).startswith("Which")
    await voice.say("Yes", UNLOCK, yes=1)
    voice.start_conversation("Shall I lock the front door?")
    await voice.say("Yes", UNLOCK, yes=1, wants=0.2)
    assert voice.hass.states.is_state("lock.front_door", "locked")


async def test_a_yes_to_no_question_is_no_order(voice):
    await voice.say("Is the desk lamp on?", call("question", name="Desk Lamp"))
    assert (await voice.say("Yes", DESK_ON, yes=1), voice.changed) == (NOTHING, {})
