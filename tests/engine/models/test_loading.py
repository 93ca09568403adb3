import json
import shutil
import tracemalloc

import numpy as np
import pytest
import torch

from specllm.chat.codec import Codec
from specllm.errors import ModelError, NewerFormatError
from specllm.models.calibration import Calibration
from specllm.models.load import convert, converted_files, load_model
from specllm.models.sizes import sizes_of
from specllm.models.sources.safetensors import Checkpoint
from tests.engine.tiny import make_checkpoint


@pytest.fixture
def folder(tiny_folder, tmp_path):
    return shutil.copytree(tiny_folder, tmp_path / "model")


def logits(folder, weights, progress=None):
    model = load_model(folder, "int4", weights, progress=progress)
    return model.forward(model.new_cache(), [5, 6, 7]).logits


def test_converts_once_with_progress(folder, tmp_path):
    first, second = [], []
    before = logits(folder, tmp_path, lambda *at: first.append(at))
    assert np.array_equal(logits(folder, tmp_path, lambda *at: second.append(at)), before)
    assert first == sorted(first) and first[-1][0] == first[-1][1]
    assert not second


@pytest.mark.parametrize(
    "damage", [lambda b: b[:-9], lambda b: b[:999] + b"x" + b[1000:], lambda b: b""]
)
def test_damaged_weights_are_rebuilt(folder, tmp_path, damage):
    before = logits(folder, tmp_path)
    [path] = converted_files(folder, tmp_path)
    path.write_bytes(damage(path.read_bytes()))
    assert np.array_equal(logits(folder, tmp_path), before)


def test_newer_weights_are_left_alone(folder, tmp_path):
    convert(folder, "int4", tmp_path)
    [path] = converted_files(folder, tmp_path)
    newer = path.read_bytes()[:8] + b"\x63" + path.read_bytes()[9:]
    path.write_bytes(newer)
    with pytest.raises(NewerFormatError, match="version 99"):
        logits(folder, tmp_path)
    assert path.read_bytes() == newer


def test_a_changed_checkpoint_is_converted_again(folder, tmp_path):
    before = logits(folder, tmp_path)
    assert not np.array_equal(logits(make_checkpoint(folder, seed=7), tmp_path), before)


def cut_short(folder):
    path = folder / "model.safetensors"
    path.write_bytes(path.read_bytes()[:-100])


def configured(**changes):
    def change(folder):
        path = folder / "config.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | changes))

    return change


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda f: (f / "model.safetensors").rename(f / "pytorch_model.bin"), "Pickled"),
        (lambda f: (f / "model.safetensors").write_bytes(b"junk" * 9), "not a safetensors"),
        (cut_short, "cut short"),
        (lambda f: (f / "config.json").write_text("{"), "config.json is not valid JSON"),
        (configured(hidden_size=None), "missing or wrong value"),
        (configured(intermediate_size=128), "does not have the shape"),
        (configured(num_hidden_layers=3), "lacks the tensor model.layers.2"),
    ],
)
def test_a_bad_checkpoint_names_the_cause(folder, tmp_path, damage, message):
    damage(folder)
    with pytest.raises(ModelError, match=message):
        logits(folder, tmp_path)


@pytest.mark.full
def test_converting_holds_little_and_the_estimate_is_right(smol_folder, tmp_path):
    tracemalloc.start()
    convert(smol_folder, "int4", tmp_path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    model, checkpoint = load_model(smol_folder, "int4", tmp_path), Checkpoint(smol_folder)
    assert peak < model.nbytes / 3
    parameters = sum(np.prod(shape) for shape in checkpoint.shapes.values())
    sizes = sizes_of(checkpoint.config, parameters, "int4")
    size, per_token = sizes.weights, sizes.cache_per_token
    assert (size, per_token) == (pytest.approx(model.nbytes, rel=0.01), model.cache_bytes_per_token)


@pytest.mark.full
def test_calibration_brings_int4_nearer_the_real_model(smol_folder, load, tmp_path, monkeypatch):
    text = Codec(smol_folder, 49152).encode(
        "The kitchen light was left on all night, so in the morning we wrote an automation that "
        "turns it off once nobody has moved for ten minutes. It has worked well ever since."
    )

    def scores(model):
        values = model.forward(model.new_cache(), text, len(text)).logits
        return torch.tensor(values).log_softmax(-1)

    truth, calibrated = scores(load(smol_folder, "none")), scores(load(smol_folder, "int4"))
    monkeypatch.setattr(Calibration, "importance", lambda *_: {})
    rough = scores(load_model(smol_folder, "int4", tmp_path))
    errors = [(truth.exp() * (truth - found)).sum() for found in (calibrated, rough)]
    assert errors[0] < 0.9 * errors[1]


def test_heads_outlive_a_conversion_on_another_cpu(folder, tmp_path, monkeypatch):
    first = load_model(folder, "int4", tmp_path / "here")
    monkeypatch.setattr(Calibration, "importance", lambda *_: {})
    second = load_model(folder, "int4", tmp_path / "there")
    assert first.fingerprint == second.fingerprint and first.identity != second.identity
