"""Whatever the model proposes, only what the sentence bears out is touched."""

import pytest

from harness.homes import read_home
from tests.integration.stand_in import call

KITCHEN_DARK = {"light.kitchen": "off", "light.worktop": "off"}
DESK_LIT = {"light.desk_lamp": "on"}
# The sentence, the caller's room, the model's call, and what must change.
ACTED = [
    ("Turn off the kitchen lights", None, call("turn_off", name="Kitchen"), KITCHEN_DARK),
    ("Turn off the kitchen lights", None, call("turn_off", name="Kitchen Light"), KITCHEN_DARK),
    ("Turn off the kitchen", None, call("turn_off", name="all", area="Kitchen"), KITCHEN_DARK),
    ("Turn off the lights", "kitchen", call("turn_off", name="Hall Light"), KITCHEN_DARK),
    ("Turn off the lights in this room", "kitchen", call("turn_off", name="lights"), KITCHEN_DARK),
    ("Turn the light back on", "study", call("turn_on", name="light"), DESK_LIT),
    ("Turn off the downstairs lights", None, call("turn_off", name="lights"), KITCHEN_DARK),
    ("Turn off the kitchen light", None, call("turn_off", name="light"), {"light.kitchen": "off"}),
    (
        "Turn off all the lights except the worktop strip",
        None,
        call("turn_off", name="lights"),
        {"light.kitchen": "off"},
    ),
    (
        "Turn off everything in the bathroom",
        None,
        call("turn_off", name="everything", area="Bathroom"),
        {"fan.extractor": "off"},
    ),
    ("Turn on the anglepoise", None, call("turn_on", name="Anglepoise"), DESK_LIT),
    ("Turn on the office light", None, call("turn_on", name="Hall Light"), DESK_LIT),
    ("Turn on the desk lamp", None, call("turn_on", name="dsk lmp"), DESK_LIT),
    ("Turn on the desk lamp", None, call("turn_on", name="Desk Lamp", area=None), DESK_LIT),
    ("Turn on the desk lamp", None, call("turn_on", name="Desk Lamp", area=""), DESK_LIT),
    ("Turn on the desk lamp", None, call("turn_on", name='["Desk Lamp"]', floor=""), DESK_LIT),
    (
        "Turn on the bedroom ceiling light",
        "kitchen",
        call("turn_on", name="Ceiling Light"),
        {"light.bedroom_ceiling": "on"},
    ),
    (
        "Turn on the ceiling light",
        "bedroom",
        call("turn_on", name="Ceiling Light"),
        {"light.bedroom_ceiling": "on"},
    ),
    (
        "Turn on the garage light",
        None,
        call("turn_on", name="Garage Door"),
        {"light.garage_door": "on"},
    ),
    ("Open the garage door", None, call("open", name="Garage Door"), {"cover.garage_door": "open"}),
    (
        "Unlock the front door",
        None,
        call("unlock", name="Back Door"),
        {"lock.front_door": "unlocked"},
    ),
    ("Lock the doors", None, call("lock", name="doors"), {"lock.back_door": "locked"}),
    ("Close the back door", None, call("close", name="Back Door"), {"lock.back_door": "locked"}),
    ("Pause the music", None, call("pause", name="TV"), {"media_player.kitchen_speaker": "paused"}),
    (
        "Add taxes to my to-do list",
        None,
        call("add_to_list", name="Groceries", item="taxes"),
        {"todo.chores": "2"},
    ),
    ("Turn on the vacuum", None, call("turn_on", name="Dusty"), {"vacuum.dusty": "cleaning"}),
    ("Please clean the kitchen", None, call("start", name="Dusty"), {"vacuum.dusty": "cleaning"}),
    ("Mow the lawn", None, call("start", name="Hall"), {"lawn_mower.mower": "mowing"}),
    ("Vacuum the bedroom", None, call("start", name="Bedroom"), {"vacuum.dusty": "cleaning"}),
    (
        "Put clean the garage on chores",
        None,
        call("add_to_list", name="Chores", item="clean the garage"),
        {"todo.chores": "2"},
    ),
]
# The sentence, the caller's room, the model's call, and what the model must be told.
REFUSED = [
    ("Lock the door", None, call("lock", name="Back Door"), "Front Door, Kitchen Back Door"),
    ("Unlock the door", "kitchen", call("unlock", name="Front Door"), "name one door"),
    ("Unlock all the doors", None, call("unlock", name="doors"), "name one door"),
    ("Unlock the shed door", None, call("unlock", name="Front Door"), "name one door"),
    ("Open up", None, call("open", name="Garage Door"), "name one door"),
    ("Turn on the light", None, call("turn_on", name="Hall Light"), "which"),
    ("Turn on the ceiling light", None, call("turn_on", name="Ceiling Light"), "which"),
    ("Add milk to the list", None, call("add_to_list", name="Groceries", item="milk"), "which"),
    ("Start the garden vacuum", None, call("start", name="Dusty"), "no garden vacuum"),
    ("Turn off the kitchen toaster", None, call("turn_off", name="toaster"), "no toaster"),
    ("Turn on the bedroom desk lamp", None, call("turn_on", name="Desk Lamp"), "no bedroom desk"),
    ("Turn on the alarm", None, call("turn_on", name="Alarm"), "cannot do that"),
    ("Dim the desk lamp", None, call("set_brightness", name="Desk Lamp"), "percent is missing"),
    ("Dim it", None, call("set_brightness", name="Desk Lamp", percent="low"), "must be a number"),
    ("Fly", None, call("fly", name="Desk Lamp"), "no function"),
]


