"""Whole paths: a real model, through a real engine, in a real Home Assistant.

Plans are decoded greedily, so each sentence is said once. Accuracy is measured by
`scripts/bench assist`.
"""

import json
import os
import re
import signal
import subprocess

import pytest

from harness.engine import Engine, voice_flags
from harness.homes import HOUSEHOLD, read_home, sized_home
from harness.instance import HomeAssistant, asks_yes_or_no, speech
from harness.process import ROOT, Server
from harness.tap import Tap
from tests.e2e.servers import MODEL, SmallEngine, complaints

TOOL_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
HOME = {
    "areas": [{"name": "Study"}],
    "entities": [{"id": "light.desk", "name": "Desk Lamp", "area": "study", "state": "off"}],
}


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    with SmallEngine(tmp_path_factory.mktemp("engine"), "--model", MODEL, reader=True) as engine:
        yield engine


@pytest.fixture(scope="module")
def voice_engine(tmp_path_factory):
    with Engine(tmp_path_factory.mktemp("voice"), voice_flags([])) as engine:
        yield engine


class Talk:
    """Says sentences in one conversation, and notes whose state each one changed."""

    def __init__(self, ha, agent):
        self.ha, self.agent, self.fields = ha, agent, {}

    def __call__(self, text, **fields):
        before = self.states()
        self.answer = self.ha.say(self.agent, text, **self.fields, **fields)
        self.fields = {"conversation_id": self.answer["conversation_id"]}
        self.changed = dict(self.states().items() - before.items())
        self.route = self.answer["response"]["speech"]["plain"]["extra_data"]["route"]
        return speech(self.answer)

    def states(self):
        return {
            key: each["state"] for key, each in self.ha.states().items() if "specllm" not in key
        }


def test_each_route_and_an_engine_that_freezes_and_dies(engine, tmp_path):
    """This model is far too small for an opinion, so nothing rests on what it says."""
    with HomeAssistant(tmp_path) as ha:
        ha.load_home(HOME)
        say = Talk(ha, ha.add_engine(engine))
        ha.wait_until_warm(say.agent)
        assert (say("Switch on the desk lamp"), engine.replies()) == ("Turned on Desk Lamp.", [])
        say("I'm done with the desk lamp, so kill it")
        assert (say.changed, say.route, engine.replies()) == ({"light.desk": "off"}, "reader", [])
        say("Who wrote Hamlet?")
        figures = engine.replies()[0]
        assert figures["prompt_tokens"] - figures["cached_tokens"] < 100

        ha.reset_home()
        engine.process.send_signal(signal.SIGSTOP)
        assert "can't reach" in say("Get the desk lamp going")
        engine.process.send_signal(signal.SIGCONT)
        ha.wait_for("the queue", lambda: engine.status()["queue_length"] == 0)
        assert say.states()["light.desk"] == "off"

        engine.process.kill()
        engine.stop()
        ha.wait_for("the loss", lambda: not ha.states()[say.agent]["attributes"]["ready"])
        assert say("Turn on the desk lamp") == "Turned on Desk Lamp."
        engine.start()
        ha.wait_until_warm(say.agent)
    assert ["no answer from the engine" in each for each in complaints(ha)] == [True]


@pytest.mark.full
@pytest.mark.parametrize("release", ["newest", "2026.8", "2026.10"])
def test_the_recommended_model_in_a_home(voice_engine, tmp_path, release):
    with HomeAssistant(tmp_path, release) as ha:
        devices = ha.load_home(sized_home(30))
        say = Talk(ha, ha.add_engine(voice_engine))
        ha.wait_until_warm(say.agent)
        assert say("Turn on the hall light") == "Turned on Hall Light."

        say("Kill every light in this room", device_id=devices["kitchen_satellite"])
        assert say.changed == {"light.kitchen": "off", "light.worktop": "off"}
        say.fields = {}
        assert "22.5" in say("Tell me how warm the office is")
        assert "Lemons" in say("Read me the groceries list").title()
        say.fields = {}
        assert "later" in say("Open the garage door tomorrow morning")
        assert say.changed == {}

        say.fields = {}
        assert "Garage Door" in say("I need the car, so open up the garage")
        assert asks_yes_or_no(say.answer) and say.changed == {}
        assert say("Yes") == "Opened Garage Door."
        assert say.changed == {"cover.garage_door": "open"}
    assert not complaints(ha)


@pytest.mark.full
@pytest.mark.parametrize("release", ["newest", "2026.8"])
def test_a_households_day(voice_engine, tmp_path, release):
    with HomeAssistant(tmp_path, release) as ha:
        devices = ha.load_home(read_home(HOUSEHOLD / "en"))
        agent = ha.add_engine(voice_engine)
        ha.wait_until_warm(agent)

        def say(text):
            return Talk(ha, agent)(text, device_id=devices["kitchen_satellite"])

        def observe(what):
            return ha.call("synthetic_home.observe", response=True)[what]

        say("I need a rice timer, twelve minutes")
        assert [timer["seconds"] for timer in observe("timers")] == [720]
        assert say("Play Fleetwood Mac") == "Playing Fleetwood Mac on Kitchen Speaker."
        assert "24" in say("What will the weather be like on Saturday?")
        assert "11:42" in say("When was the front door last opened?")
        assert "8.05" in say("How many kilometres is five miles?")
        assert "10:00 PM" in say("What time is it in Tokyo?")
        assert "12 days" in say("How many days until the spring bank holiday?")
        say("Book the cleaner for the office on Friday at 10 am")
        booking = {"room": "office", "date": "2026-05-15", "time": "10:00:00"}
        assert booking.items() <= observe("scripts")[0]["arguments"].items()
        say("Remind me to water the plants at 6 pm")
        say("Turn on the hall light at 6 pm")
        assert ha.states()["light.hall"]["state"] == "off"
        ha.call("synthetic_home.change", now="2026-05-13 18:00")
        ha.wait_for("the light", lambda: ha.states()["light.hall"]["state"] == "on", 20)
        [announced] = ha.wait_for("the reminder", lambda: observe("announcements"), 20)
        assert "water the plants" in announced["message"]
        report = ha.call("specllm.check_home", response=True, count=3)
        assert len(report["commands"]) == 3 and report["share_right"] > 0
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
        # Its default is to sample at 0.7, which would leave the outcome to chance.
        ha.configure_agent(agent, llm_hass_api=["assist"], recommended=False, temperature=0)
        ha.say(agent, "Turn on the Desk Lamp")
        assert tap.requests[-1]["temperature"] == 0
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
    counts = {"correct": 1, "total": 2, "wrong_actions": 1, "doors_opened": 0, "matched": 2}
    counts |= {"first_try": 1, "model_requests": 0}
    for tally in (summary, summary["homes"][tmp_path.name], summary["kinds"]["lights"]):
        assert {key: tally[key] for key in counts} == counts
