"""Linking finds what was said, and never puts another target in its place."""

from harness.homes import read_home, sized_home
from tests.integration.readings import clause, order, read

KITCHEN_DARK = {"light.kitchen": "off", "light.worktop": "off"}
DESK_LIT, BEDROOM_LIT = {"light.desk_lamp": "on"}, {"light.bedroom_ceiling": "on"}
RATHER_THE_FLOOR_LAMP = {"light.floor_lamp": 0.8, "light.desk_lamp": 0.19, None: 0.01}
RATHER_NONE = {None: 0.9, "light.desk_lamp": 0.1}
PAUSED = {"media_player.kitchen_speaker": "paused"}
ALL_LIT = {e["id"]: {"state": "on"} for e in read_home()["entities"] if e["id"].startswith("light")}
DESK_ON = order("on", "Desk Lamp")
# The sentence, the caller's room, its reading, and what must change.
ACTED = [
    ("Kitchen lights off", "study", order("off", "lights", place="Kitchen"), KITCHEN_DARK),
    ("Kitchen off", None, order("off", place="Kitchen"), KITCHEN_DARK),
    ("Both lights off", "kitchen", order("off", "lights", quantity="both"), KITCHEN_DARK),
    ("Light off", "kitchen", order("off", "light"), KITCHEN_DARK),
    ("Light on in here", "study", order("on", "light", place="here"), DESK_LIT),
    ("Lamp on", "study", order("on", "lamp", links=RATHER_THE_FLOOR_LAMP), DESK_LIT),
    ("De sk lamp on", None, order("on", "lamp", place="De sk", links=RATHER_NONE), DESK_LIT),
    ("Light on in my study", "bedroom", order("on", "light", place="my study"), DESK_LIT),
    ("Light on, here study", "bedroom", order("on", "light", place=["here", "study"]), DESK_LIT),
    ("It's dark", "study", order("on", aspect="brightness"), DESK_LIT),
    ("Lights off downstairs", None, order("off", "lights", place="Downstairs"), KITCHEN_DARK),
    ("Kitchen light off", None, order("off", "Kitchen Light"), {"light.kitchen": "off"}),
    (
        "All off in the bathroom",
        None,
        order("off", "everything", place="Bathroom"),
        {"fan.extractor": "off"},
    ),
    ("Anglepoise on", "kitchen", order("on", "Anglepoise"), DESK_LIT),
    ("Ceiling light on", "bedroom", order("on", "Ceiling Light"), BEDROOM_LIT),
    ("Garage door on", None, order("on", "Garage Door"), {"light.garage_door": "on"}),
    ("Lock the doors", "study", order("lock", "doors"), {"lock.back_door": "locked"}),
    ("Lock up", None, order("lock"), {"lock.back_door": "locked"}),
    ("Close the back door", None, order("close", "Back Door"), {"lock.back_door": "locked"}),
    ("Pause the music", None, order("pause", "music"), PAUSED),
    ("Stop", "kitchen", read("stop"), PAUSED),
    ("Stop", "study", read("stop"), {}),
    (
        "Hoover the hall",
        None,
        order("start", aspect="cleaning", place="Hall"),
        {"vacuum.dusty": "cleaning"},
    ),
    ("Vacuum on", None, order("on", "vacuum"), {"vacuum.dusty": "cleaning"}),
    ("Mow the lawn", None, order("start", aspect="mowing"), {"lawn_mower.mower": "mowing"}),
    ("Curtains up", None, order("up", "curtains"), {"cover.bedroom_curtains": "open"}),
    (
        "Daylight, please",
        "bedroom",
        order("open", aspect="brightness"),
        {"cover.bedroom_curtains": "open"},
    ),
    ("Flip the desk lamp", None, order("toggle", "Desk Lamp"), DESK_LIT),
    (
        "We have lemons",
        None,
        read("device.list", goal="complete", item="lemon"),
        {"todo.groceries": "1"},
    ),
]
# A reading, and what the agent says in place of acting.
DECLINED = [
    (order("unlock", "door", links={"lock.front_door": 0.5, "lock.back_door": 0.5}), "Which one"),
    (order("on", "Ceiling Light"), "Bedroom Ceiling Light or Living Room Ceiling Light?"),
    (order("on", "light"), "Which one"),
    (order("on", "lights"), "Shall I turn on"),
    (read("device.list", goal="add", target="list", item="milk"), "Chores or Groceries?"),
    (read("device.list", goal="remove", item="jam"), "can't find jam"),
    (read("device.list", goal="add", target="list"), "didn't understand"),
    (read("device.list", goal="clear", target="Chores"), "Shall I remove Bleed the radiators"),
    (order("off", "dishwasher"), "anything called dishwasher"),
    (order("on", "lava", links={None: 0.6, "light.hall": 0.4}), "Shall I turn on Hall Light?"),
    (order("set", "Hall Light", value=10), "Hall Light can't do that"),
    (order("set", "Desk Lamp", value=140), "Desk Lamp can't do that"),
    (order("set", "Desk Lamp", unreadable="two numbers"), "didn't understand"),
    (order("on", "Desk Lamp", place="Bedroom"), "Desk Lamp (Bedroom)"),
    (order("on", "lights", place="Attic"), "a place called Attic"),
    (order("on", "Alarm"), "can't do that"),
    (order("off", "it"), "didn't understand"),
    (order("none", "Desk Lamp"), "didn't understand"),
    (order("off", "lights", quantity="all", except_target="gizmo"), "anything called gizmo"),
    (order("off", "lights", quantity="all", except_place="Attic"), "a place called Attic"),
    (read("ignore"), "changed nothing"),
    (read("also", target="Desk Lamp"), "didn't understand"),
    (read("online"), "needs the internet"),
]


