"""What the free_memory blueprint does to an engine."""

import pytest

from tests.engine.helpers import job_ends

FIRST, SECOND, THIRD = "test/tiny", "test/second", "test/third"


def load(engine, model, default=False):
    engine.load_model(model, default)
    assert job_ends(engine, model)["stage"] == "done"


@pytest.fixture
def engine(start, hub, tiny_draft_folder):
    hub.add(SECOND, tiny_draft_folder)
    hub.add(THIRD, tiny_draft_folder)
    engine = start(model="none", wait=False)
    load(engine, FIRST, default=True)
    load(engine, SECOND)
    engine.unload_model(FIRST, temporary=True)
    assert engine.status()["model"] == SECOND
    return engine


@pytest.mark.parametrize("both_go", [False, True])
def test_the_default_is_the_default_again_when_it_comes_back(engine, both_go):
    if both_go:
        engine.unload_model(SECOND, temporary=True)
        load(engine, SECOND)
    load(engine, FIRST)
    status = engine.status()
    assert (status["model"], set(status["models"])) == (FIRST, {FIRST, SECOND})


def test_it_is_still_the_default_after_a_restart(engine, start):
    engine.close()
    assert start(model=None).status()["model"] == FIRST


def test_a_default_that_was_chosen_meanwhile_stays(engine):
    load(engine, THIRD, default=True)
    load(engine, FIRST)
    assert engine.status()["model"] == THIRD
