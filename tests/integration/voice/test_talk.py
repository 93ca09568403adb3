"""Talk, the household's instructions, and the tools of other integrations."""

from datetime import time

import pytest
import voluptuous as vol
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component

from custom_components.specllm.voice.model import talk
from tests.integration.readings import order, read
from tests.integration.scripted import call


class Tool(llm.Tool):
    integration = "pond"

    def __init__(self, name, schema, answer):
        self.name, self.parameters, self.answer = name, vol.Schema(schema), answer

    async def async_call(self, hass, tool_input, llm_context):
        return llm.ToolResult(data={"answer": self.answer(tool_input.tool_args)})


class Unconvertible:
    def __call__(self, value: NoSuchType):  # noqa: F821
        return value


class Pond(llm.API):
    level = 1

    async def async_get_api_instance(self, llm_context):
        tools = [
            Tool("feed_fish", {vol.Required("grams"): int}, lambda given: "x" * given["grams"]),
            Tool("odd", {Unconvertible(): Unconvertible()}, lambda given: given),
            Tool("broken", {}, lambda given: 1 / 0),
        ]
        return llm.APIInstance(self, f"Never overfeed.\nLevel {self.level}.", llm_context, tools)


@pytest.fixture
async def pond(bare):
    api = Pond(hass=bare.hass, id="pond", name="Pond")
    llm.async_register_api(bare.hass, api)
    await bare.start(llm_hass_api=["assist", "pond"], match_sentences=False)
    return api


async def test_talk_has_the_time_and_the_language_and_nothing_of_the_home(voice):
    await voice.setup({}, now="2026-03-10 09:00+01:00")
    await voice.say("Locked?", read("state", goal="lock", target="Back Door"))
    assert await voice.say("Wer schrieb Faust?", language="de", speech="Goethe.") == "Goethe."
    assert voice.told.startswith("(Local time: 09:00, Tuesday 2026-03-10, UTC+01:00)\nWer schrieb")
    assert "Deutsch" in voice.told and voice.trips == 1
    assert "Back Door" not in str(voice.requests) and "tools" not in voice.requests[-1]


async def test_assists_description_of_the_whole_home_is_never_built(voice, monkeypatch):
    [assist] = (api for api in llm.async_get_apis(voice.hass) if api.id == "assist")
    monkeypatch.setattr(type(assist), "async_get_api_instance", None)
    assert await voice.say("Tell me a joke") == "Hello."


async def test_the_prefixes_survive_a_restart_and_the_old_releases_are_unpinned(voice):
    first = list(voice.pins)
    await voice.hass.config_entries.async_reload(voice.entry.entry_id)
    await voice.warm()
    assert voice.pins[len(first) :] == first
    unpinned = {each["name"] for each in voice.engine.sent("/api/prefixes", "DELETE")}
    assert f"ha-{voice.entry.entry_id}-topic" in unpinned
    assert not unpinned & {each["name"] for each in first}


async def test_a_clock_in_the_instructions_is_right_and_comes_last(bare):
    source = (
        "Be brief.\nIt is {{ now().strftime('%H:%M') }}.\n"
        "{% if now().hour > 20 %}\nWhisper.\n{% endif %}\nBe kind."
    )
    voice = await bare.start(prompt=source)
    for clock, note in (
        ("09:15", "(It is 09:15.)\n(Local"),
        ("21:40", "(It is 21:40.)\n(Whisper.)"),
    ):
        await voice.setup({}, f"2026-03-10 {clock}")
        await voice.say("Hi there")
        assert voice.told.startswith(note)
        assert voice.requests[-1]["messages"][0] == voice.pins[0]["messages"][0]
    assert voice.pins[0]["messages"][0]["content"].endswith("Be brief.\nBe kind.")


async def test_a_yes_to_the_models_own_question_goes_on_with_the_talk(voice):
    await voice.say("Tell me a joke", speech="Ha. Another?")
    assert await voice.agree(speech="Ho.") == "Ho." and talk.GO_ON in voice.told


async def test_a_callers_extra_prompt_is_kept(voice):
    await voice.say("Hm", extra_system_prompt="You asked about the gate.")
    await voice.say("Well")
    assert "You asked about the gate." in voice.told


async def test_other_apis_keep_their_prompts_and_varying_lines_move_last(bare, pond):
    assert bare.pins[0]["messages"][0]["content"].endswith("Never overfeed.\nLevel 1.")
    for pond.level in (2, 3):
        await bare.warm()
        await bare.afresh("Hi there")
        assert bare.told.startswith(f"(Level {pond.level}.)")


async def test_other_tools_work_even_beside_an_odd_or_broken_one(bare, pond):
    said = await bare.say("Do the odd thing", calls=call("pond__odd", anything=[1]), speech="Odd.")
    assert said == "Ran odd. Odd." and '{"answer": {"anything": [1]}}' in bare.told
    feed = call("pond__feed_fish", grams=9000)
    await bare.say("Feed the fish", order("on", "fish"), calls=[feed, feed])
    assert bare.told.count("Result:") == 1 and "too long to show.)" in bare.told
    assert (
        await bare.say("Try the broken one", calls=call("pond__broken"))
        == "I could not run broken."
    )
    assert await bare.say("Hi there", calls=feed) == "Shall I run feed fish?"
    assert await bare.agree(speech="Fed.") == "Ran feed fish. Fed."
    await bare.say("Desk lamp on", order("on", "Desk Lamp"))
    assert (bare.changed, bare.trips) == ({"light.desk_lamp": "on"}, 0)


async def test_the_households_own_intents_are_tools(bare):
    intents = {"FeedCat": {"speech": {"text": "Fed."}, "description": "Feeds the cat"}}
    assert await async_setup_component(bare.hass, "intent_script", {"intent_script": intents})
    voice = await bare.start()
    await voice.say("Feedcat, please", calls=call("assist__intent_script__FeedCat"))
    assert "Fed." in voice.told


async def test_thirty_turns_lose_only_the_oldest_whole_ones(voice):
    for turn in range(30):
        await voice.say(f"Turn {turn}")
        _, *tail = voice.requests[-1]["messages"]
        kept = len(tail) // 2
        assert [each["role"] for each in tail] == ["user", "assistant"] * kept + ["user"]
        assert min(turn, 2) <= kept < 8 and f"Turn {turn - kept}" in tail[0]["content"]
    for _ in range(4):
        await voice.say("Go on", speech="word " * 300)
    assert len(str(voice.requests[-1]["messages"][1:])) < talk.HISTORY_CHARACTERS + 600


async def test_local_intents_in_the_history(voice):
    local = "conversation.home_assistant"
    await voice.say("What time is it", agent=local)
    await voice.say("Turn on the desk lamp", agent=local)
    log = voice.hass.data["conversation_chat_logs"][voice.conversation_id]
    results = [item.result.data for item in log.content if item.role == "tool_result"]
    assert isinstance(results[0]["speech_slots"]["time"], time)
    await voice.say("Turn it off", order("off", "it"))
    assert voice.changed == {"light.desk_lamp": "off"}
    assert await voice.say("Thanks") == "Hello."


async def test_talk_that_mentions_a_scripts_name_does_not_run_it(household):
    run = call("run_bedtime")
    assert await household.say("Tell me a bedtime story", calls=run) == "Hello."
    assert await household.observe("scripts") == []
    assert await household.say("Bedtime now", calls=run) == "Ran Bedtime."
