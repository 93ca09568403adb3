"""The integration and its blueprints in a real Home Assistant, against a real engine."""

import shutil

import pytest

from harness.instance import HomeAssistant
from harness.process import ROOT
from tests.e2e.servers import MODEL, SmallEngine, complaints, wait_for_state

OLDER = [pytest.param(release, marks=pytest.mark.full) for release in ("2026.8", "2026.10")]
MODE, READY = "select.specllm_mode", "binary_sensor.specllm_ready"
PRESSURE, SPEED = "binary_sensor.specllm_memory_pressure", "sensor.specllm_steady_throughput"


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    with SmallEngine(tmp_path_factory.mktemp("engine"), "--model", MODEL) as engine:
        yield engine


@pytest.fixture(scope="module", params=["newest", *OLDER])
def ha(request, engine, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ha")
    shutil.copytree(ROOT / "blueprints", folder / "blueprints")
    with HomeAssistant(folder, request.param) as ha:
        ha.wait_until_warm(ha.add_engine(engine))
        yield ha
    assert not complaints(ha)


@pytest.fixture
def use_blueprint(ha, request):
    path = f"/api/config/automation/config/{request.function.__name__}"

    def use(name, **inputs):
        blueprint = {"path": f"specllm/{name}.yaml", "input": inputs}
        ha.request("POST", path, {"alias": name, "use_blueprint": blueprint})
        wait_for_state(ha, f"automation.{name}", "on")

    yield use
    ha.request("DELETE", path)


def set_state(ha, entity_id, state):
    ha.request("POST", f"/api/states/{entity_id}", {"state": str(state)})


def test_the_new_assistant_is_preferred(ha):
    listing = ha.command("assist_pipeline/pipeline/list")
    agents = {each["id"]: each["conversation_engine"] for each in listing["pipelines"]}
    assert agents[listing["preferred_pipeline"]] == "conversation.specllm_agent"


def test_a_reply_reaches_the_sensors(ha):
    answer = ha.call("specllm.generate", response=True, prompt="Name a fruit.", max_tokens=8)
    assert answer["text"]
    speed = round(answer["figures"]["tokens_per_second"], 2)
    wait_for_state(ha, "sensor.specllm_throughput", str(speed))


def test_a_structured_task(ha):
    colours = ["red", "blue"]
    structure = {
        "colour": {"required": True, "selector": {"select": {"options": colours}}},
        "bright": {"required": True, "selector": {"boolean": {}}},
    }
    task = {"task_name": "Sky", "instructions": "Describe the sky.", "structure": structure}
    answer = ha.call("ai_task.generate_data", True, entity_id="ai_task.specllm_task", **task)
    assert answer["data"]["colour"] in colours
    assert isinstance(answer["data"]["bright"], bool)


def test_controls_reach_the_engine_and_follow_it(ha, engine):
    switch = "switch.specllm_learn_from_replies"
    ha.call("switch.turn_off", entity_id=switch)
    assert engine.status()["settings"]["lookup_learning"] is False
    engine.request("PATCH", "/api/settings", {"lookup_learning": True})
    wait_for_state(ha, switch, "on")
    ha.call("button.press", entity_id="button.specllm_erase_learned_drafts")


def test_the_options_and_agent_dialogs(ha, engine):
    entry_id = ha.command("config_entries/get", domain="specllm")[0]["entry_id"]

    def go_through(kind, handler, *answers):
        path = f"/api/config/config_entries/{kind}/flow"
        step = ha.request("POST", path, {"handler": handler})
        for answer in answers:
            step = ha.request("POST", f"{path}/{step['flow_id']}", answer)
        return step

    go_through("options", entry_id, {"next_step_id": "sharing"}, {"give_way_to": ["Plex"]})
    assert engine.status()["settings"]["give_way_to"] == ["Plex"]
    form = go_through("subentries", [entry_id, "conversation"])
    assert "fallback_agent" in [field["name"] for field in form["data_schema"]]
    assert not form["errors"]


def test_saving_an_agent_disturbs_no_other_entity(ha):
    def last_changes():
        states = ha.states()
        return [states[each]["last_changed"] for each in (MODE, SPEED, "ai_task.specllm_task")]

    before = last_changes()
    ha.configure_agent("conversation.specllm_agent", max_tokens=200)
    ha.wait_until_warm("conversation.specllm_agent")
    assert last_changes() == before


def test_the_benchmark_action_gives_its_results(ha):
    run = ha.call("specllm.benchmark", True, prompts=["Count to five."], max_tokens=8, repeats=1)
    assert run["verdict"]
    assert run["results"]


def test_blueprint_low_throughput(ha, use_blueprint):
    sensor = "sensor.scripted_throughput"
    set_state(ha, sensor, 20)
    use_blueprint("low_throughput", throughput=sensor)
    for reply in (4, 3, 20, 4, "unknown", 3):
        set_state(ha, sensor, reply)
    assert not ha.command("persistent_notification/get")
    set_state(ha, sensor, 4)
    set_state(ha, sensor, 2.5)
    (note,) = ha.wait_for("the notice", lambda: ha.command("persistent_notification/get"), 30)
    assert note["message"] == "3 replies in a row ran under 5 tokens a second. The last ran at 2.5."


def test_blueprint_low_throughput_on_an_engine_that_is_slow_already(ha, use_blueprint):
    def reply():
        answer = ha.call("specllm.generate", response=True, prompt="Count to ten.", max_tokens=4)
        last = answer["figures"]["id"]
        ha.wait_for("the sensor", lambda: ha.states()[SPEED]["attributes"]["last_reply"] == last)

    reply()
    notify = [{"action": "select.select_option", "data": {"entity_id": MODE, "option": "plain"}}]
    use_blueprint("low_throughput", throughput=SPEED, threshold=1000, replies=2, notify=notify)
    reply()
    assert ha.states()[MODE]["state"] == "auto"
    reply()
    wait_for_state(ha, MODE, "plain")
    ha.call("select.select_option", entity_id=MODE, option="auto")


def test_blueprint_plain_while_playing(ha, engine, use_blueprint):
    tv, radio = players = ["media_player.tv", "media_player.radio"]
    use_blueprint("plain_while_playing", players=players, mode_select=MODE)
    set_state(ha, tv, "playing")
    wait_for_state(ha, "sensor.specllm_decoding_reason", "plain_selected")
    set_state(ha, radio, "playing")
    set_state(ha, tv, "idle")
    running = "/api/states/automation.plain_while_playing"
    ha.wait_for("the automation", lambda: not ha.request("GET", running)["attributes"]["current"])
    assert engine.status()["mode_setting"] == "plain"
    set_state(ha, radio, "paused")
    wait_for_state(ha, MODE, "auto")


def test_blueprint_free_memory(ha, engine, use_blueprint):
    at_once = {"short_for": {"seconds": 0}, "clear_for": {"seconds": 0}}
    use_blueprint("free_memory", pressure=PRESSURE, model=MODEL, **at_once)
    everything = engine.status()["memory"]["total_mb"] - 1
    engine.request("PATCH", "/api/settings", {"memory_reserve": everything})
    wait_for_state(ha, READY, "off")
    assert engine.status()["models"] == []
    engine.request("PATCH", "/api/settings", {"memory_reserve": None})
    wait_for_state(ha, READY, "on")
    assert engine.status()["model"] == MODEL


def test_an_entry_set_up_before_its_engine_finds_it(ha, engine):
    engine.stop()
    (entry,) = ha.command("config_entries/get", domain="specllm")
    ha.request("POST", f"/api/config/config_entries/entry/{entry['entry_id']}/reload")
    wait_for_state(ha, READY, "unavailable")
    engine.start()
    wait_for_state(ha, READY, "on")


@pytest.mark.parametrize(
    "figure", ["throughput", "steady_throughput", "acceptance_rate", "steady_acceptance_rate"]
)
def test_the_editor_offers_triggers_for_the_device_and_the_sensor(ha, figure):
    sensor = ha.command("config/entity_registry/get", entity_id=f"sensor.specllm_{figure}")
    classic = ha.command("device_automation/trigger/list", device_id=sensor["device_id"])
    assert sensor["id"] in [each.get("entity_id") for each in classic]
    name = f"specllm.{figure}_crossed_threshold"
    assert name in ha.command(
        "get_triggers_for_target", target={"device_id": [sensor["device_id"]]}
    )
    assert name in ha.command(
        "get_triggers_for_target", target={"entity_id": [sensor["entity_id"]]}
    )
    options = {"threshold": {"type": "below", "value": {"number": 20}}}
    trigger = {"trigger": name, "target": {"device_id": sensor["device_id"]}, "options": options}
    assert ha.command("validate_config", triggers=[trigger])["triggers"]["valid"]


def test_deleting_the_entry_restores_the_earlier_assistant(ha):
    """This goes last, since it leaves no entry."""
    (entry,) = ha.command("config_entries/get", domain="specllm")
    ha.request("DELETE", f"/api/config/config_entries/entry/{entry['entry_id']}")
    listing = ha.command("assist_pipeline/pipeline/list")
    agents = {each["id"]: each["conversation_engine"] for each in listing["pipelines"]}
    assert agents == {listing["preferred_pipeline"]: "conversation.home_assistant"}
