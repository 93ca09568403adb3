import shutil
import threading
import weakref

import pytest

from specllm.errors import ModelError, RequestError
from specllm.registry import download, library, loading, remote
from specllm.runtime import orders
from tests.engine.helpers import Answer, ask, job_ends, status_becomes, until

QWEN, NEXT = "Qwen/Qwen3.5-4B", "mistralai/Ministral-3-3B-Instruct-2512"
SMOL = "HuggingFaceTB/SmolLM3-3B"


def refusal(call, *args, **options):
    with pytest.raises(RequestError) as caught:
        call(*args, **options)
    return caught.value


def load(engine, model, **options):
    engine.load_model(model, **options)
    return job_ends(engine, model)


def rows(engine):
    return {row["id"]: row for row in engine.list_models()["models"]}


def test_the_first_pick_becomes_the_default_and_starts_again_offline(start, hub):
    engine = start(model=None, awaits_choice=True, wait=False)
    unchosen = {"state": "error", "error_code": "no_model", "model_wanted": True}
    assert engine.status().items() >= unchosen.items()
    assert refusal(ask, engine).code == "not_ready"
    assert load(engine, "test/tiny")["stage"] == "done"
    text = ask(engine).text
    engine.close()
    hub.down = True
    for model in ("none", None):
        restarted = start(model=model)
        assert ask(restarted, model="test/tiny").text == text
        restarted.close()


def test_two_models_are_resident_and_a_pinned_one_stays(start, hub, tiny_folder, tiny_draft_folder):
    hub.add("test/tasks", tiny_draft_folder)
    engine = start()
    load(engine, "test/tasks")
    assert engine.status()["model"] == str(tiny_folder)
    assert ask(engine, model="test/tasks").text != ask(engine, model="default").text
    engine.pin_model("test/tasks", True)
    assert refusal(engine.unload_model, "test/tasks").code == "conflict"
    assert refusal(engine.delete_model, "test/tasks").code == "conflict"
    engine.close()

    engine = start()
    status_becomes(engine, models=[str(tiny_folder), "test/tasks"])
    engine.pin_model(str(tiny_folder), True)
    load(engine, "test/tasks", default=True)
    row = rows(engine)["test/tasks"]
    assert row.items() >= {"id": "test/tasks", "pinned": True, "default": True}.items()
    engine.pin_model("test/tasks", False)
    engine.unload_model("test/tasks")
    assert refusal(ask, engine, model="test/tasks").code == "model_not_found"
    assert ask(engine).figures["model"] == str(tiny_folder)


def test_unloading_lets_a_reply_finish_and_then_frees_the_model(start, tiny_folder):
    def model_of(resident):
        yield "looking", 0
        return weakref.ref(resident.model)

    engine = start()
    model = engine.run_job("bench", model_of).result(60)
    answer = Answer(engine, max_tokens=300)
    engine.unload_model(str(tiny_folder))
    assert answer.figures["output_tokens"] == 300
    until(lambda: model() is None)
    assert engine.status()["error_code"] == "no_model"


def test_deleting_removes_what_we_fetched_and_never_the_users_folder(start, tmp_path, tiny_folder):
    folder = shutil.copytree(tiny_folder, tmp_path / "mine")
    files = sorted(folder.iterdir())
    engine = start(model=folder)
    load(engine, "test/tiny", default=True)
    ask(engine)
    for model in ("test/tiny", str(folder)):
        engine.delete_model(model)
    assert sorted(folder.iterdir()) == files
    assert not download.repo_dir("test/tiny").exists()
    assert not list(tmp_path.glob("data/weights/*.weights"))
    assert not list(tmp_path.glob("data/lookup/*"))
    engine.close()
    assert start(model=None, wait=False).status()["error_code"] == "no_model"


def test_the_shared_cache_keeps_other_programs_models_and_a_given_snapshot(start, hub):
    snapshot = download.download(remote.describe("test/tiny"), lambda done, total: None)
    engine = start(model=snapshot)
    assert refusal(engine.delete_model, "test/tiny").code == "model_not_found"
    load(engine, "test/tiny")
    assert refusal(engine.delete_model, "test/tiny").code == "conflict"
    assert download.on_disk("test/tiny") == snapshot


def test_a_name_from_the_api_is_never_a_path(start, tmp_path, tiny_folder, monkeypatch):
    engine = start()
    outside = shutil.copytree(tiny_folder, tmp_path / "outside/model")
    monkeypatch.chdir(tmp_path)
    for name in (str(outside), "./outside/model", "../outside", "a/../..", "a--b/c", "~", ""):
        for call in (engine.load_model, engine.download_model, engine.delete_model):
            assert refusal(call, name).code == "invalid_model"
    assert load(engine, "outside/model")["error_code"] == "download_refused"
    assert outside.is_dir()


