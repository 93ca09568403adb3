"""Adding an engine by hand, and mending its address or token."""

import pytest
from aiohttp import web
from homeassistant.components import assist_pipeline
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_capture_events

from tests.integration.helpers import add_entry, connect, field, shown, submit, until, until_state
from tests.integration.stand_in import HUGE, LARGE, SMALL, TOKEN, _listing, error

READY = "binary_sensor.specllm_ready"


@pytest.fixture
def flows(hass):
    return hass.config_entries.flow


async def test_from_an_empty_engine_to_an_assistant(hass, flows, engine):
    assert await async_setup_component(hass, "assist_pipeline", {})
    old = assist_pipeline.async_get_pipeline(hass)
    await assist_pipeline.async_update_pipeline(hass, old, wake_word_id="okay_nabu")
    engine.status.update(state="error", error_code="no_model", model=None, models=[])

    result = await connect(flows, f" 127.0.0.1:{engine.port}/v1/ ")
    marker, picker = field(result, "model")
    assert marker.default() == LARGE
    assert [option["label"] for option in picker.config["options"]] == [
        "Huge: 16.0 GB download · 8.0 GB RAM · does not fit · 10.0 s",
        "Large (recommended): 4.0 GB download · 2.0 GB RAM · fits · 2.5 s",
        "Small: 2.0 GB download · 1.0 GB RAM · fits · 1.2 s · weak at control",
        "No language model: controls the home · no conversation or AI Tasks",
        "None here: use a server on another machine",
    ]
    result = await submit(flows, await submit(flows, result))

    entry = result["result"]
    assert (entry.unique_id, entry.data) == ("engine-one", {"url": engine.url, "token": TOKEN})
    assert engine.status["model"] == LARGE
    agent, task = entry.subentries.values()
    assert agent.data["llm_hass_api"] == ["assist"]
    assert task.subentry_type == "ai_task_data"
    pipeline = assist_pipeline.async_get_pipeline(hass)
    assert pipeline.conversation_engine == "conversation.specllm_agent"
    assert pipeline.wake_word_id == "okay_nabu"


@pytest.mark.parametrize(("create", "count"), [(True, 2), (False, 1)])
async def test_the_preferred_assistant_can_be_left_alone(hass, flows, engine, create, count):
    assert await async_setup_component(hass, "assist_pipeline", {})
    result = await submit(flows, await connect(flows, engine.url))
    await submit(flows, result, {"create_pipeline": create, "prefer_pipeline": not create})
    assert len(assist_pipeline.async_get_pipelines(hass)) == count
    assert assist_pipeline.async_get_pipeline(hass).name == "Home Assistant"


async def test_a_model_in_use_is_preselected_and_labels_are_translated(hass, flows, engine):
    hass.config.language = "ja"
    engine.token = None
    marker, picker = field(await connect(flows, engine.url, ""), "model")
    assert marker.default() == SMALL
    assert picker.config["options"][2]["label"].startswith("Small (使用中): ダウンロード済み")


async def test_a_model_that_is_still_loading_is_preselected(flows, engine):
    job = {"kind": "load", "stage": "loading", "progress": 0, "error": None, "error_code": None}
    engine.token = None
    engine.update(state="loading", model=None, models=[], jobs=[job | {"model": SMALL}])
    marker, _ = field(await connect(flows, engine.url, ""), "model")
    assert marker.default() == SMALL


async def test_the_picker_asks_for_the_pipelines_language_and_says_what_is_known(
    hass, flows, engine
):
    assert await async_setup_component(hass, "assist_pipeline", {})
    preferred = assist_pipeline.async_get_pipeline(hass)
    await assist_pipeline.async_update_pipeline(hass, preferred, language="pl")
    known = {"has_language": False, "score": {"commands": 81}, "measured": False}
    listing = {"recommended": LARGE, "models": [_listing(LARGE, 2, engine.status) | known]}
    engine.answers["/api/models"] = lambda: web.json_response(listing)
    _, picker = field(await connect(flows, engine.url), "model")
    assert engine.sent("/api/models") == [{"language": "pl"}]
    assert picker.config["options"][0]["label"].endswith(
        "not made for your language · 81% on a public test · untested by us: try Check my home"
    )


