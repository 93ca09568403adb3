"""The button and the action that check a home."""

import asyncio
from types import SimpleNamespace

import pytest
import voluptuous as vol
from homeassistant.components import assist_pipeline, persistent_notification
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError, Unauthorized
from homeassistant.setup import async_setup_component

from custom_components.specllm.checkup import runner
from custom_components.specllm.client.exceptions import SpecLLMConnectionError
from custom_components.specllm.conversation import SpecLLMAgent
from custom_components.specllm.voice.types import Plan, Step, Verdict
from tests.integration.helpers import act, add_entry, connect, open_option, submit, until
from tests.integration.stand_in import LARGE, SMALL, TOKEN

AGENT, BUTTON = "conversation.specllm_agent", "button.specllm_check_my_home"


@pytest.fixture
def model(hass, monkeypatch):
    """It takes two seconds when warm, and is right about all but the entities in `deaf_to`."""
    model = SimpleNamespace(calls=[], deaf_to=(), error=None, now=0, gate=asyncio.Event())
    model.gate.set()
    make_commands, known = runner.make_commands, {}

    def note(*args):
        made = make_commands(*args)
        known.update({command.sentence: command for command in made})
        return made

    async def rehearse(self, sentence, language, name=None):
        model.now += 2 if model.calls else 300
        model.calls.append((sentence, language, name))
        if len(model.calls) > 1:
            await model.gate.wait()
        if model.error:
            raise model.error
        command = known[sentence]
        heard = [entity for entity in command.entities if entity.entity_id not in model.deaf_to]
        return Verdict(Plan(tuple(Step(command.action, each, command.value) for each in heard)))

    monkeypatch.setattr(runner, "make_commands", note)
    monkeypatch.setattr(runner, "monotonic", lambda: model.now)
    monkeypatch.setattr(SpecLLMAgent, "async_rehearse", rehearse, raising=False)
    return model


@pytest.fixture
async def entry(hass, engine, model):
    hass.states.async_set("switch.kettle", "off", {"friendly_name": "Kettle"})
    hass.states.async_set("switch.pump", "off", {"friendly_name": "Pump"})
    return await add_entry(hass, engine, agent={})


def note(hass):
    notes = persistent_notification._async_get_or_create_notifications(hass).values()
    return "".join(each["message"] for each in notes)


async def check(hass, **data):
    return await act(hass, "specllm.check_home", response=True, **{"count": 4} | data)


async def refused(hass, **data):
    with pytest.raises(ServiceValidationError) as caught:
        await check(hass, **data)
    return str(caught.value)


async def test_the_response(hass, entry, model):
    model.deaf_to = ["switch.pump"]
    report = await check(hass)
    assert (report["agent"], report["model"], report["language"]) == (AGENT, SMALL, "en")
    assert (report["count"], report["share_right"], report["median_seconds"]) == (4, 0.5, 2)
    assert {key: n for key, n in report["verdicts"].items() if n} == {"right": 2, "nothing": 2}
    for command in report["commands"]:
        assert command["seconds"] == 2
        assert command["at_once"] == (
            command["expected"] if "Kettle" in command["sentence"] else []
        )
    (hard,) = report["hard_to_address"]
    assert (hard["entity_id"], hard["problem"]) == ("switch.pump", "failed")
    assert "Pump" in hard["advice"]
    assert not note(hass)


async def test_another_model_gets_the_same_commands_if_it_is_resident(hass, engine, entry, model):
    assert f"{LARGE} is not loaded" in await refused(hass, model=LARGE)
    assert not engine.sent("/api/models/load") and not model.calls
    engine.update(models=[SMALL, LARGE])
    await check(hass, model="default")
    assert (await check(hass, model=LARGE))["model"] == LARGE
    assert model.calls[5:] == [(sentence, "en", LARGE) for sentence, _, _ in model.calls[:5]]
    assert model.calls[0][2] == SMALL  # Named, it is never left to an upstream.
    engine.update(model=None, models=[])
    assert "no model ready" in await refused(hass)


async def test_the_language_is_that_of_the_agents_pipeline(hass, entry, model):
    hass.config.language = "fr"
    assert await async_setup_component(hass, "assist_pipeline", {})
    assert (await check(hass))["language"] == "fr"
    changes = {"conversation_engine": AGENT, "conversation_language": "*", "language": "ja"}
    pipeline = assist_pipeline.async_get_pipeline(hass)
    await assist_pipeline.async_update_pipeline(hass, pipeline, **changes)
    assert (await check(hass))["language"] == model.calls[-1][1] == "ja"
    assert (await check(hass, language="sv"))["language"] == "sv"
    assert "no sentence templates for the language tlh" in await refused(hass, language="tlh")


async def test_what_cannot_be_checked(hass, engine, model, start_engine):
    await add_entry(hass, engine)
    assert "no conversation agent" in await refused(hass)
    assert "is not an enabled" in await refused(hass, agent="conversation.home_assistant")
    await add_entry(hass, await start_engine("two"), agent={"llm_hass_api": []})
    assert "may not control" in await refused(hass, agent=AGENT)
    third = {"config_entry_id": (await add_entry(hass, await start_engine("3"), {})).entry_id}
    for entity_id in hass.states.async_entity_ids("todo"):
        hass.states.async_remove(entity_id)
    assert "No entity is exposed" in await refused(hass, **third)
    hass.states.async_set("climate.nest", "off", {"min_temp": 7, "max_temp": 35})
    assert "fits an exposed entity" in await refused(hass, **third)
    assert not model.calls


