"""Music, scripts and calendar events, in a home that has them all."""

from homeassistant.components.media_player import MediaPlayerEntityFeature

from tests.integration.readings import order, read
from tests.integration.scripted import call

SPEAKER, CLEANER = "media_player.kitchen_speaker", "run_book_the_cleaner"
FRIDAY = {"weekday": "fri", "clock": "09:00"}


async def play(voice, title, room=None, calls=None, **spans):
    return await voice.say(
        f"Play {title}", read("play", title=title, **spans), room=room, calls=calls
    )


async def arguments(voice):
    return (await voice.observe("scripts"))[-1]["arguments"]


async def test_music_is_the_result_that_was_said(household):
    assert (
        await play(household, "Queen", "office", place="Kitchen")
        == "Playing Queen on Kitchen Speaker."
    )
    await play(household, "Hello by Adele", "kitchen")
    assert household.attribute(SPEAKER, "media_artist") == "Adele"
    said = await play(household, "Zzyzx Road", "kitchen")
    assert (said, household.changed) == ("I found nothing to play for Zzyzx Road.", {})


async def test_music_asks_where_resumes_and_can_wait(household):
    await household.setup({SPEAKER: {"state": "paused"}}, "2026-05-13 14:00+01:00")
    assert "Which one" in await play(household, "Queen")
    assert "Office Speaker" in await household.say("In the office", read("answer", place="Office"))
    said = await household.afresh("Some music", read("play", place="Kitchen"))
    assert said == "Resumed Kitchen Speaker."
    said = await play(household, "ABBA", "kitchen", time={"clock": "06:00"})
    assert said == "I will play ABBA on Kitchen Speaker today at 6:00 PM."
    await household.change(now="2026-05-13 18:00")
    assert household.attribute(SPEAKER, "media_artist") == "ABBA"


async def test_music_goes_through_a_script_where_no_player_can_search(household):
    household.entity(SPEAKER).change(supported_features=MediaPlayerEntityFeature.PLAY_MEDIA)
    given = call("run_play_music", media_type="artist", media_id="Queen", artist="Queen")
    await play(household, "Queen", "office", given, place="Kitchen")
    assert await arguments(household) == {
        "media_type": "artist",
        "media_id": "Queen",
        "area": "kitchen",
    }


async def test_a_scripts_fields_get_real_ids_and_dates_and_no_invented_text(household):
    sentence = "Book the cleaner for the living room on Friday at nine"
    household.engine.readings["on Friday at nine"] = read("answer", time=FRIDAY)
    given = call(CLEANER, room="Lounge", note=sentence, when_said="on Friday at nine")
    assert await household.say(sentence, read("online"), calls=given) == "Ran Book the Cleaner."
    assert await arguments(household) == {
        "room": "lounge",
        "date": "2026-05-15",
        "time": "09:00:00",
    }
    assert household.trips == 1 and "Work out relative days" not in str(household.engine.log)
    blink = call("run_blink_a_light", light="Office Lamp", times=3)
    await household.say(
        "Blink the office lamp", order("toggle", "Office Lamp", sure=0.3), calls=blink
    )
    assert await arguments(household) == {"light": "light.bulb_7f3a", "times": 3}
    ring = call("run_ring_a_phone", phone="Mum's Phone", message="dinner")
    await household.say("Ring a phone, Mum's phone, and say dinner", calls=ring)
    assert await arguments(household) == {
        "phone": household.devices["mums_phone"],
        "message": "dinner",
    }


async def test_a_script_asks_for_what_it_lacks_and_says_when_it_fails(household):
    given = call(CLEANER, room="Garage", when_said="")
    assert await household.say("Book the cleaner for the garage", calls=given) == "When?"
    said = await household.say("Friday at nine", read("answer", time=FRIDAY), calls=given)
    assert said == "I could not run Book the Cleaner."
    unheard = call("run_blink_a_light", light="Floor Lamp")
    assert await household.afresh("Blink a light", calls=unheard) == "Shall I run Blink a Light?"


async def test_a_script_with_fields_can_wait(household):
    later = order("on", "Blink a Light", time={"clock": "18:00"})
    blink = call("run_blink_a_light", light="Office Lamp")
    assert "I will run" in await household.say(
        "Blink a light, the office lamp, at 6", later, calls=blink
    )
    await household.change(now="2026-05-13 18:00")
    assert await arguments(household) == {"light": "light.bulb_7f3a"}


async def test_a_scene_is_found_by_meaning_and_then_asked_about(household):
    household.engine.alike["Make it homely"] = "Cosy Evening"
    said = await household.say(
        "Make it homely", read("chat", sure=0.5), calls=call("run_cosy_evening")
    )
    assert (said, household.changed) == ("Shall I run Cosy Evening?", {})
    assert await household.afresh("Make it homely") == "Hello."


async def test_the_model_is_told_a_length_in_numbers(household):
    later = order("on", "Blink a Light", length=180)
    blink = call("run_blink_a_light", light="Office Lamp", times=3)
    await household.say(
        "Blink a light, the office lamp, for a twentieth of an hour", later, calls=blink
    )
    assert "The length is 3 minutes" in household.requests[-1]["messages"][-1]["content"]


async def test_a_question_runs_only_a_script_that_changes_nothing(household):
    asking = read("state", goal="read", target="cleaner")
    await household.say("Did we book the cleaner?", asking)
    assert household.trips == 0
    given = call("run_fetch_weather_forecast", period="daily", when_said="")
    said = await household.say("Fetch weather forecast?", asking, calls=given, speech="Sunny.")
    assert (said, await arguments(household)) == (
        "Sunny.",
        {"date": "2026-05-13", "period": "daily"},
    )
    assert "sunny" in household.told


async def test_with_no_model_a_scene_is_offered_by_its_name_and_fields_need_one(household):
    household.engine.go_without_model()
    await household.update_engine()
    assert await household.say("Bedtime", read("ignore")) == "Shall I run Bedtime?"
    assert "needs a language model" in await household.afresh("Book the cleaner", read("online"))


async def test_an_event_goes_in_the_calendar(household):
    async def add(**spans):
        return await household.afresh("Add it", read("event", **{"title": "dentist"} | spans))

    said = await add(time={"weekday": "fri", "clock": "03:00"}, end={"clock": "05:00"})
    assert said == "Added dentist to Family Calendar on Friday at 3:00 PM."
    await add(time={"month": 7, "date": 2}, target="Family Calendar")
    assert await add() == "When?"
    assert "can't tell" in await add(time={"month": 2, "date": 30})
    assert "can't do" in await add(time=FRIDAY, repeat={"weekdays": ["fri"]})
    assert [(each["start"], each["end"]) for each in await household.observe("events")] == [
        ("2026-05-15 15:00", "2026-05-15 17:00"),
        ("2026-07-02", "2026-07-03"),
    ]


async def test_a_question_about_a_script_does_not_run_it(household):
    given = call("run_blink_a_light", light="Office Lamp")
    said = await household.say("Did you blink a light, the office lamp?", calls=given)
    assert (said, await household.observe("scripts")) == ("Shall I run Blink a Light?", [])
