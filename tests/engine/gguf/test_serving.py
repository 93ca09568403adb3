"""The three ways to name a GGUF model: a path, the hub, and the user's model folder."""

import hashlib
import json
import shutil

import pytest
from huggingface_hub import constants

from harness.gguf_files import write_gguf
from specllm.errors import RequestError
from specllm.registry import download
from specllm.registry.offered import offered
from tests.engine.helpers import ask, job_ends

REPO = "test/tiny-GGUF"


@pytest.fixture(scope="module")
def files(tmp_path_factory, tiny_folder):
    folder = tmp_path_factory.mktemp("gguf")
    for kind in ("Q4_0", "Q8_0", "BF16", "F16"):
        write_gguf(tiny_folder, folder / f"Tiny-{kind}.gguf", kind)
    (folder / "mmproj-F16.gguf").write_bytes(b"GGUF")
    return folder


def rows(engine):
    return {row["id"]: row for row in engine.list_models()["models"]}


def test_files_serve_as_model_and_draft_and_are_never_deleted(start, files, monkeypatch):
    monkeypatch.chdir(files)
    engine = start(model="Tiny-Q8_0.gguf", draft="Tiny-Q4_0.gguf", quant="int4")
    drafted = ask(engine, mode="speculative")
    assert drafted.text == ask(engine, mode="plain").text and "model" in drafted.sources
    assert engine.status()["quant"] == "int8" and not engine.list_models()["leftovers"]
    engine.delete_model("Tiny-Q8_0.gguf")
    assert (files / "Tiny-Q8_0.gguf").exists()


def test_a_missing_file_is_named(start, tmp_path):
    path = str(tmp_path / "gone.gguf")
    assert job_ends(start(model=path, wait=False), path)["error"] == f"There is no file {path}."


def test_damaged_weights_are_made_again_from_the_file(start, files, tmp_path):
    engine = start(model=files / "Tiny-Q4_0.gguf")
    text = ask(engine).text
    engine.close()
    (weights,) = tmp_path.glob("data/weights/*.weights")
    weights.write_bytes(weights.read_bytes()[:-9])
    assert ask(start(model=files / "Tiny-Q4_0.gguf")).text == text


def test_the_hub_gives_just_the_named_file_and_each_is_deleted_alone(start, hub, files):
    hub.add(REPO, files)
    engine = start(model=f"{REPO}:q4_0")
    engine.load_model(f"{REPO}:F16")
    assert job_ends(engine, f"{REPO}:F16")["stage"] == "done"
    assert hub.fetched == [("Tiny-Q4_0.gguf", 0), ("Tiny-F16.gguf", 0)]
    engine.delete_model(f"{REPO}:F16")
    assert [path.name for path in download.repo_dir(REPO).glob("snapshots/*/*")] == [
        "Tiny-Q4_0.gguf"
    ]
    assert len(list(download.repo_dir(REPO).glob("blobs/*"))) == 1
    engine.delete_model(f"{REPO}:q4_0")
    assert not download.repo_dir(REPO).exists()


def test_a_download_of_our_own_goes_once_it_is_repacked(start, hub, files, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "data/huggingface/hub"))
    hub.add(REPO, files)
    start(model=f"{REPO}:Q4_0").close()
    hub.down = True
    engine = start(model=f"{REPO}:Q4_0")
    assert ask(engine).text and engine.status()["quant"] == "int4"
    assert not download.repo_dir(REPO).exists()


@pytest.mark.parametrize("name", [REPO, f"{REPO}:Q6_K"])
def test_a_wrong_or_missing_quantisation_is_told_the_choices(start, hub, files, name):
    hub.add(REPO, files)
    assert "BF16, F16, Q4_0, Q8_0." in job_ends(start(model=name, wait=False), name)["error"]


@pytest.fixture
def model_folder(tmp_path, files):
    folder, content = tmp_path / "Modèles partagés", (files / "Tiny-Q8_0.gguf").read_bytes()
    digest = hashlib.sha256(content).hexdigest()
    layers = [
        {"mediaType": "application/vnd.ollama.image.template", "digest": "sha256:" + "0" * 64},
        {"mediaType": "application/vnd.ollama.image.model", "digest": f"sha256:{digest}"},
    ]
    manifests = "ollama/models/manifests/registry.ollama.ai"
    for name, data in {
        "new ones/tiny.GGUF": content,
        "cut.gguf": content[:9000],
        "._cut.gguf": b"macOS keeps attributes here",
        "mmproj-F16.gguf": b"",
        f"ollama/models/blobs/sha256-{digest}": content,
        f"{manifests}/library/tiny/latest": json.dumps({"layers": layers}).encode(),
        f"{manifests}/library/broken/latest": b"{",
        f"{manifests}/library/cloud/latest": b'{"layers": null}',
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def test_the_model_folder_is_offered_and_left_as_it_was(start, model_folder, files):
    names = ["file:cut.gguf", "file:new ones/tiny.GGUF", "ollama:tiny:latest"]
    before = sorted(model_folder.rglob("*"))
    assert list(offered(model_folder)) == names
    engine = start(model_folder=model_folder)
    assert [rows(engine)[name]["memory_mb"] is not None for name in names] == [False, True, True]
    for name in names:
        engine.load_model(name)
    assert "cut short" in job_ends(engine, names[0])["error"]
    assert [job_ends(engine, name)["stage"] for name in names[1:]] == ["done", "done"]
    assert ask(engine, model=names[1]).text == ask(engine, model=names[2]).text != ""
    for name in names:
        engine.delete_model(name)
    assert sorted(model_folder.rglob("*")) == before
    shutil.copy(files / "Tiny-Q4_0.gguf", model_folder)
    assert rows(engine)["file:Tiny-Q4_0.gguf"]["on_disk"]


def test_each_damaged_file_is_named_and_the_others_are_listed(start, model_folder, files):
    content = (files / "Tiny-Q8_0.gguf").read_bytes()
    layers = content.index(b"llama.block_count") + len(b"llama.block_count") + 4
    for name, at, number in (("layers", layers + 3, b"\x40"), ("tensors", 13, b"\1")):
        (model_folder / f"{name}.gguf").write_bytes(content[:at] + number + content[at + 1 :])
    listed = rows(start(model="none", model_folder=model_folder, wait=False))
    errors = {name: row["error"] for name, row in listed.items() if row["error"]}
    assert list(errors) == ["file:cut.gguf", "file:layers.gguf", "file:tensors.gguf"]
    assert all(name.removeprefix("file:") in error for name, error in errors.items())
    assert listed["ollama:tiny:latest"]["memory_mb"]


def test_a_chosen_model_starts_while_its_share_is_not_mounted(start, model_folder):
    engine = start(model="none", model_folder=model_folder, wait=False)
    engine.load_model("ollama:tiny:latest")
    job_ends(engine, "ollama:tiny:latest")
    engine.close()
    shutil.rmtree(model_folder)
    assert ask(start(model="none", model_folder=model_folder)).text


def test_a_caller_cannot_name_a_file_outside_the_model_folder(start, model_folder, files):
    outside = shutil.copy(files / "Tiny-Q4_0.gguf", model_folder.parent)
    engine = start(model_folder=model_folder)
    for name in ("file:../Tiny-Q4_0.gguf", f"file:{outside}"):
        engine.load_model(name)
        assert "model folder has no" in job_ends(engine, name)["error"]
    with pytest.raises(RequestError, match="only be given with --model"):
        engine.load_model(outside)