async def test_the_right_things_change_with_no_language_model(voice):
    for sentence, room, reading, changes in ACTED:
        await voice.setup({})
        said = await voice.afresh(sentence, reading, room=room)
        assert (voice.changed, voice.trips) == (changes, 0), (sentence, said)


async def test_nothing_is_guessed(voice):
    for reading, reply in DECLINED:
        said = await voice.afresh("So and so", reading)
        assert (voice.changed, voice.result.continue_conversation) == ({}, said.endswith("?"))
        assert reply in said


async def test_an_exception_is_left_alone(voice):
    everything = clause("off", "lights", quantity="all")
    for reading in (
        order("off", "lights", quantity="all", except_place="Kitchen"),
        order("off", "lights", quantity="all", except_target=["Kitchen Light", "Worktop Strip"]),
        read("device", everything, clause("on", "Kitchen Light"), clause("on", "Worktop Strip")),
    ):
        await voice.setup(ALL_LIT)
        await voice.afresh("All lights off, but not the kitchen's", reading, room="study")
        assert voice.changed == dict.fromkeys(ALL_LIT.keys() - KITCHEN_DARK.keys(), "off")


async def test_all_means_all_of_them_however_many_and_wherever_it_is_said(bare):
    voice = await bare.start(sized_home(140), match_sentences=False)
    lights = set(voice.hass.states.async_entity_ids("light"))
    said = await voice.say("All lights on", order("on", "lights", quantity="all"), room="study")
    assert len(lights) > 30 and {voice.state(each) for each in lights} == {"on"}
    assert said.endswith(" more.")


async def test_everything_leaves_plugs_and_doors_alone(voice):
    await voice.say("Everything off", order("off", "everything"))
    assert voice.changed.keys() == {*KITCHEN_DARK, "fan.extractor", *PAUSED}


