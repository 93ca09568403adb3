"""A restart during a download: it resumes, or says that it stopped."""

import json
import threading

import pytest

from tests.engine.helpers import job_ends, until

TINY = "test/tiny"


def stall(hub):
    hub.cut_at, hub.go_on, hub.fetched = 0.6, threading.Event(), []


def restart(engine, hub):
    """Stop the engine in the middle of its download, and let the hub deliver again."""
    until(lambda: any(j["stage"] == "downloading" and j["progress"] > 0.3 for j in jobs(engine)))
    engine.close()
    hub.cut_at, hub.fetched = None, []
    hub.go_on.set()


def jobs(engine):
    return [job for job in engine.status()["jobs"] if job["model"] == TINY]


@pytest.mark.parametrize("order", ["download", "load", "default", "first"])
def test_what_was_ordered_is_finished_and_then_forgotten(start, hub, tiny_folder, order):
    options = {"model": None, "awaits_choice": True, "wait": False} if order == "first" else {}
    kind, takes_over = "download" if order == "download" else "load", order in ("default", "first")
    engine = start(**options)
    stall(hub)
    engine.download_model(TINY) if kind == "download" else engine.load_model(TINY, takes_over)
    restart(engine, hub)

    engine = start(**options)
    assert job_ends(engine, TINY, kind)["stage"] == "done"
    assert ("model.safetensors", 0) not in hub.fetched
    assert (TINY in engine.resident_models()) == (kind == "load")
    assert engine.status()["model"] == (TINY if takes_over else str(tiny_folder))
    engine.close()
    assert jobs(start()) == []


@pytest.fixture
def left(tmp_path):
    """Writes what an engine that was killed would leave."""

    def write(**order):
        order = {"kind": "load", "model": TINY, "default": True, "resumes": 0} | order
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps({"format_version": 1, "orders": [order]}))
        return path

    path = tmp_path / "data/unfinished.json"
    return write


def test_with_no_network_it_says_why_it_stopped(start, hub, left):
    left()
    hub.down = True
    assert "Cannot reach" in job_ends(start(), TINY)["error"]


def test_a_load_that_may_be_killing_the_engine_is_given_up(start, hub, left, tiny_folder):
    path = left(resumes=1)
    stall(hub)
    engine = start()
    after_a_kill = path.read_text()
    restart(engine, hub)
    assert json.loads(path.read_text())["orders"][0]["resumes"] == 0  # That stop was clean.

    path.write_text(after_a_kill)
    engine = start()
    assert "has stopped, because the engine was cut off 3 times" in job_ends(engine, TINY)["error"]
    assert (engine.resident_models(), hub.fetched) == ([str(tiny_folder)], [])


@pytest.mark.parametrize(
    "damage", [{"kind": "train"}, {"model": 7}, {"model": "/etc"}, {"resumes": "2"}, {"other": 1}]
)
def test_a_damaged_order_does_not_stop_the_start(start, left, damage):
    left(**damage)
    assert len(start().status()["jobs"]) == 1
