"""Once a prefix is unpinned, or its model deleted, the home's prompt is nowhere."""

import threading

import pytest

from specllm.chat.request import ChatRequest
from specllm.errors import RequestError
from tests.engine.helpers import Answer, ask, job_ends

HOME = [{"role": "system", "content": "The spare key is under the mat. " * 12}]
COMMAND = ChatRequest([*HOME, {"role": "user", "content": "Lamp on"}])


@pytest.fixture
def engine(start, hub, tiny_draft_folder):
    hub.add("test/second", tiny_draft_folder)
    engine = start(model="test/tiny", draft=tiny_draft_folder)
    engine.load_model("test/second")
    job_ends(engine, "test/second")
    return engine


@pytest.fixture
def saved(tmp_path):
    return lambda: [path.parts[-4].partition("-")[0] for path in tmp_path.rglob("*.prefix")]


def pin(engine, model=None):
    return engine.pin_prefix(ChatRequest(HOME), "home", model)


def hold_the_worker(engine, model):
    """A reply that stops the worker at its first token, until the returned event is set."""
    held, go_on = threading.Event(), threading.Event()
    Answer(engine, model=model, each_token=lambda _: (held.set(), go_on.wait(60)))
    assert held.wait(60)
    return go_on


def test_unpinning_erases_the_file_of_a_model_that_is_not_loaded(engine, saved):
    pin(engine, "test/second").result(60)
    engine.unload_model("test/second")
    assert saved() == ["second"]
    assert engine.unpin_prefix("home").result(60)
    assert saved() == []


def test_unpinning_erases_the_caches_of_the_target_and_the_draft(engine):
    def drafts_bytes(resident):
        yield "looking", 0
        drafter = resident.drafters.active["model"]
        return drafter.nbytes - drafter.model.nbytes

    pin(engine).result(60)
    assert ask(engine, COMMAND, mode="speculative").figures["cached_tokens"] > 300
    engine.unpin_prefix("home").result(60)
    assert engine.run_job("bench", drafts_bytes).result(60) == 0
    figures = ask(engine, COMMAND).figures
    assert (figures["cached_tokens"], figures["cache_miss"]) == (0, "cold")


def test_a_reply_under_way_does_not_bring_an_erased_prompt_back(engine):
    pin(engine).result(60)
    ask(engine, COMMAND, each_token=lambda n: n == 2 and engine.unpin_prefix("home"), mode="plain")
    assert ask(engine, COMMAND).figures["cached_tokens"] == 0


def test_a_name_that_moves_to_another_model_leaves_nothing_behind(engine, saved):
    pin(engine).result(60)
    ask(engine, COMMAND)
    pin(engine, "test/second").result(60)
    assert saved() == ["second"]
    assert ask(engine, COMMAND).figures["cached_tokens"] == 0


def test_a_queued_pin_does_not_outlive_its_unpinning(engine, saved):
    go_on = hold_the_worker(engine, "test/tiny")
    queued, erased = pin(engine), engine.unpin_prefix("home")
    go_on.set()
    erased.result(60)
    with pytest.raises(RequestError, match="unpinned"):
        queued.result(60)
    assert ask(engine, COMMAND).figures["cached_tokens"] == 0 and saved() == []


def test_a_queued_pin_does_not_outlive_its_model(engine, tmp_path):
    endless = Answer(engine, max_tokens=8000, priority="voice")
    queued = pin(engine, "test/second")
    engine.delete_model("test/second")
    assert not queued.future.done()
    endless.handle.cancel()
    with pytest.raises(RequestError, match="unloaded"):
        queued.result(60)
    engine.close()
    assert list(tmp_path.glob("data/*/second-*")) == []


def test_deleting_a_model_erases_the_prompts_kept_for_its_training(engine, tmp_path):
    engine.update_preferences({"train_on_requests": True})
    ask(engine, [7, 8], 1)
    ask(engine, COMMAND, 1, model="test/second")
    engine.delete_model("test/second")
    engine.close()
    stored = (tmp_path / "data/requests.json").read_text()
    assert "test/tiny" in stored and "test/second" not in stored