@pytest.mark.parametrize(("sentence", "room", "proposal", "changes"), ACTED)
async def test_the_right_things_change_in_one_trip(voice, sentence, room, proposal, changes):
    await voice.say(sentence, proposal, room=room)
    assert (voice.changed, voice.trips) == (changes, 1)


@pytest.mark.parametrize(("sentence", "room", "proposal", "reason"), REFUSED)
async def test_nothing_is_guessed(voice, sentence, room, proposal, reason):
    assert await voice.say(sentence, proposal, "Which one?", room=room) == "Which one?"
    assert voice.changed == {}
    assert reason in voice.told
    assert voice.requests[-1]["tool_choice"] == "none"
    assert voice.result.continue_conversation


@pytest.mark.parametrize("name", ["Desk Lamp", "attic lamp"])
@pytest.mark.parametrize("verdict", ['"something else"', '"Desk'])
async def test_a_lamp_that_does_not_exist_is_not_the_nearest_one(voice, name, verdict):
    await voice.say("Turn on the attic lamp", call("turn_on", name=name), verdict, "There is none.")
    assert voice.changed == {}
    assert "There is no attic lamp" in voice.told


async def test_a_kind_of_device_that_does_not_exist_is_not_another_kind(voice):
    await voice.say("Turn off the dishwasher", call("turn_off", name="Dishwasher"), "None here.")
    assert (voice.changed, voice.trips) == ({}, 2)
    guess = call("turn_off", name="Coffee Maker")
    await voice.say("Turn off the dishwasher", guess, '"something else"', "None here.")
    assert (voice.changed, voice.told) == ({}, "Nothing was done. There is no dishwasher.")


@pytest.mark.parametrize("words", ["kitchen toaster", "kitchen reading light"])
async def test_the_right_room_does_not_make_it_the_right_device(voice, words):
    guess = call("turn_off", name="Kitchen Light")
    await voice.say(f"Turn off the {words}", guess, '"something else"', "None here.")
    assert (voice.changed, voice.told) == ({}, f"Nothing was done. There is no {words}.")