async def test_it_is_for_admins_and_bounded(hass, entry, hass_read_only_user):
    with pytest.raises(Unauthorized):
        context = Context(user_id=hass_read_only_user.id)
        await hass.services.async_call("specllm", "check_home", {}, True, context)
    with pytest.raises(vol.Invalid):
        await check(hass, count=101)


async def test_the_button_returns_at_once_and_one_check_runs_at_a_time(hass, entry, model):
    model.gate.clear()
    await act(hass, "button.press", BUTTON)
    assert "reading your home" in note(hass)
    await until(lambda: note(hass).startswith("0 of "))
    assert "already running" in await refused(hass)
    model.gate.set()
    await until(lambda: "100% right" in note(hass))
    assert "No entity is hard" in note(hass) and "| Right at once | 2.0 |" in note(hass)
    assert await check(hass)


async def test_names_stay_text_and_a_long_list_is_cut(hass, entry):
    hass.states.async_set("light.odd", "on", {"friendly_name": "![x](y) <b>|"})
    for number in range(60):
        hass.states.async_set(f"light.l{number}", "on", {"friendly_name": f"Spot {number}"})
    await act(hass, "specllm.check_home", count=1)
    assert r"**\!\[x\]\(y\) \<b\>\|** (`light.odd`): It has no area" in note(hass)
    assert "And 11 more" in note(hass)


async def test_a_failure_is_told_in_the_homes_language(hass, entry, model, caplog):
    model.error = SpecLLMConnectionError("<gone>")
    with pytest.raises(SpecLLMConnectionError):
        await check(hass)
    hass.config.language = "ja"
    await act(hass, "button.press", BUTTON)
    await until(lambda: "失敗しました。エンジン" in note(hass))
    assert r"\<gone\>" in note(hass)
    model.error = KeyError("bug")
    await act(hass, "button.press", BUTTON)
    await until(lambda: "bug" in note(hass) and "check of the home failed" in caplog.text)


async def test_a_caller_that_gives_up_or_an_unload_stops_it(hass, entry, model):
    model.gate.clear()
    call = asyncio.create_task(act(hass, "specllm.check_home"))
    await until(lambda: len(model.calls) == 2)
    call.cancel()
    await until(lambda: "was stopped" in note(hass))

    call = asyncio.create_task(check(hass))
    await until(lambda: len(model.calls) == 3)
    assert await hass.config_entries.async_unload(entry.entry_id)
    with pytest.raises(HomeAssistantError, match="unloaded"):
        await call


def notes(hass):
    return [
        note["message"]
        for note in persistent_notification._async_get_or_create_notifications(hass).values()
    ]


@pytest.mark.parametrize("ticked", [True, False])
async def test_the_picker_can_start_a_check_of_the_new_model(hass, entry, model, ticked):
    flows = hass.config_entries.options
    result = await submit(flows, await flows.async_init(entry.entry_id), {"next_step_id": "model"})
    await submit(flows, result, {"model": LARGE, "check_home": ticked})
    if ticked:
        await until(lambda: any("100% right" in note and "large" in note for note in notes(hass)))
    assert bool(model.calls) == ticked


async def test_a_check_that_setup_cannot_start_says_why(hass, engine, model):
    flows = hass.config_entries.flow
    result = await flows.async_init("specllm", context={"source": "user"})
    result = await submit(flows, result, {"url": engine.url, "token": TOKEN})
    assert (await submit(flows, result, {"model": SMALL, "check_home": True}))[
        "type"
    ] == "create_entry"
    (note,) = notes(hass)
    assert note.startswith("The check failed.") and "exposed" in note


async def close_during_download(flows, engine, form):
    engine.finishes_loads, listeners = False, engine.listeners
    await flows.async_configure(form["flow_id"], {"model": LARGE, "check_home": True})
    await until(lambda: engine.listeners > listeners)
    flows.async_abort(form["flow_id"])
    await until(lambda: len(engine.sent("/api/models/load")) == 2)


@pytest.mark.parametrize("dialog", ["set-up", "options"])
async def test_a_check_runs_though_its_dialog_was_closed(hass, engine, model, dialog):
    hass.states.async_set("switch.kettle", "off", {"friendly_name": "Kettle"})
    if dialog == "options":
        form = await open_option(hass, await add_entry(hass, engine, agent={}), "model")
        await close_during_download(hass.config_entries.options, engine, form)
    else:
        flows = hass.config_entries.flow
        await close_during_download(flows, engine, await connect(flows, engine.url))
    assert not model.calls
    engine.status.update(model=LARGE, models=[LARGE])
    engine.job(LARGE, "done", 1.0)
    await until(lambda: any("100% right" in note and "large" in note for note in notes(hass)))


async def test_a_check_whose_download_fails_unseen_says_why(hass, engine, entry):
    form = await open_option(hass, entry, "model")
    await close_during_download(hass.config_entries.options, engine, form)
    engine.job(LARGE, "failed", error="The disk is full")
    await until(lambda: any("The disk is full" in note for note in notes(hass)))


async def test_the_reader_alone_is_checked_once_it_is_there(hass, engine, entry, model):
    engine.go_without_model("downloading", 0.4)
    await until(lambda: not entry.runtime_data.data["model_wanted"])
    await act(hass, "button.press", BUTTON)
    await until(lambda: notes(hass))
    await entry.runtime_data.client.status()  # A check that did not wait would have begun by now.
    assert not model.calls
    engine.go_without_model()
    await until(lambda: "100% right" in note(hass))
