"""The speaker's own words go to satellites or phones, and the reply says where."""

import pytest

from tests.integration.readings import read


async def tell(voice, text="dinner is ready", **more):
    user = {"user": more.pop("user")} if "user" in more else {}
    return await voice.afresh("Tell", read("announce", text=text, **more), room="kitchen", **user)


async def heard(voice):
    return [
        tuple(each.values())
        for k in ("announcements", "messages")
        for each in await voice.observe(k)
    ]


async def test_everyone_is_all_but_the_speaker(demo):
    said = await tell(demo, place="everywhere")
    assert said == "Announced in Bedroom and Study: dinner is ready."
    assert {where for where, _ in await heard(demo)} == {"bedroom_satellite", "study_satellite"}


async def test_one_that_is_off_is_named(demo):
    await demo.change(states={"assist_satellite.study": {"state": "unavailable"}})
    said = await tell(demo, place="Upstairs")
    assert said == "Announced in Bedroom: dinner is ready. Study cannot be reached."


@pytest.mark.parametrize("to", [{"place": "Study"}, {"person": "Sam"}])
async def test_the_words_stay_text(demo, to):
    text = "{{ states('lock.front_door') }} {% if 1 %}"
    await tell(demo, text, **to)
    assert [message for _, message in await heard(demo)] == [text]


async def test_a_person_gets_it_on_their_phone_and_never_as_a_command(demo):
    assert await tell(demo, "I'm late", person="Sam") == "Sent to Sam's Phone: I'm late."
    await tell(demo, "command_dnd", person="Sam")
    assert await heard(demo) == [("notify.phone", "I'm late"), ("notify.phone", "“command_dnd”")]


async def test_nothing_goes_out_to_anyone_else(demo, hass_read_only_user):
    for to, reply in (
        ({"person": "Alex"}, "I don't know a phone for Alex."),
        ({"person": "Samuel"}, "Shall I send this to Sam's Phone: dinner is ready?"),
        ({"place": ["everywhere", "Bedroom"]}, "Sorry, I can't do that."),
        ({"place": "Attic"}, "I don't know a place called Attic."),
        ({"place": "Garage"}, "I have no other voice speaker there."),
        ({"person": "Sam", "user": hass_read_only_user}, "You are not allowed to do that."),
    ):
        assert await tell(demo, **to) == reply
    assert await heard(demo) == []


async def test_words_between_two_pieces_are_kept(demo):
    await demo.say(
        "Tell Sam we are not going", read("announce", person="Sam", text=["we", "going"])
    )
    assert await heard(demo) == [("notify.phone", "we are not going")]


async def test_it_asks_for_the_words(demo):
    assert await demo.say("Message Sam", read("announce", person="Sam")) == "What shall it say?"
    await demo.say("Buy milk", read("answer", text="buy milk"))
    assert await heard(demo) == [("notify.phone", "buy milk")]


async def test_a_follow_up_never_sends_it_to_the_same_person_again(demo):
    await tell(demo, person="Sam")
    await demo.say("And the study", read("also", place="Study"))
    await demo.say("And Alex", read("also", target="Alex"))
    assert [where for where, _ in await heard(demo)] == ["study_satellite", "notify.phone"]
