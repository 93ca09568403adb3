"""An engine that has no language model on purpose."""

import threading

import pytest

from specllm.errors import ModelError, RequestError
from tests.engine.helpers import ask, job_ends, status_becomes, until

TINY = "test/tiny"
WITHOUT = {"state": "ready", "error": None, "error_code": None, "model": None}
WITHOUT["model_wanted"] = False


def goes_without(engine, models=()):
    return engine.status().items() >= (WITHOUT | {"models": list(models)}).items()


def test_the_flag_gives_a_healthy_engine_that_says_why_it_cannot_chat(start):
    engine = start(model="none", wait=False)
    assert goes_without(engine) and engine.healthy and engine.status()["jobs"] == []
    with pytest.raises(RequestError, match="set to run with no language model") as caught:
        ask(engine)
    assert caught.value.code == "no_model"
    with pytest.raises(ModelError, match="set to run with no language model"):
        engine.wait_ready(60)


def test_the_flag_gives_way_to_the_first_model_and_that_is_kept(start):
    engine = start(model="none", wait=False)
    engine.load_model(TINY)
    engine.wait_ready(60)
    engine.close()
    assert start(model="none").status().items() >= {"model": TINY, "model_wanted": True}.items()


def test_choosing_none_unloads_the_default_and_is_kept(start):
    engine = start(model=TINY)
    assert engine.load_model("none", default=True)["stage"] == "done"
    assert goes_without(engine)
    engine.close()
    for values in ({}, {"awaits_choice": True}):
        engine = start(model=None, wait=False, **values)
        assert goes_without(engine) and engine.status()["jobs"] == []
        engine.close()
    assert start(model=TINY).status()["model_wanted"]


def test_only_a_default_ends_the_choice(start):
    engine = start(model=None, awaits_choice=True, wait=False)
    engine.load_model("none")
    engine.load_model(TINY)
    job_ends(engine, TINY)
    engine.pin_model(TINY, True)
    assert goes_without(engine, [TINY]) and ask(engine, model=TINY).text
    engine.close()

    engine = start(model=None, wait=False)
    status_becomes(engine, **WITHOUT, models=[TINY])
    engine.load_model(TINY, default=True)
    assert engine.status().items() >= {"model": TINY, "model_wanted": True}.items()
    engine.load_model("none", default=True)
    assert goes_without(engine, [TINY])


def test_none_is_not_a_model_to_load_beside_another(start):
    engine = start(model=TINY)
    with pytest.raises(RequestError, match="as the default"):
        engine.load_model("none")
    assert engine.status()["model"] == TINY


def test_the_choice_holds_when_a_default_fails_or_is_called_off(start, hub):
    engine = start(model="test/mistyped", wait=False)
    assert status_becomes(engine, state="error")["model_wanted"]
    engine.load_model("none", default=True)
    engine.load_model("test/gone", default=True)
    assert job_ends(engine, "test/gone")["stage"] == "failed" and goes_without(engine)

    hub.cut_at, hub.go_on = 0.6, threading.Event()
    engine.load_model(TINY, default=True)
    until(lambda: engine.status()["jobs"][-1]["progress"] > 0.3)
    assert engine.status().items() >= {"state": "loading", "model_wanted": True}.items()
    engine.load_model("none", default=True)
    hub.go_on.set()
    assert job_ends(engine, TINY)["stage"] == "cancelled" and goes_without(engine)