async def test_each_mistake_has_its_own_error_and_the_input_is_kept(flows, engine, start_engine):
    gone, page, other, newer, older = [await start_engine() for _ in range(5)]
    del older.status["reader"]
    await gone.stop()
    page.answers["/api/status"] = lambda: web.Response(text="<html>", status=401)
    other.answers["/api/status"] = lambda: web.json_response({"status": "fine"})
    newer.status["api_version"] = 2
    result = await flows.async_init("specllm", context={"source": "user"})
    for url, token, expected in [
        ("my nas", TOKEN, "invalid_address"),
        (gone.url, TOKEN, "cannot_connect"),
        (page.url, TOKEN, "not_an_engine"),
        (other.url, TOKEN, "not_an_engine"),
        (newer.url, TOKEN, "version_mismatch"),
        (older.url, TOKEN, "engine_too_old"),
        (engine.url.replace("http", "https"), TOKEN, "tls_failed"),
        (engine.url, "wrong", "invalid_auth"),
        (engine.url, "", "invalid_auth"),
    ]:
        result = await submit(flows, result, {"url": url, "token": token})
        assert result["errors"] == {"base": expected}
        assert shown(result) == {"url": url, "token": token}
    result = await submit(flows, result, {"url": engine.url, "token": TOKEN})
    assert (await submit(flows, result))["type"] == "create_entry"


async def test_progress_is_shown_and_a_failed_load_returns_to_the_picker(hass, flows, engine):
    updates = async_capture_events(hass, "data_entry_flow_progress_update")
    result = await submit(flows, await connect(flows, engine.url), {"model": HUGE})
    assert "8,192 MB" in result["description_placeholders"]["detail"]

    engine.finishes_loads = False
    result = await flows.async_configure(result["flow_id"], {"other_model": " maker/other "})
    assert result["type"] == "progress"
    await until(lambda: updates)
    engine.job("maker/other", "downloading", 0.6)
    await until(lambda: updates[-1].data["progress"] == 0.6)
    assert (await flows.async_configure(result["flow_id"]))["progress_action"] == "downloading"
    engine.job("maker/other", "failed", error="The hub refused the download.")
    await hass.async_block_till_done()
    result = await flows.async_configure(result["flow_id"])
    assert result["description_placeholders"]["detail"] == "The hub refused the download."
    assert shown(result) == {"other_model": " maker/other "}

    engine.finishes_loads = True
    assert (await submit(flows, result, {"model": LARGE}))["type"] == "create_entry"


async def test_an_engine_that_lists_no_models_ends_the_dialog(flows, engine):
    engine.answers["/api/models"] = lambda: error(500, "Broken.")
    assert (await connect(flows, engine.url))["reason"] == "unavailable"


async def test_several_engines_but_none_twice(flows, entry, start_engine):
    same, second = await start_engine(), await start_engine("engine-two")
    assert (await connect(flows, same.url))["reason"] == "already_configured"
    result = await submit(flows, await connect(flows, second.url))
    assert result["title"] == f"SpecLLM 127.0.0.1:{second.port}"


@pytest.mark.parametrize("token", ["new-token", TOKEN])
async def test_a_refused_token_is_asked_for_again(hass, flows, engine, entry, token):
    await engine.stop()
    engine.token = "new-token"
    await engine.start()
    await until(flows.async_progress)
    result = await submit(flows, flows.async_progress()[0], {"token": "wrong"})
    assert result["errors"] == {"base": "invalid_auth"}
    engine.token = token
    assert (await submit(flows, result, {"token": token}))["reason"] == "reauth_successful"
    await until_state(hass, READY, "on")


async def test_reconfigure(hass, flows, engine, start_engine):
    entry = await add_entry(hass, engine, app="local_specllm")
    taken, moved = await start_engine("engine-two"), await start_engine("engine-three")
    await add_entry(hass, taken)
    result = await entry.start_reconfigure_flow(hass)
    assert shown(result) == {"url": engine.url}
    assert (await submit(flows, result, {"url": taken.url}))["reason"] == "already_configured"

    moved.status["state"] = "loading"
    result = await submit(flows, await entry.start_reconfigure_flow(hass), {"url": moved.url})
    assert result["reason"] == "reconfigure_successful"
    assert (entry.unique_id, entry.data) == ("engine-three", {"url": moved.url, "token": TOKEN})
    await until_state(hass, READY, "off")


@pytest.mark.parametrize(
    ("recommended", "in_use"),
    [("none", None), ("maker/unlisted", None), (LARGE, None), (LARGE, LARGE)],
)
async def test_a_poor_model_is_never_preselected(flows, engine, recommended, in_use):
    failed = [{"model": LARGE, "error": "It wrote nonsense."}]
    engine.recommended = recommended
    engine.status.update(model=in_use, failed_models=failed)
    marker, picker = field(await connect(flows, engine.url), "model")
    labels = {option["value"]: option["label"] for option in picker.config["options"]}
    assert marker.default() == "without_model"
    assert "failed its self-test" in labels[LARGE] and "recommended" not in labels[LARGE]
