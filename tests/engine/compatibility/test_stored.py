"""A data folder that a release wrote opens whole. record.py made those in tests/releases."""

import json
import shutil

import pytest

from harness.process import ROOT
from specllm.bench.report import render_html
from specllm.bench.store import RunStore
from specllm.chat.request import ChatRequest
from specllm.decoding.task import Sampling
from tests.engine.compatibility.checkpoint import MODEL, SETTINGS, write_checkpoint
from tests.engine.helpers import ask


@pytest.fixture(params=sorted(ROOT.glob("tests/releases/*/data")), ids=lambda at: at.parent.name)
def data(request, tmp_path, hub):
    hub.add(MODEL, write_checkpoint(tmp_path / "model"))
    return shutil.copytree(request.param, tmp_path / "data")


def stored(path):
    return json.loads(path.read_text())


def test_choices_and_what_was_learned_are_all_there(start, data, caplog):
    identity, prompts = stored(data / "identity.json"), stored(data / "requests.json")["prompts"]
    engine = start(model=None, drafters="lookup,head")
    status = engine.status()
    assert (status["engine_id"], status["model"]) == (identity["engine_id"], MODEL)
    assert status["settings"].items() >= SETTINGS.items()
    assert status["drafters"] == ["lookup", "head"]
    (row,) = [row for row in engine.list_models()["models"] if row["id"] == MODEL]
    assert row["pinned"] and row["default"]

    engine.update_preferences({"mode": "auto"})
    assert engine.status()["reason"] in ("faster", "not_faster"), "The speeds were kept."
    hello = ChatRequest([{"role": "user", "content": "Hello"}])
    unrepeating = Sampling(frequency_penalty=2, logit_bias={2: -100})
    # Nothing in this reply repeats, so `lookup` can only have it from the release's history.
    assert (
        ask(engine, hello, 40, sampling=unrepeating, mode="speculative").sources.count("lookup") > 4
    )
    engine.close()
    assert stored(data / "requests.json")["prompts"][:-1] == prompts != []
    (warning,) = [record.message for record in caplog.records if record.levelname != "INFO"]
    assert "failed its self-test" in warning, "Random weights must. Nothing else is amiss."


def test_its_benchmark_run_still_has_a_report(data):
    (run,) = RunStore(data).runs()
    assert run["state"] == "done" and "plain" in render_html(run)


def test_its_pins_and_weights_can_be_erased(start, data):
    assert list(data.rglob("*.prefix")) and list(data.rglob("*.weights"))
    engine = start(model=None)
    assert engine.unpin_prefix("home").result(60)
    assert not list(data.rglob("*.prefix"))
    engine.pin_model(MODEL, False)
    engine.delete_model(MODEL)
    for leftover in engine.list_models()["leftovers"]:
        engine.delete_model(leftover["id"])
    assert not list(data.rglob("*.weights"))
