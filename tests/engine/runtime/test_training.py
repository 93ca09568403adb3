import json
import time
from functools import partial

import pytest

from specllm.runtime import training
from specllm.training import pairs
from tests.engine.helpers import ask, job_ends, status_becomes, until


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(training, "IDLE_SECONDS", 0.1)


def training_job(engine):
    return next((job for job in engine.status()["jobs"] if job["kind"] == "train"), {})


def test_training_is_off_until_asked_and_gives_way(start, machine):
    def collecting():
        return training_job(engine).get("stage") == "collecting"

    engine = start(give_way_to="frigate")
    time.sleep(0.3)
    assert not training_job(engine)
    engine.update_preferences({"idle_training": True})
    until(collecting)

    seen = set()
    ask(engine, max_tokens=200, each_token=lambda _: seen.add(training_job(engine)["progress"]))
    assert len(seen) == 1

    engine.report_apps([{"slug": "frigate", "cpu_percent": 90}])
    until(lambda: training_job(engine)["stage"] == "cancelled")
    engine.report_apps([])
    until(collecting)
    machine.free_mb = 100
    until(lambda: training_job(engine)["stage"] == "cancelled")
    machine.free_mb = 6000
    until(collecting)
    engine.update_preferences({"idle_training": False})
    until(lambda: training_job(engine)["stage"] == "cancelled")


def test_prompts_are_kept_only_on_request_bounded_and_erased(start, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "MOST_PROMPTS", 2)
    monkeypatch.setattr(pairs, "SHARD_ROWS", 16)
    stored = tmp_path / "data/requests.json"
    engine = start()
    ask(engine, [3, 4], 1)
    engine.close()
    assert not stored.exists()

    engine = start()
    engine.update_preferences({"train_on_requests": True})
    for token in (5, 6, 7):
        ask(engine, [3, token], 1)
    engine.close()
    assert [tokens for _, tokens in json.loads(stored.read_text())["prompts"]] == [[3, 6], [3, 7]]

    engine = start(idle_training=True)
    until(lambda: list(tmp_path.rglob("*.private.pairs")))
    engine.update_preferences({"train_on_requests": False, "idle_training": False})
    until(lambda: not stored.exists() and not list(tmp_path.rglob("*.private.pairs")))


@pytest.mark.full
def test_a_finished_head_is_used_counted_in_the_plan_and_not_trained_again(
    start, machine, tiny_folder, monkeypatch
):
    monkeypatch.setattr(training, "HeadTraining", partial(training.HeadTraining, seconds=12))
    engine = start(idle_training=True, drafters="head,self")
    assert engine.status()["drafters"] == ["self"]
    assert job_ends(engine, tiny_folder, "train")["stage"] == "done"
    assert set(engine.status()["drafters"]) == {"head", "self"}
    machine.free_mb = 100
    status_becomes(engine, drafters=[])
    machine.free_mb = 6000
    status_becomes(engine, drafters=["head", "self"])
    engine.close()

    restarted = start(idle_training=True)
    time.sleep(0.3)
    assert "head" in restarted.status()["drafters"]
    assert not training_job(restarted)