def test_a_model_too_big_for_the_limit_is_refused_before_the_download(start, machine, hub):
    machine.total_mb, machine.free_mb = 2048, 1900
    engine = start(model=QWEN, wait=False)
    with pytest.raises(ModelError, match=r"needs 3,\d+ MB.* 1,900 MB can be spared. .*/\S+ fits"):
        engine.wait_ready(60)
    assert engine.status()["error_code"] == "does_not_fit"
    assert refusal(engine.load_model, SMOL).code == "does_not_fit"
    listed = engine.list_models()
    fits = {row["id"]: row["fits"] for row in listed["models"]}
    fits["none"] = True  # A slow machine is recommended no model.
    assert (fits[QWEN], fits[listed["recommended"]]) == (False, True)
    machine.free_mb = 300
    assert refusal(engine.load_model, "test/tiny").code == "does_not_fit"
    assert {name for name, _ in hub.fetched} == {"config.json"}


def test_disk_space_is_checked_first(start, hub, monkeypatch):
    engine = start()
    monkeypatch.setattr(library, "disk_of", lambda path: (1, 7000 * 2**20))
    error = refusal(engine.load_model, SMOL)  # The download alone would fit.
    assert (error.code, hub.fetched) == ("disk_full", [])
    assert "7,000 MB is free" in str(error)


def test_a_refused_download_offers_the_next_model(start):
    engine = start()
    job = load(engine, QWEN, default=True)
    assert job["error_code"] == "download_refused"
    assert f"Try {NEXT}" in job["error"]
    assert engine.status()["state"] == "ready"


def test_a_download_can_be_cancelled_and_resumed_while_the_old_model_serves(start, hub):
    engine = start()
    hub.cut_at, hub.go_on = 0.6, threading.Event()
    engine.load_model("test/tiny", default=True)
    until(lambda: engine.status()["jobs"][-1]["progress"] > 0.3)
    assert ask(engine).text
    assert refusal(ask, engine, model="test/tiny").code == "not_ready"
    engine.cancel_model("test/tiny")
    assert job_ends(engine, "test/tiny")["stage"] == "cancelled"
    hub.cut_at, hub.fetched = None, []
    hub.go_on.set()
    engine.download_model("test/tiny")
    assert job_ends(engine, "test/tiny", "download")["stage"] == "done"
    assert ("model.safetensors", 0) not in hub.fetched
    assert "test/tiny" not in engine.resident_models()


def test_a_start_before_the_network_is_up_recovers_unaided(start, hub, monkeypatch):
    monkeypatch.setattr(orders, "RETRY_SECONDS", 0.3)
    hub.down = True
    engine = start(model="test/tiny", wait=False)
    assert "Cannot reach" in status_becomes(engine, state="error")["error"]
    hub.down = False
    status_becomes(engine, state="ready")


def test_a_missing_folder_is_named(start, tmp_path):
    engine = start(model=tmp_path / "typo", wait=False)
    assert "typo" in status_becomes(engine, error_code="load_failed")["error"]
    assert engine.healthy


@pytest.fixture
def second(hub, tiny_draft_folder):
    hub.add("test/second", tiny_draft_folder)
    return "test/second"


@pytest.mark.parametrize("verb", ["unload_model", "delete_model"])
@pytest.mark.parametrize("chosen_by", ["flag", "api"])
def test_the_model_that_stands_in_is_the_default_after_a_restart(start, second, verb, chosen_by):
    engine = start(model="test/tiny" if chosen_by == "flag" else "none", wait=False)
    load(engine, "test/tiny")
    load(engine, second)
    getattr(engine, verb)("test/tiny")
    assert engine.status()["model"] == second
    engine.close()
    for flag in (None, "none"):
        restarted = start(model=flag)
        assert [job["model"] for job in restarted.status()["jobs"]] == [second]
        restarted.close()


def test_after_the_only_model_is_deleted_nothing_is_downloaded_unasked(start):
    engine = start(model="test/tiny")
    engine.delete_model("test/tiny")
    engine.close()
    status = start(model=None, wait=False).status()
    assert (status["error_code"], status["jobs"]) == ("no_model", [])


@pytest.mark.parametrize("loaded_first", [False, True])
@pytest.mark.parametrize("pinned", [False, True])
def test_a_new_default_replaces_the_old_unless_that_is_pinned(start, second, pinned, loaded_first):
    engine = start(model="test/tiny")
    engine.pin_model("test/tiny", pinned)
    if loaded_first:
        load(engine, second)
    load(engine, second, default=True)
    status = engine.status()
    assert (status["model"], status["models"]) == (second, ["test/tiny"] * pinned + [second])


@pytest.fixture
def tight(start, second, machine, monkeypatch):
    """An engine with test/tiny loaded, and no room beside it for even a smaller model."""
    monkeypatch.setattr(library, "_WORKING_BYTES", 0)
    monkeypatch.setattr(library, "_WORKING_TOKENS", 0)
    engine = start(model="test/tiny", drafters="none")
    engine.download_model(second)
    job_ends(engine, second, "download")
    machine.free_mb = 800.01
    return engine


