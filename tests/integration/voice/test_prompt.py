"""The prefix stays the same whoever speaks and whenever, and the rest stays short."""

import json
from datetime import time

import pytest
import voluptuous as vol
from homeassistant.components import intent
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import llm

from custom_components.specllm.voice import history
from harness.homes import sized_home
from tests.integration.helpers import until
from tests.integration.scripted import call, order


def printed(request):
    """The tools as far as they reach the prompt."""
    text, unseen = json.dumps(request["tools"]), ("x-suggestions", "pattern")
    return json.loads(text, object_hook=lambda d: {k: v for k, v in d.items() if k not in unseen})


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


async def test_the_prefix_is_shared_by_rooms_phones_and_days(voice):
    intent.async_register_timer_handler(voice.hass, voice.devices["study_satellite"], print)
    pinned = len(voice.prefixes)
    for room, now in (("kitchen", "2026-03-10 23:59"), ("study", "2026-03-11 00:01"), (None, None)):
        await voice.setup({}, now)
        voice.conversation_id = None
        await voice.say("Hello", room=room)
        assert printed(voice.planning[-1]) == printed(voice.prefixes[-1])
        assert len(str(voice.tail)) < 80
    assert len(voice.prefixes) == pinned


async def test_the_prefix_survives_a_restart_with_tools_in_another_order(voice):
    first = voice.prefixes[-1]
    voice.hass.data["intent"] = dict(reversed(voice.hass.data["intent"].items()))
    await voice.hass.config_entries.async_reload(voice.entry.entry_id)
    await voice.warm()
    assert voice.prefixes[-1] is not first
    assert voice.prefixes[-1] == first


async def test_a_changed_home_is_warmed_again(voice):
    areas = ar.async_get(voice.hass)
    areas.async_update(areas.async_get_area_by_name("Hall").id, name="Lobby")
    await until(lambda: "Lobby" in str(voice.prefixes[-1]))


async def test_a_clock_in_the_instructions_is_right_and_comes_last(bare):
    source = (
        "Be brief.\nIt is {{ now().strftime('%H:%M') }}.\n"
        "{% if now().hour > 20 %}\nWhisper.\n{% endif %}\nBe kind."
    )
    voice = await bare.start(prompt=source)
    for clock, note in (
        ("09:15", "(It is 09:15.)\nHi there"),
        ("21:40", "(It is 21:40.)\n(Whisper.)\nHi there"),
    ):
        await voice.setup({}, f"2026-03-10 {clock}")
        await voice.say("Hi there")
        assert voice.tail[-1]["content"] == note
    assert voice.prefixes[-1]["messages"][0]["content"].endswith("Be brief.\nBe kind.")


async def test_a_broken_template_is_an_error(bare, engine):
    bare.warm = bare.hass.async_block_till_done
    voice = await bare.start(prompt="{{ nothing.at.all }}")
    assert "template" in await voice.say("Hi there")


async def test_a_callers_extra_prompt_is_kept(voice):
    await voice.say("Yes", extra_system_prompt="You asked about the gate.")
    assert "You asked about the gate." in voice.told


async def test_other_apis_keep_their_prompts_and_varying_lines_move_last(bare, pond):
    system = bare.prefixes[-1]["messages"][0]["content"]
    assert system.endswith("Never overfeed.\nLevel 1.")
    assert "Static Context" not in system and "- names" not in system and "intent__" not in system
    for pond.level in (2, 3):
        await bare.warm()
        bare.conversation_id = None
        await bare.say("Hi there")
        assert bare.tail[-1]["content"] == f"(Level {pond.level}.)\nHi there"


async def test_other_tools_work_even_beside_an_odd_or_broken_one(bare, pond):
    assert (
        await bare.say("Do the odd thing", call("run_odd", anything=[1]), "Odd.") == "Ran odd. Odd."
    )
    assert '{"answer": {"anything": [1]}}' in bare.told
    await bare.say("Feed the fish", call("run_feed_fish", grams=9000))
    assert "too long to show.)" in bare.told
    assert await bare.say("Try the broken one", call("run_broken")) == "I could not run broken."
    await bare.say("Desk lamp on", order("Desk Lamp", "on"))
    assert bare.changed == {"light.desk_lamp": "on"}


async def test_a_tools_answer_can_lead_to_another_call_and_never_to_the_same(bare, pond):
    feed, odd = call("run_feed_fish", grams=2), call("run_odd", anything=1)
    said = await bare.say("Feed the fish and do the odd thing", feed, [feed, odd], odd, "Both.")
    assert said == "Ran feed fish and odd. Both."
    assert bare.told.count("Result:") == 2


async def test_thirty_turns_lose_only_the_oldest_whole_ones(bare):
    voice = await bare.start(prompt="Be brief.", match_sentences=False)
    for turn in range(30):
        await voice.say(f"Desk lamp to {turn}", order("Desk Lamp", str(turn)))
        roles = [message["role"] for message in voice.tail]
        kept = len(roles) // 2
        assert roles == ["user", "assistant"] * kept + ["user"]
        assert min(turn, 2) <= kept < 8
        assert voice.tail[0]["content"] == f"Desk lamp to {turn - kept}"


async def test_long_turns_are_dropped_sooner(voice):
    for _ in range(4):
        await voice.say("Go on", "word " * 300)
    assert len(str(voice.requests[-1]["messages"][1:])) < history.HISTORY_CHARACTERS + 500


async def test_local_intents_in_the_history(voice):
    local = "conversation.home_assistant"
    await voice.say("What time is it", agent=local)
    await voice.say("Turn on the desk lamp", agent=local)
    log = voice.hass.data["conversation_chat_logs"][voice.conversation_id]
    results = [item.result.data for item in log.content if item.role == "tool_result"]
    assert isinstance(results[0]["speech_slots"]["time"], time)
    await voice.say("Turn it off", order("Desk Lamp", "off"))
    assert "Desk Lamp" in str(voice.tail[-2])
    assert voice.changed == {"light.desk_lamp": "off"}


async def test_a_middling_home_leaves_out_only_its_sensors(bare):
    voice = await bare.start(sized_home(140))
    system = voice.prefixes[-1]["messages"][0]["content"]
    assert "North Office Fan" in system and "North Office Power" not in system


async def test_a_thousand_entities_make_a_bounded_prompt_and_no_silent_cut(bare):
    voice = await bare.start(sized_home(1000), match_sentences=False)
    assert len(voice.prefixes[-1]["messages"][0]["content"]) < 2500
    proposal = order("Lake Studio Reading Lamp", "on")
    await voice.say("Turn on the reading lamp in the lake studio", proposal)
    assert voice.changed == {"light.lake_studio_reading_lamp": "on"}
    told = voice.tail[-1]["content"]
    assert "Lake Studio Reading Lamp" in told and len(told) < 300
    await voice.say("How humid is the hill pantry?", call("question", name="Hill Pantry Humidity"))
    assert voice.facts == "Hill Pantry Humidity is 21"
    await voice.say("Which lights are on?", call("question", name="lights"))
    assert "3 are on" in voice.facts and "Lake Studio Reading Lamp" in voice.facts
    assert voice.facts.endswith("more are not shown.") and len(voice.told) < 800
