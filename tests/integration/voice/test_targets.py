"""The check finds what the model named, and never puts another target in its place."""

import pytest

from harness.homes import read_home
from tests.integration.scripted import call, order

KITCHEN_DARK = {"light.kitchen": "off", "light.worktop": "off"}
DESK_LIT = {"light.desk_lamp": "on"}
BEDROOM_LIT = {"light.bedroom_ceiling": "on"}
PAUSED = {"media_player.kitchen_speaker": "paused"}
ALL_LIT = {e["id"]: {"state": "on"} for e in read_home()["entities"] if e["id"].startswith("light")}
# The sentence, the caller's room, the model's plan, and what must change.
ACTED = [
    ("Kitchen lights off", None, order("lights", "off", area="Kitchen"), KITCHEN_DARK),
    ("Kitchen lights off", None, order("Kitchen lights", "off"), KITCHEN_DARK),
    ("Turn off the kitchen", None, order("Kitchen", "off"), KITCHEN_DARK),
    ("Turn off both lights", "kitchen", order("lights", "off"), KITCHEN_DARK),
    ("Turn off the light", "kitchen", order("light", "off", area="Kitchen"), KITCHEN_DARK),
    ("Lights off downstairs", None, order("lights", "off", area="downstairs"), KITCHEN_DARK),
    ("Kitchen light off", None, order("Kitchen Light", "off"), {"light.kitchen": "off"}),
    (
        "Everything off in the bathroom",
        None,
        order("everything", "off", area="Bathroom"),
        {"fan.extractor": "off"},
    ),
    ("Anglepoise on", None, order("Anglepoise", "on"), DESK_LIT),
    ("Office light on", None, order("light", "on", area="Office"), DESK_LIT),
    ("Desk lamb on", None, order("Desk lamb", "on"), DESK_LIT),
    ("Desk lamp on", "kitchen", order("Desk Lamp", "on", area="Kitchen"), DESK_LIT),
    ("Ceiling light on", "bedroom", order("Ceiling Light", "on"), BEDROOM_LIT),
    ("Bedroom ceiling light on", "kitchen", order("Ceiling Light", "on"), BEDROOM_LIT),
    ("Garage door light on", None, order("Garage Door", "on"), {"light.garage_door": "on"}),
    ("Lock the doors", None, order("doors", "locked"), {"lock.back_door": "locked"}),
    ("Close the back door", None, order("Back Door", "closed"), {"lock.back_door": "locked"}),
    ("Pause the music", None, order("music", "paused"), PAUSED),
    (
        "Pause the music",
        None,
        order("player", "paused", area="Living Room").unsure(area={"Living Room": 0.4}),
        PAUSED,
    ),
    ("Turn on the vacuum", None, order("vacuum", "on"), {"vacuum.dusty": "cleaning"}),
    ("Mow the lawn", None, order("mower", "started"), {"lawn_mower.mower": "mowing"}),
    (
        "Raise the bedroom blinds",
        None,
        order("blinds", "higher", area="Bedroom"),
        {"cover.bedroom_curtains": "open"},
    ),
    ("We have the lemon", None, order("list", done=["lemon"]), {"todo.groceries": "1"}),
]
# The sentence, the model's plan, and what the agent says in place of acting.
DECLINED = [
    ("Lock the door", order("door", "locked"), "Which one: Front Door or Back Door?"),
    ("Ceiling light on", order("Ceiling Light", "on"), "Living Room Ceiling Light or Bedroom"),
    ("Turn on the light", order("light", "on"), "Which one"),
    ("Add milk to the list", order("list", add=["milk"]), "Which one: Chores or Groceries?"),
    ("Turn off the dishwasher", order("Dishwasher", "off"), "anything called Dishwasher"),
    ("Hall light to 10", order("Hall Light", "10"), "can't do that"),
    ("Desk lamp red", order("Desk Lamp", color="red"), "can't do that"),
    ("Night off", order("Night", "off"), "anything called Night"),
    ("Attic lamp on", order("Attic lamp", "on"), "anything called Attic lamp"),
    ("Kitchen toaster off", order("toaster", "off", area="Kitchen"), "toaster (Kitchen)"),
    ("Bedroom desk lamp on", order("Desk Lamp", "on", area="Bedroom"), "Desk Lamp (Bedroom)"),
    ("Attic lights on", order("lights", "on", area="Attic"), "a place called Attic"),
    ("Alarm on", order("Alarm", "on"), "can't do that"),
    ("Spin the desk lamp", order("Desk Lamp", "other"), "can't do that"),
    ("Coffee maker to 10", order("Coffee Maker", "10"), "can't do that"),
    ("All off but the gizmo", order("lights", "off", except_=["gizmo"]), "anything called gizmo"),
]


@pytest.mark.parametrize(("sentence", "room", "plan", "changes"), ACTED)
async def test_the_right_things_change(voice, sentence, room, plan, changes):
    await voice.say(sentence, plan, room=room)
    assert voice.changed == changes


@pytest.mark.parametrize(("sentence", "plan", "reply"), DECLINED)
async def test_nothing_is_guessed(voice, sentence, plan, reply):
    said = await voice.say(sentence, plan, wants=0.01)
    assert (voice.changed, voice.result.continue_conversation) == ({}, said.endswith("?"))
    assert reply in said


async def test_a_plain_order_takes_one_trip(voice):
    assert await voice.say("Desk lamp on", order("Desk Lamp", "on")) == "Turned on Desk Lamp."
    assert voice.trips == 1