def test_on_a_tight_box_the_old_default_finishes_its_reply_and_makes_way(
    tight, second, monkeypatch
):
    def load_model(*args, real=loading.load_model):
        seen.append((tight.resident_models(), answer.handle.future.done()))
        return real(*args)

    assert (rows(tight)[second]["fits"], rows(tight)[second]["fits_beside"]) == (True, False)
    assert refusal(tight.load_model, second).code == "does_not_fit"
    monkeypatch.setattr(loading, "load_model", load_model)
    seen, answer = [], Answer(tight, max_tokens=600)
    assert load(tight, second, default=True)["stage"] == "done"
    assert (seen, answer.figures["output_tokens"]) == ([([], True)], 600)
    assert tight.resident_models() == [second]


def test_the_old_default_comes_back_if_its_successor_fails(tight, second):
    (download.on_disk(second) / "tokenizer.json").write_text("{}")
    assert load(tight, second, default=True)["stage"] == "failed"
    status_becomes(tight, state="ready", model="test/tiny")


def test_choosing_none_during_a_swap_does_not_bring_the_old_default_back(
    tight, second, monkeypatch
):
    def load_model(*args, real=loading.load_model):
        tight.load_model("none", default=True)
        loaders.append(threading.current_thread())
        return real(*args)

    loaders = []
    monkeypatch.setattr(loading, "load_model", load_model)
    assert load(tight, second, default=True)["stage"] == "cancelled"
    until(lambda: loaders)[0].join(60)
    assert tight.status().items() >= {"model_wanted": False, "models": []}.items()
    assert len(loaders) == 1


def test_weights_whose_download_is_gone_are_shown_and_can_be_deleted(start, second, tmp_path):
    engine = start(model="test/tiny")
    engine.download_model(second)
    job_ends(engine, second, "download")
    engine.close()
    shutil.rmtree(download.repo_dir(second))
    engine = start(model="test/tiny")
    assert rows(engine)[second].items() >= {"on_disk": True, "stored_mb": 1}.items()
    engine.delete_model(second)
    assert second not in rows(engine)
    assert len(list(tmp_path.glob("data/weights/*.weights"))) == 1


def test_weights_of_no_known_model_are_listed_as_leftovers(start, tmp_path, tiny_draft_folder):
    start(model=tiny_draft_folder).close()
    engine = start()
    (leftover,) = engine.list_models()["leftovers"]
    assert refusal(engine.delete_model, "leftover:../settings").code == "model_not_found"
    engine.delete_model(leftover["id"])
    assert engine.list_models()["leftovers"] == []
    assert len(list(tmp_path.glob("data/weights/*.weights"))) == 1


def test_a_cancelled_download_is_shown_after_a_restart_and_can_be_deleted(start, hub):
    engine = start()
    hub.cut_at, hub.go_on = 0.6, threading.Event()
    engine.download_model("test/tiny")
    until(lambda: engine.status()["jobs"][-1]["progress"] > 0.3)
    engine.cancel_model("test/tiny")
    hub.go_on.set()
    engine.close()
    hub.down = True
    engine = start()
    assert rows(engine)["test/tiny"].items() >= {"on_disk": False, "stored_mb": 1}.items()
    engine.delete_model("test/tiny")
    assert "test/tiny" not in rows(engine) and not download.repo_dir("test/tiny").exists()


@pytest.mark.parametrize("fault", ["damaged", "gone"])
@pytest.mark.parametrize("remedy", ["unpin", "delete"])
def test_a_pinned_model_that_fails_can_be_unpinned_or_deleted(
    start, second, hub, tmp_path, fault, remedy
):
    engine = start()
    load(engine, second)
    engine.pin_model(second, True)
    engine.close()
    if fault == "damaged":
        (download.on_disk(second) / "config.json").write_text("{")
    else:
        for folder in (download.repo_dir(second), *tmp_path.glob("data/weights/*.outline")):
            shutil.rmtree(folder)
    hub.down = True
    engine = start()
    assert job_ends(engine, second)["stage"] == "failed" and rows(engine)[second]["pinned"]
    if remedy == "unpin":
        engine.pin_model(second, False)
        assert not rows(engine)[second]["pinned"]
    else:
        engine.delete_model(second)
        assert second not in rows(engine)
    engine.close()
    assert second not in [job["model"] for job in start().status()["jobs"]]


def test_a_failed_load_is_dismissed_and_does_not_come_back(start, hub, machine, monkeypatch):
    monkeypatch.setattr(orders, "RETRY_SECONDS", 0)
    engine = start(model="test/mistyped", wait=False)
    assert job_ends(engine, "test/mistyped")["stage"] == "failed"
    engine.cancel_model("test/mistyped")
    enough = machine.samples + 3
    until(lambda: machine.samples > enough)
    assert (engine.status()["jobs"], engine.status()["error_code"]) == ([], "no_model")


def test_a_draft_is_listed_with_the_model_that_it_serves(start, tiny_folder, tiny_draft_folder):
    listed = rows(start(draft=tiny_draft_folder))
    target, draft = listed[str(tiny_folder)], listed[str(tiny_draft_folder)]
    assert (draft["draft_for"], draft["draft_loaded"]) == ([target["id"]], True)
    assert (target["draft_for"], target["draft_loaded"]) == ([], False)