async def test_clauses_share_what_is_said_once(voice):
    both = read("device", clause("set", "Kitchen Light"), clause("set", "Desk Lamp", value=20))
    assert await voice.say("Both to 20", both) == "Set Kitchen Light and Desk Lamp to 20%."
    rooms = read("device", clause("off", "lights", place="Kitchen"), clause("on", place="Bedroom"))
    await voice.say("Lights off in the kitchen and on in the bedroom", rooms)
    assert voice.changed == KITCHEN_DARK | BEDROOM_LIT
    then = read("device", clause("on", "Kitchen Light"), clause("set", "it", value=70))
    assert (await voice.say("Kitchen light on, and to 70", then)).endswith("Kitchen Light to 70%.")


async def test_follow_ups(voice):
    await voice.say("Desk lamp on", DESK_ON)
    await voice.say("And the bedroom?", read("also", place="Bedroom"))
    assert voice.changed == BEDROOM_LIT
    await voice.say("Turn it off", order("off", "it"), room="kitchen")
    assert voice.changed == {"light.bedroom_ceiling": "off"}
    await voice.say("The extractor too", read("also", target="Extractor"))
    assert voice.changed == {"fan.extractor": "off"}


async def test_a_question_is_answered_by_a_place_a_name_or_all(voice):
    both = BEDROOM_LIT | {"light.living_room_ceiling": "on"}
    for words, reply, changes in (
        ("Bedroom", read("answer", place="Bedroom"), BEDROOM_LIT),
        ("The bedroom one", read("ignore"), BEDROOM_LIT),
        ("Both", read("answer", quantity="both"), both),
        ("The attic", read("answer", place="Attic"), {}),
        ("Desk lamp on", DESK_ON, DESK_LIT),
    ):
        await voice.setup({})
        await voice.afresh("Ceiling light on", order("on", "Ceiling Light"))
        await voice.say(words, reply)
        assert voice.changed == changes
        assert voice.engine.sent("/api/read")[-1]["asked"] == "which"


async def test_a_missing_level_is_asked_for(voice):
    assert await voice.say("Set the desk lamp", order("set", "Desk Lamp")) == "To what?"
    assert await voice.say("Forty", read("answer", value=40)) == "Set Desk Lamp to 40%."


async def test_the_only_thermostat_is_offered_for_another_room(voice):
    said = await voice.say("Warm the study", order("up", aspect="temperature", place="Study"))
    assert (said, voice.changed) == ("Shall I set Thermostat to 21 degrees?", {})


async def test_a_place_that_is_no_area_may_be_a_part_of_a_name(voice):
    await voice.say(
        "Desk light on", order("on", "light", place="desk", links={"light.desk_lamp": 1})
    )
    assert voice.changed == DESK_LIT


async def test_odd_names_stay_text(bare):
    names = ["Lamp, tall", 'The "big" {one}', "a+b (c)", "💡", "Two\nlines", "x" * 300]
    lights = [{"id": f"light.l{at}", "name": name, "state": "off"} for at, name in enumerate(names)]
    voice = await bare.start({"entities": lights})
    for at, name in enumerate(names):
        sent = " ".join(name.split())[:255]
        assert sent in await voice.afresh(f"On with {sent}", order("on", sent))
        assert voice.changed == {f"light.l{at}": "on"}


async def test_what_is_excepted_stays_even_if_the_target_is_singular(voice):
    reading = order("off", "light", except_place="Kitchen", links={"light.kitchen": 0.9, None: 0.1})
    await voice.say("The light off, but for the kitchen", reading)
    assert voice.state("light.kitchen") == "on"


async def test_a_robots_name_that_was_taken_for_a_place(voice):
    await voice.say("Clean with Dusty", order("start", aspect="cleaning", place="Dusty"))
    assert list(voice.changed.values()) == ["cleaning"]


async def test_a_name_that_was_misheard_is_offered(voice):
    for reading, name in (
        (order("off", "coffee make her"), "Coffee Maker"),
        (order("off", "strip", place="work tap"), "Worktop Strip"),
    ):
        assert await voice.afresh("So and so", reading) == f"Shall I turn off {name}?"
