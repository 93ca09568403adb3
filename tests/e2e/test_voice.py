"""Real tool calls: a real model, through a real engine, in a real Home Assistant.

The model is far too small to choose well, so each test leaves it one thing to choose. Accuracy is
measured by `scripts/bench assist`.
"""

import json
import os
import re
import subprocess

import pytest

from harness.instance import HomeAssistant, speech
from harness.process import ROOT, Server
from harness.tap import Tap
from tests.e2e.servers import MODEL, SmallEngine, complaints

TOOL_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
HOME = {
    "areas": [{"name": "Study"}],
    "entities": [{"id": "light.desk", "name": "Desk Lamp", "area": "study", "state": "off"}],
}
OLDER = [pytest.param(release, marks=pytest.mark.full) for release in ("2026.8", "2026.10")]


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    with SmallEngine(tmp_path_factory.mktemp("engine"), "--model", MODEL) as engine:
        yield engine


@pytest.mark.parametrize("release", ["newest", *OLDER])
def test_a_command_a_question_and_a_dead_engine(engine, tmp_path, release):
    with HomeAssistant(tmp_path, release) as ha:
        ha.load_home(HOME)
        agent = ha.add_engine(engine)
        ha.wait_until_warm(agent)
        answer = ha.say(agent, "Switch on the desk lamp")
        assert speech(answer) == "Turned on Study Desk Lamp."
        assert ha.states()["light.desk"]["state"] == "on"
        figures = engine.replies()[-1]
        assert figures["prompt_tokens"] - figures["cached_tokens"] < 100

        answer = ha.say(agent, "Is the desk lamp on?", conversation_id=answer["conversation_id"])
        assert answer["response"]["response_type"] != "error"

        engine.process.kill()
        engine.stop()
        ha.wait_for("the loss", lambda: not ha.states()[agent]["attributes"]["ready"])
        ha.say(agent, "Turn off the desk lamp")
        assert ha.states()["light.desk"]["state"] == "off"
        engine.start()
        ha.wait_until_warm(agent)
    assert not complaints(ha)


@pytest.mark.full
def test_the_stock_llama_cpp_integration_makes_tool_calls(tmp_path):
    """Nothing narrows the choice here, and smaller models do not call tools unaided."""
    with (
        SmallEngine(tmp_path, "--model", TOOL_MODEL) as engine,
        Tap(engine) as tap,
        HomeAssistant(tmp_path / "ha") as ha,
    ):
        ha.load_home(HOME)
        address = {"base_url": f"{tap.url}/v1", "api_key": engine.token}
        agent = ha.add_integration("llama_cpp", address, {"chat_model": TOOL_MODEL})
        for _ in range(10):  # It samples at 0.7, and so small a model sometimes only talks.
            ha.say(agent, "Turn on the Desk Lamp")
            if ha.states()["light.desk"]["state"] == "on":
                break
        assert ha.states()["light.desk"]["state"] == "on"
    assert "tool" in [message["role"] for message in tap.requests[-1]["messages"]]


@pytest.mark.full
def test_the_demo_starts_and_cleans_up(tmp_path):
    command = [ROOT / "scripts/demo", "--model", MODEL, "--threads", "1"]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as demo:
        try:
            welcome = next(line for line in demo.stdout if line.startswith("Ready."))
            ha = Server(tmp_path / "unused", int(re.search(r":(\d+)", welcome)[1]))
            ha.token = next(tmp_path.glob("specllm-demo-*/token")).read_text()
            assert ha.request("GET", "/api/states/conversation.specllm_agent")["attributes"][
                "ready"
            ]
            assert ha.request("GET", "/api/states/valve.sprinkler")["state"] == "closed"
        finally:
            demo.terminate()
    assert not list(tmp_path.glob("specllm-demo-*"))


@pytest.mark.full
def test_the_assist_benchmark_scores_a_home(tmp_path):
    wrong = {"sentences": ["Switch on the desk lamp"], "expect_changes": {}}
    right = wrong | {"expect_changes": {"light.desk": {"state": "on"}}}
    (tmp_path / "_fixtures.yaml").write_text(json.dumps(HOME))
    (tmp_path / "lights.yaml").write_text(json.dumps({"tests": [right, wrong]}))
    command = [ROOT / "scripts/bench", "assist", tmp_path, "--model", MODEL, "--quant", "int8"]
    output = subprocess.check_output([*command, "--threads", "1", "--json"], text=True)
    summary = json.loads(output.splitlines()[-1])
    assert (summary["correct"], summary["total"]) == (1, 2)
