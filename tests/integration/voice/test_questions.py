"""Questions get current values of just what they ask about, and change nothing."""

import pytest

from tests.integration.stand_in import call


@pytest.mark.parametrize(
    ("question", "room", "facts"),
    [
        ("Is the front door locked?", None, "Hall Front Door: locked"),
        ("How bright is the kitchen light?", None, "Kitchen Light: on, brightness 50%"),
        ("How warm is the office?", None, "Study Temperature: 22.5 °C"),
        ("What's the temperature?", "bedroom", "Bedroom Temperature: 18.0 °C"),
        ("Is it cold outside?", None, "Forecast: rainy, -3.5 °C"),
        ("Is the bedroom window open?", None, "Bedroom Window: open"),
        ("What is the thermostat on?", None, "Hall Thermostat: heat, currently 19.5°, set to 20°"),
        ("What are my chores?", None, "Chores list, 1 to do:\n- Bleed the radiators"),
    ],
)
async def test_the_answer_takes_one_trip(voice, question, room, facts):
    assert await voice.say(question, "An answer.", room=room) == "An answer."
    assert (voice.facts, voice.trips) == (facts, 1)


async def test_a_question_calls_no_service_and_has_the_value_as_it_is_now(voice):
    await voice.say("Is the back door locked?", call("lock", name="Back Door"))
    assert (voice.changed, voice.facts) == ({}, "Kitchen Back Door: unlocked")
    await voice.say("What time was the back door locked?", call("lock", name="Back Door"), "Never.")
    assert (voice.changed, voice.told) == ({}, "Kitchen Back Door: unlocked")
    await voice.setup({"lock.back_door": {"state": "locked"}})
    await voice.say("Is it locked?", "Yes.")
    assert voice.facts == "Kitchen Back Door: locked"
    assert "unlocked" not in str(voice.tail)


async def test_a_follow_up_asks_the_same_of_another_place(voice):
    await voice.say("How warm is the study?", "22.5.")
    await voice.say("And the bedroom?", "18.")
    assert voice.changed == {}
    assert voice.facts == "Bedroom Temperature: 18.0 °C"


async def test_the_model_can_look_things_up_itself(voice):
    await voice.say("Ist die Tür zu?", call("get_state", name="Front Door"), "Ja.", language="de")
    assert voice.told == "Hall Front Door: locked (Answer in language de)"
    await voice.say("Und das Boot?", call("get_state", name="Boot"), "Nein.", language="de")
    assert "There is no Boot" in voice.told


async def test_a_question_in_another_language_gets_values_too(voice):
    await voice.say("Ist die Desk Lamp an?", "Nein.", language="de")
    assert voice.facts == "Study Desk Lamp: off"
    await voice.say("Machst du die Desk Lamp an?", call("turn_on", name="Desk Lamp"), language="de")
    assert voice.changed == {"light.desk_lamp": "on"}


async def test_a_condition_is_read_before_the_action(voice):
    replies = call("get_state", name="Forecast"), call("close", name="Living Room Blinds")
    await voice.say("If it is raining, close the living room blinds", *replies)
    assert voice.changed == {"cover.living_room_blinds": "closed"}


async def test_personal_questions_see_lists_and_calendars_with_days_by_name(voice):
    events = [
        {"summary": "Vet", "start": "2026-03-11 14:30+01:00", "end": "2026-03-11 15:00+01:00"},
        {"summary": "Fair", "start": "2026-03-14", "end": "2026-03-15", "location": "Park"},
        {"summary": "Gym", "start": "2026-03-12", "end": "2026-03-13"},
        {"summary": "Gym", "start": "2026-03-15", "end": "2026-03-16"},
    ]
    items = [{"summary": f"Job {n}", "due": "2026-05-01"} for n in range(25)]
    setup = {
        "calendar.family": {"attributes": {"events": events}},
        "todo.chores": {"attributes": {"todo_items": items}},
    }
    await voice.setup(setup, now="2026-03-10 09:00+01:00")
    await voice.say("Am I busy?", "Yes.")
    for fact in ("Vet (tomorrow 14:30)", "Fair (Saturday, at Park)", "01 May 2026", "5 more"):
        assert fact in voice.told
    assert "Gym, 2 times (Thursday, Sunday)" in voice.told


async def test_a_state_is_never_left_to_the_models_imagination(voice):
    await voice.say("Is the laundry done?", call("get_state", name="Washer Status"), "No.")
    assert voice.requests[0]["tool_choice"] == "required"
    assert voice.told.endswith("running")


async def test_the_date_comes_with_a_question_about_it(voice):
    await voice.setup({}, now="2026-03-10 09:00")
    await voice.say("What day is it?", "Tuesday.")
    assert "Tuesday 2026-03-10 09:00" in voice.told


async def test_general_questions_carry_no_states(voice):
    await voice.say("Who wrote Hamlet?", "Shakespeare.")
    assert voice.tail == [{"role": "user", "content": "Who wrote Hamlet?"}]