async def test_no_word_forces_or_forbids_a_call(voice):
    for sentence in ("Turn off the music", "Lock the lock", "Is it on?", "I left it open"):
        await voice.say(sentence, call("ignore"))
        assert voice.planning[-1]["tool_choice"] == "required"
    offered = {tuple(t["function"]["name"] for t in each["tools"]) for each in voice.planning}
    assert len(offered) == 1 and {"chat", "ignore", "question", "set"} <= set(*offered)


@pytest.mark.parametrize(
    "plan",
    [
        order("lights", "off", area="everywhere", except_=["Kitchen"]),
        [
            order("lights", "off", area="everywhere"),
            *(order(name, "on") for name in ("Kitchen Light", "Worktop Strip")),
        ],
    ],
)
async def test_an_exception_is_left_alone(voice, plan):
    await voice.setup(ALL_LIT)
    await voice.say("Turn off all the lights and leave the kitchen on", plan)
    assert voice.changed == dict.fromkeys(ALL_LIT.keys() - KITCHEN_DARK.keys(), "off")


async def test_an_exception_that_the_model_missed_is_asked_about(voice):
    plan = order("lights", "off", area="everywhere")
    for sentence in ("All lights off bar the worktop strip", "All lights off bar the kitchen"):
        assert (await voice.say(sentence, plan)).startswith("Shall I turn off")
        assert voice.changed == {}


async def test_the_rest_of_a_floor_in_french(bare):
    rooms = {"Cave": "Sous-sol", "Atelier": "Sous-sol", "Salon": "Étage"}
    home = {
        "areas": [{"name": room, "floor": floor} for room, floor in rooms.items()],
        "entities": [
            {"id": f"light.{room.lower()}", "name": "Spot", "area": room.lower(), "state": "on"}
            for room in rooms
        ],
    }
    voice = await bare.start(home)
    plan = order("lights", "off", area="sous-sol", except_=["cave"])
    said = await voice.say("Éteins les lumières du sous-sol sauf la cave", plan, language="fr")
    assert (voice.changed, said) == ({"light.atelier": "off"}, "J'ai éteint Spot (Atelier).")


async def test_only_those_that_are_on(voice):
    plan = order("lights that are on", "10", area="Downstairs")
    await voice.say("Dim the downstairs lights that are on to 10", plan)
    assert voice.changed == {"light.kitchen": "on"}


async def test_a_group_is_not_the_whole_house_unless_that_was_meant(voice):
    await voice.setup(ALL_LIT)
    assert (await voice.say("Both lights off", order("lights", "off"))).startswith("Shall I")
    voice.conversation_id = None
    everywhere = order("lights", "off", area="everywhere")
    await voice.say("All the lights off in this room", everywhere, room="kitchen", wants=0.2)
    assert voice.changed == {}


async def test_a_floor_by_another_name_is_offered(voice):
    said = await voice.say("Lights on up top", order("lights", "on", area="up top"), "Upstairs.")
    assert said.startswith("Shall I turn on")
    await voice.say("Yes", yes=1)
    assert voice.changed == DESK_LIT | BEDROOM_LIT | {"light.bathroom": "on"}


@pytest.mark.parametrize(
    ("sentence", "plan"),
    [
        ("Turn off the dishwasher", order("Coffee Maker", "off")),
        ("Turn on the attic lamp", order("Hall Light", "on")),
        ("Add eggs to the food list", order("food", add=["eggs"])),
        ("Turn on the light", order("lights", "on", area="Study")),
    ],
)
async def test_what_was_not_said_needs_a_yes_however_sure_the_model_is(voice, sentence, plan):
    assert (await voice.say(sentence, plan, wants=1)).startswith("Shall I")
    assert voice.changed == {}


@pytest.mark.parametrize(
    ("name", "said"),
    [
        *((name, name) for name in ("Lamp, tall", 'The "big" one', "a+b (c)", "💡")),
        ("Two\nlines", "Two lines"),
        ("客厅灯", "客廳燈"),
        ("スタンド", "すたんど"),
        ("Торшер", "таршер"),
    ],
)
async def test_odd_and_misheard_names_resolve(bare, name, said):
    home = read_home()
    home["entities"].append({"id": "light.odd", "name": name, "area": "study", "state": "off"})
    voice = await bare.start(home, match_sentences=False)
    await voice.say(f"打開{said}", order(said, "on"))
    assert voice.changed == {"light.odd": "on"}
    assert "\nlines" not in voice.prefixes[-1]["messages"][0]["content"]


async def test_a_number_in_a_name_is_never_misheard(bare):
    lights = [{"id": f"light.b{n}", "name": f"Bedroom {n} Light", "state": "off"} for n in (1, 2)]
    voice = await bare.start({"entities": lights}, match_sentences=False)
    await voice.say("Bedroom 3 light on", order("Bedroom 3 light", "on"), wants=0.01)
    assert voice.changed == {}


async def test_each_order_in_a_sentence_keeps_its_own_place(voice):
    plan = [order("lights", "off"), order("Bedroom Curtains", "open")]
    said = await voice.say("Lights off and open the bedroom curtains", plan, room="kitchen")
    assert said == "Turned off Kitchen Light and Worktop Strip. Opened Bedroom Curtains."


async def test_follow_ups(voice):
    await voice.say("Turn on the desk lamp", order("Desk Lamp", "on"))
    await voice.say("And the bedroom?", order("light", "on", area="Bedroom"))
    assert voice.changed == BEDROOM_LIT
    await voice.say("Turn it off", order("Ceiling Light", "off"), room="kitchen")
    assert voice.changed == {"light.bedroom_ceiling": "off"}
