"""What stays on disk after a model is fetched, and how a download meets the hub's limits."""

import shutil
import time

import pytest
from huggingface_hub import constants

from specllm.registry import download, remote
from tests.engine.helpers import ask, job_ends, until
from tests.engine.tiny import make_checkpoint

TINY, WEIGHTS = "test/tiny", "model.safetensors"


@pytest.fixture
def private(hub, tmp_path, monkeypatch):
    """The hub's cache, where the containers have it."""
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "data/huggingface/hub"))


def answer(start, **settings):
    engine = start(**{"model": TINY} | settings)
    text = ask(engine).text
    engine.close()
    return text


def downloads(hub):
    return hub.fetched.count((WEIGHTS, 0))


def test_a_download_of_our_own_is_removed_and_the_model_starts_offline(start, hub, private):
    text = answer(start)
    assert not download.repo_dir(TINY).exists()
    hub.down = True
    engine = start(model=TINY)
    assert ask(engine).text == text != ""
    (row,) = (row for row in engine.list_models()["models"] if row["id"] == TINY)
    assert row["on_disk"] and row["memory_mb"] and not engine.list_models()["leftovers"]


def test_a_draft_starts_offline_too(start, hub, private, tiny_draft_folder):
    hub.add("test/draft", tiny_draft_folder)
    answer(start, draft="test/draft")
    hub.down = True
    assert start(model=TINY, draft="test/draft").status()["draft_loaded"]
    assert not list(download.cache_dir().glob("models--*"))


def test_a_shared_cache_keeps_the_download_which_is_then_not_needed(start, hub):
    text = answer(start)
    assert download.on_disk(TINY)
    shutil.rmtree(download.cache_dir())
    hub.down = True
    assert answer(start) == text


def test_what_another_program_put_in_our_folder_stays(start, private):
    download.download(remote.describe(TINY), lambda done, total: None)
    answer(start)
    assert download.on_disk(TINY)


def test_a_cache_that_is_linked_into_our_folder_keeps_the_download(start, private, tmp_path):
    for name in ("data", "theirs"):
        (tmp_path / name).mkdir()
    (tmp_path / "data/huggingface").symlink_to(tmp_path / "theirs")
    answer(start)
    assert download.on_disk(TINY)


def test_a_model_that_runs_on_torch_keeps_its_download(start, hub, private, tmp_path):
    hub.add(TINY, make_checkpoint(tmp_path / "other", "gpt2"))
    assert answer(start) and download.on_disk(TINY)


@pytest.mark.parametrize("damaged", ["*.weights", "*.outline/tokenizer.json", "*.outline/.outline"])
def test_what_is_damaged_is_downloaded_again(start, hub, private, tmp_path, damaged):
    text = answer(start)
    (path,) = (tmp_path / "data/weights").glob(damaged)
    path.write_bytes(path.read_bytes()[:-9])
    assert answer(start) == text
    assert downloads(hub) == 2 and not download.repo_dir(TINY).exists()


def test_another_quantisation_is_downloaded_once(start, hub, private):
    for quant in ("int8", "int4", "int8", "int4"):
        answer(start, quant=quant)
    assert downloads(hub) == 2


def test_deleting_leaves_nothing(start, private, tmp_path):
    start(model=TINY).delete_model(TINY)
    assert not list((tmp_path / "data/weights").iterdir())


def test_a_download_waits_as_the_hub_asks(start, hub):
    engine, began = start(), time.monotonic()
    hub.refusals = [(WEIGHTS, 429, {"Retry-After": "2"})]
    engine.download_model(TINY)
    assert job_ends(engine, TINY, "download")["stage"] == "done"
    assert time.monotonic() - began >= 2 and not hub.refusals


def test_a_wait_can_be_cancelled_and_a_very_long_one_is_an_error(start, hub):
    engine = start()
    hub.refusals = [(WEIGHTS, 429, {"Retry-After": "600"})]
    job = engine.download_model(TINY)
    until(lambda: not hub.refusals)
    engine.cancel_model(TINY)
    hub.refusals = [(WEIGHTS, 429, {"Retry-After": "86400"})]
    assert engine.download_model(TINY) is not job
    assert "86,400 s" in job_ends(engine, TINY, "download")["error"]
