"""Questions get current values of just what they ask about, and change nothing."""

import pytest

from custom_components.specllm.voice.model.examples import EXAMPLES
from tests.integration.scripted import call


def about(name, **place):
    return call("question", name=name, **place)


@pytest.mark.parametrize(
    ("question", "room", "plan", "facts"),
    [
        (
            "Is the front door locked?",
            None,
            about("Front Door"),
            "Hall Front Door (lock) is locked",
        ),
        ("How bright is it?", None, about("Kitchen Light"), "Kitchen Light is on, brightness 50%"),
        (
            "And the office?",
            None,
            about("temperature", area="Office"),
            "Study Temperature is 22.5 °C",
        ),
        ("Temperature?", "bedroom", about("temperature"), "Bedroom Temperature is 18.0 °C"),
        ("Is it cold?", None, about("weather"), "Forecast (weather) is rainy, -3.5 °C"),
        ("any windows open", None, about("windows"), "Bedroom Window is open"),
        ("Who is home?", None, about("people"), "Phone (person) is at home"),
        ("My chores?", None, about("Chores"), "Chores list, 1 items:\n- Bleed the radiators"),
        ("Washer status?", None, call("chat"), "Garage Washer Status is running"),
        (
            "What is it set to?",
            None,
            about("Thermostat"),
            "Hall Thermostat is heat, currently 19.5°, set to 20°",
        ),
    ],
)
async def test_the_answer_is_worded_from_what_was_read(voice, question, room, plan, facts):
    assert await voice.say(question, plan, "An answer.", room=room) == "An answer."
    assert (voice.facts, len(voice.planning), voice.changed) == (facts, 1, {})


async def test_a_comparison_has_both_sides_and_is_worked_out(voice):
    await voice.say("Is the bedroom warmer than the study?", about("temperature", area="Bedroom"))
    assert voice.facts.splitlines() == [
        "Bedroom Temperature is 18.0 °C",
        "Study Temperature is 22.5 °C",
        "So Study is warmer than Bedroom, and Bedroom is colder. The difference is 4.5 °C.",
    ]


async def test_the_prompt_that_answers_has_no_examples_and_cannot_call(voice):
    await voice.say("Is the back door locked?", about("Back Door"))
    request = voice.requests[-1]
    assert "tools" not in request and len(request["messages"]) == 2
    assert not any(example["content"] in str(request) for example in EXAMPLES[::2])


async def test_an_old_reading_is_not_shown_again(voice):
    await voice.say("Is the back door locked?", about("Back Door"), "It is unlocked.")
    await voice.setup({"lock.back_door": {"state": "locked"}})
    await voice.say("And now?", about("Back Door"))
    assert voice.facts == "Kitchen Back Door (lock) is locked"
    assert "unlocked" not in str(voice.requests[-1])


async def test_what_was_not_read_is_not_left_to_the_models_imagination(bare):
    voice = await bare.start({"entities": [{"id": "light.a", "name": "Lamp"}]})
    said = await voice.say("Is the boat afloat?", about("boat"), "Yes.")
    assert (said, voice.trips) == ("I don't know anything called boat.", 2)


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
    await voice.say("Am I busy?", about("busy"))
    for fact in ("Vet (tomorrow 14:30)", "Fair (Saturday, at Park)", "01 May 2026", "5 more"):
        assert fact in voice.told
    assert "Gym, 2 times (Thursday, Sunday)" in voice.told


async def test_general_questions_carry_the_time_and_no_states(voice):
    await voice.setup({}, now="2026-03-10 09:00")
    assert await voice.say("Who wrote Hamlet?", "Shakespeare.") == "Shakespeare."
    assert (
        voice.told
        == "(Local time: 09:00, Tuesday 2026-03-10)\nWho wrote Hamlet?\n(Answer in English.)"
    )


async def test_what_would_need_the_internet_is_declined(voice):
    said = await voice.say("Any new mail?", "No new mail.", topic="online")
    assert said == "Sorry, I can't do that."


async def test_a_list_of_the_households_is_not_the_agents_schedule(voice):
    await voice.say(
        "What is planned in chores?", about("Chores"), topic={"pending": 0.9, "state": 0.1}
    )
    assert "Bleed the radiators" in voice.told


async def test_a_question_about_a_room_has_its_readings_first(voice):
    await voice.say("What is it like in the study?", about("Study"))
    assert voice.facts.startswith("Study Temperature is 22.5 °C\nStudy Desk Lamp")
