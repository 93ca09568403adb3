"""A model is tested once it is converted, and one that fails does not take over."""

import json
import math
import re
from dataclasses import replace

import pytest

from specllm.__main__ import main
from specllm.chat.codec import Codec
from specllm.errors import RequestError
from specllm.models.families import native_architecture
from specllm.models.load import load_model
from specllm.models.native import NativeModel
from specllm.registry import library, self_test
from tests.engine.helpers import ask, job_ends, status_becomes

GOOD, BAD, OFFERED = "test/tiny", "test/bad", "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def tested(hub, tiny_draft_folder, monkeypatch):
    """GOOD is let through, and the others really fail. The list grows with each test."""

    def fault_of(model, *args, real=self_test.fault_of):
        runs.append(model.identity)
        return None if model.arch.layers == 2 else real(model, *args)

    runs = []
    for name in (BAD, OFFERED):
        hub.add(name, tiny_draft_folder)
    monkeypatch.setattr(self_test, "fault_of", fault_of)
    return runs


def failed(engine):
    return [each["model"] for each in engine.status()["failed_models"]]


def load(engine, model, **options):
    engine.load_model(model, **options)
    return job_ends(engine, model)


def test_the_old_default_keeps_serving_and_the_failure_is_named_until_it_is_deleted(start, tested):
    engine = start(model=GOOD)
    job = load(engine, BAD, default=True)
    assert job["stage"] == "failed" and f"{GOOD} stays the default" in job["error"]
    assert engine.resident_models() == [GOOD] and ask(engine).figures["model"] == GOOD
    engine.close()

    engine = start(model=GOOD)
    (failure,) = engine.status()["failed_models"]
    assert failure["model"] == BAD
    assert re.fullmatch(rf"{BAD} failed its self-test: it cannot repeat .*\)\.", failure["error"])
    errors = {row["id"]: row["error"] for row in engine.list_models()["models"] if row["error"]}
    assert errors == {BAD: failure["error"]}
    engine.delete_model(BAD)
    assert failed(engine) == []


def test_one_that_is_loaded_beside_it_answers_only_by_name(start, tested):
    engine = start(model=GOOD)
    assert load(engine, BAD)["stage"] == "done" and ask(engine, model=BAD).figures["model"] == BAD
    with pytest.raises(RequestError, match="failed its self-test"):
        engine.load_model(BAD, default=True)
    assert engine.status()["model"] == GOOD


def test_a_model_that_passed_inherits_before_one_that_failed(start, tested):
    engine = start()
    load(engine, BAD)
    load(engine, GOOD)
    engine.unload_model(engine.status()["model"])
    assert engine.status()["model"] == GOOD


def test_a_default_that_made_way_comes_back(start, tested, machine, monkeypatch):
    monkeypatch.setattr(library, "_WORKING_BYTES", 0)
    monkeypatch.setattr(library, "_WORKING_TOKENS", 0)
    engine = start(model=GOOD, drafters="none")
    machine.free_mb = 800.01
    assert "failed its self-test" in load(engine, BAD, default=True)["error"]
    status_becomes(engine, state="ready", model=GOOD)
    assert [job["model"] for job in engine.status()["jobs"]] == [BAD, GOOD]  # It was loaded anew.


@pytest.mark.parametrize("name", [BAD, OFFERED])
def test_the_model_that_is_named_at_start_serves_and_is_named_as_failed(start, tested, name):
    engine = start(model=name, draft="none")
    assert ask(engine).figures["model"] == name and failed(engine) == [name]


def test_a_model_of_the_catalogue_is_refused_even_with_no_other(start, tested):
    engine = start(model="none", wait=False)
    error = load(engine, OFFERED, default=True)["error"]
    assert "failed its self-test" in error and f"Try {OFFERED}" not in error
    assert engine.status().items() >= {"models": [], "model_wanted": False}.items()
    assert failed(engine) == [OFFERED]


def test_each_conversion_is_tested_once(start, tested, tmp_path):
    for quant in ("int8", "int8", "int4", "int4"):
        start(model=BAD, quant=quant).close()
    assert len(tested) == len(set(tested)) == 2
    (path,) = tmp_path.glob("data/weights/*.verdict")
    assert json.loads(path.read_text())["format_version"] == 1
    later = '{"format_version": 2}'
    for content in ("{", '{"format_version": 1, "subject": [], "error": 7}', later):
        path.write_text(content)
        engine = start(model=BAD, quant="int4")
        assert failed(engine) == [BAD]
        engine.close()
    assert len(tested) == 5 and path.read_text() == later


def test_a_mended_model_is_no_longer_named(start, tested, monkeypatch):
    start(model=BAD).close()
    monkeypatch.setattr(self_test, "fault_of", lambda *args: None)
    assert failed(start(model=BAD, quant="int4")) == []


@pytest.mark.parametrize(("free_mb", "expected"), [(6000, [BAD]), (850, [])])
def test_a_download_is_tested_if_there_is_room(start, tested, machine, free_mb, expected):
    engine = start(model=GOOD)
    machine.free_mb = free_mb
    engine.download_model(BAD)
    assert job_ends(engine, BAD, "download")["stage"] == "done"
    assert (failed(engine), engine.resident_models()) == (expected, [GOOD])


def test_pull_tests_what_it_converts(tested, tmp_path, capsys, machine, monkeypatch):
    monkeypatch.delenv("SPECLLM_WEIGHTS_DIR", raising=False)
    monkeypatch.setattr("specllm.cli.pull.HostMeter.for_settings", lambda settings: machine)
    assert main(["pull", OFFERED, "--data-dir", str(tmp_path), "--reader", "none"]) != 0
    assert f"{OFFERED} failed its self-test" in capsys.readouterr().err


def fault(model, folder):
    return self_test.fault_of(model, Codec(folder, model.vocab_size), lambda: None)


@pytest.mark.parametrize(("bits", "said"), [(math.nan, "cannot repeat"), (0, "tool call wrong")])
def test_both_tasks_must_be_passed(tiny_draft_folder, tmp_path, monkeypatch, bits, said):
    monkeypatch.setattr(self_test, "loss", lambda *args: bits)
    assert said in fault(load_model(tiny_draft_folder, "int8", tmp_path), tiny_draft_folder)


@pytest.mark.full
@pytest.mark.parametrize("quant", ["int8", "int4"])
def test_a_real_model_passes_unless_it_is_wrongly_converted(smol_folder, tmp_path, quant):
    model = load_model(smol_folder, quant, tmp_path)
    assert fault(model, smol_folder) is None
    config = json.loads((smol_folder / "config.json").read_text()) | {"rope_theta": 100}
    shifted = {name: vector + 1 for name, vector in model.weights.vectors.items()}
    for wrong in (
        NativeModel(native_architecture(config), model.weights),
        NativeModel(model.arch, replace(model.weights, vectors=shifted)),
        model.without([0]),
    ):
        assert "cannot repeat" in fault(wrong, smol_folder)
