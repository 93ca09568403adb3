"""The integration's actions, and AI Tasks."""

import pytest
from homeassistant.components import ai_task
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError, Unauthorized
from homeassistant.helpers import llm

from tests.integration.helpers import act, add_entry, task
from tests.integration.stand_in import FIGURES, HUGE, LARGE, SMALL

CHAT = "/v1/chat/completions"
STRUCTURE = {
    "count": {
        "required": True,
        "description": "Cats",
        "selector": {"number": {"min": 0, "max": 9}},
    },
    "mood": {"selector": {"select": {"options": ["calm", "wild"]}}},
}


async def test_generate(hass, engine, entry):
    engine.reply("**Küche**", " 客厅\n🙂")
    data = {"prompt": "Hi", "instructions": "Be odd.", "mode": "plain", "max_tokens": 9}
    answer = await act(hass, "specllm.generate", response=True, **data)
    assert answer == {"text": "**Küche** 客厅\n🙂", "figures": FIGURES}
    (request,) = engine.sent(CHAT)
    assert [message["content"] for message in request["messages"]] == ["Be odd.", "Hi"]
    assert (request["specllm"], request["max_tokens"]) == ({"mode": "plain"}, 9)


async def test_load_and_unload(hass, entry):
    answer = await act(hass, "specllm.load_model", response=True, model=LARGE, default=True)
    assert (answer["default"], answer["models"]) == (LARGE, [LARGE, SMALL])
    answer = await act(hass, "specllm.unload_model", response=True, model=SMALL)
    assert answer["models"] == [LARGE]
    with pytest.raises(HomeAssistantError, match="8,192 MB"):
        await act(hass, "specllm.load_model", model=HUGE)


async def test_only_admins_load_models(hass, entry, hass_read_only_user):
    context = Context(user_id=hass_read_only_user.id)
    with pytest.raises(Unauthorized):
        await hass.services.async_call("specllm", "load_model", {"model": LARGE}, True, context)


async def test_with_two_engines_one_must_be_named(hass, entry, start_engine):
    second = await start_engine("engine-two")
    named = {"config_entry_id": (await add_entry(hass, second)).entry_id}
    with pytest.raises(ServiceValidationError):
        await act(hass, "specllm.benchmark")
    answer = await act(hass, "specllm.benchmark", response=True, workloads="voice", **named)
    assert answer == second.run
    assert second.sent("/api/bench") == [{"workloads": ["voice"]}]


async def test_a_text_task_runs_in_the_background_and_is_untouched(hass, engine, entry):
    engine.reply("# Two", " *cats*")
    assert await task(hass) == "# Two *cats*"
    (request,) = engine.sent(CHAT)
    assert request["specllm"] == {"priority": "background", "route": "auto", "heavy": True}
    assert request["messages"][-1] == {"role": "user", "content": "Count."}


async def test_a_text_that_is_cut_does_not_pass_for_a_whole_one(hass, engine, entry):
    engine.reply("Two")
    engine.figures["finish_reason"] = "length"
    assert await task(hass) == "Two…"


async def test_a_structured_task(hass, engine, entry):
    engine.reply('{"count": 2, "mood": "calm"}')
    assert await task(hass, structure=STRUCTURE) == {"count": 2, "mood": "calm"}
    schema = engine.sent(CHAT)[0]["response_format"]["json_schema"]["schema"]
    assert schema["required"] == ["count"]
    assert schema["properties"]["mood"]["enum"] == ["calm", "wild"]


async def test_data_that_does_not_fit_is_a_clear_error(hass, engine, entry):
    for text in ("Two.", "[]", '{"count": 12}', '{"mood": "calm"}', '{"count": 1, "more": 1}'):
        engine.reply(text)
        with pytest.raises(HomeAssistantError, match="does not fit the structure"):
            await task(hass, structure=STRUCTURE)
    engine.figures["finish_reason"] = "length"
    with pytest.raises(HomeAssistantError, match="cut off after 12 tokens"):
        await task(hass, structure=STRUCTURE)


async def test_a_task_says_why_it_cannot_run(hass, engine, entry):
    with pytest.raises(HomeAssistantError, match="cannot use tools"):
        await ai_task.async_generate_data(
            hass,
            task_name="Test",
            entity_id="ai_task.specllm_task",
            instructions="Count.",
            llm_api=llm.async_get_apis(hass)[0],
        )
    engine.update(state="loading")
    with pytest.raises(HomeAssistantError, match="The model is loading"):
        await task(hass)
