"""Music is shared with other rooms, moved and stopped."""

from unittest.mock import AsyncMock

import pytest
from homeassistant.components.media_player import MediaPlayerEntityFeature as Player
from homeassistant.exceptions import HomeAssistantError

from tests.integration.readings import order, read

KITCHEN, STUDY, BEDROOM = (f"media_player.{e}_speaker" for e in ("kitchen", "study", "bedroom"))
UNGROUPED = Player.PLAY | Player.PAUSE | Player.PLAY_MEDIA | Player.SEARCH_MEDIA


def playing(voice):
    states = voice.hass.states.async_all("media_player")
    return {s.entity_id: s.attributes.get("media_title") for s in states if s.state == "playing"}


async def test_everywhere_is_one_group_of_the_speakers(demo):
    said = await demo.say("Play it everywhere", read("play.group", place="everywhere"))
    assert said == "Playing on Bedroom Speaker and Study Speaker too."
    assert playing(demo) == dict.fromkeys((KITCHEN, STUDY, BEDROOM), "So What")
    assert demo.attribute(STUDY, "group_members") == [KITCHEN, BEDROOM, STUDY]
    await demo.say("Undo", read("undo"))
    assert playing(demo) == {KITCHEN: "So What"}


async def test_a_title_everywhere_and_in_a_further_room(demo):
    await demo.say("Play Queen", read("play", title="Queen", place="Study"))
    await demo.say("In the bedroom too", read("also", place="Bedroom"))
    assert demo.attribute(BEDROOM, "group_members") == [STUDY, BEDROOM]
    await demo.say("So", read("play", title="Kitchen Disco", place="everywhere"), room="study")
    assert playing(demo) == dict.fromkeys((KITCHEN, STUDY, BEDROOM), "Kitchen Disco")


@pytest.mark.parametrize("features", [None, UNGROUPED])
async def test_moving_with_a_group_or_without(demo, features):
    if features:
        await demo.change(states={BEDROOM: {"attributes": {"supported_features": features}}})
    said = await demo.say("Move it", read("play.move", target="music", place="Bedroom"))
    assert (said, playing(demo)) == ("Moved the music to Bedroom Speaker.", {BEDROOM: "So What"})
    await demo.say("Undo", read("undo"))
    assert playing(demo) == {KITCHEN: "So What"}


async def test_music_that_cannot_move_plays_on(demo):
    demo.entity(KITCHEN).async_join_players = AsyncMock(side_effect=HomeAssistantError)
    said = await demo.say("Move it", read("play.move", place="Study"))
    assert said == "I could not move the music to Study Speaker."
    assert await demo.say("Move it", read("play.move", place="Living Room")) == "TV can't do that."
    assert playing(demo) == {KITCHEN: "So What"}


async def test_it_asks_which_of_two_is_to_move(demo):
    await demo.change(states={STUDY: {"state": "playing", "attributes": {"media_title": "Tiger"}}})
    assert "Which one" in await demo.say("Move it", read("play.move", place="Bedroom"))
    await demo.say("The study", read("answer", place="Study"))
    assert playing(demo) == {KITCHEN: "So What", BEDROOM: "Tiger"}


@pytest.mark.parametrize(
    ("room", "left"), [("bedroom", set()), (None, set()), ("study", {KITCHEN})]
)
async def test_the_music_is_what_plays_here_or_else_all_that_plays(demo, room, left):
    await demo.change(states={STUDY: {"state": "playing"}})
    await demo.say("Stop the music", order("stop", "music", device="player"), room=room)
    assert playing(demo).keys() == left


async def test_with_nothing_playing(demo):
    await demo.change(states={KITCHEN: {"state": "idle"}})
    assert await demo.say("So", read("play.group", place="everywhere")) == "Nothing is playing."