async def test_an_order_allows_only_the_verbs_that_it_can_mean(voice):
    await voice.say("Turn off the music")
    allowed = voice.requests[0]["tool_choice"]["allowed_tools"]
    names = {tool["function"]["name"] for tool in allowed["tools"]}
    assert allowed["mode"] == "required" and "turn_off" in names and not names & {"mute", "timer"}
    await voice.say("Lock the lock")
    assert voice.requests[-1]["tool_choice"]["allowed_tools"]["mode"] == "required"
    await voice.say("Kitchen lights off")
    assert voice.requests[-1]["tool_choice"] == "required"
    await voice.say("Can you get the garage door open?")
    [only] = voice.requests[-1]["tool_choice"]["allowed_tools"]["tools"]
    assert only["function"]["name"] == "open"
    await voice.say("I left the garage door open")
    assert voice.requests[-1]["tool_choice"] == "auto"
    await voice.say("Make up a story")
    assert voice.requests[-1]["tool_choice"] == "auto"
    await voice.say("Turn off the light and hush the speaker")
    assert voice.requests[-1]["tool_choice"] == "required"


async def test_names_are_suggested_and_never_forced(voice):
    await voice.say("Hello")
    tools = {tool["function"]["name"]: tool["function"] for tool in voice.requests[-1]["tools"]}
    fields = tools["turn_on"]["parameters"]["properties"]
    assert {"Desk Lamp", "Anglepoise"} <= set(fields["name"]["x-suggestions"])
    assert {"Study", "Office", "Upstairs"} <= set(fields["area"]["x-suggestions"])
    assert "enum" not in fields["name"]


async def test_a_unique_match_by_meaning_is_taken(voice):
    proposal = call("add_to_list", name="food", item="eggs")
    said = await voice.say("Add eggs to the food list", proposal, '"Groceries list"')
    assert (said, voice.changed) == ("Added eggs to Groceries.", {"todo.groceries": "3"})


@pytest.mark.parametrize("name", ["Lamp, tall", 'The "big" one', "Two\nlines", "客厅灯"])
async def test_odd_names_resolve(bare, name):
    home = read_home()
    home["entities"].append({"id": "light.odd", "name": name, "area": "study", "state": "off"})
    voice = await bare.start(home)
    await voice.say(f"Turn on {name}", call("turn_on", name=name))
    assert voice.changed == {"light.odd": "on"}
    assert "\nlines" not in voice.prefixes[-1]["messages"][0]["content"]


async def test_each_order_in_a_sentence_keeps_its_own_place(voice):
    calls = [call("turn_off", name="lights"), call("open", name="Bedroom Curtains")]
    said = await voice.say(
        "Turn off the lights and open the bedroom curtains", calls, room="kitchen"
    )
    assert voice.changed == KITCHEN_DARK | {"cover.bedroom_curtains": "open"}
    assert said == "Turned off Kitchen Light and Kitchen Worktop Strip. Opened Bedroom Curtains."


async def test_follow_ups(voice):
    await voice.say("Turn on the desk lamp", call("turn_on", name="Desk Lamp"))
    await voice.say("And the bedroom?", call("turn_on", name="light", area="Bedroom"))
    assert voice.changed == {"light.bedroom_ceiling": "on"}
    await voice.say("Turn it off", call("turn_off", name="it"), room="kitchen")
    assert voice.changed == {"light.bedroom_ceiling": "off"}


async def test_it_can_unlock_a_door_that_was_just_named(voice):
    await voice.say("Is the front door locked?", "Yes.")
    assert await voice.say("Unlock it", call("unlock", name="it")) == "Unlocked Hall Front Door."


async def test_other_languages_go_by_names_the_room_and_the_model(voice):
    await voice.say("Licht aus", call("turn_off", name="lights"), room="kitchen", language="de")
    assert voice.changed == KITCHEN_DARK
    voice.conversation_id = None
    await voice.say("Licht an im Büro", call("turn_on", name="lights", area="Study"), language="de")
    assert voice.changed == DESK_LIT
    voice.conversation_id = None
    guess = call("turn_on", name="Hall Light")
    await voice.say("Licht an", guess, '"something else"', "Welches?", language="de")
    assert voice.changed == {}
    await voice.say("Tür auf", call("unlock", name="Front Door"), "Welche?", language="de")
    assert voice.changed == {}
    await voice.say("Toaster an", call("turn_on", name="Toaster"), "Gibt es nicht.", language="de")
    assert "There is no Toaster" in voice.told
