"""Converted weights are made again when their family comes to give a matrix other bits."""

from dataclasses import replace

import pytest
from huggingface_hub import constants

from specllm.models.families.qwen3_5 import Qwen35
from specllm.models.load import convert, converted_files, load_model
from specllm.models.sizes import sizes_of
from specllm.models.sources import open_source
from specllm.registry.library import Library
from specllm.settings import parse_settings


@pytest.fixture
def narrow():
    """Until `undo`, Qwen3.5's `linear_attn.out_proj` is converted to 4 bits."""
    real = Qwen35.mixer_parameters

    def parameters(*args):
        return (replace(e, least_bits=4) if e.name.endswith(".mix") else e for e in real(*args))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Qwen35, "mixer_parameters", parameters)
        yield patch


def mix_bits(folder, weights):
    matrices = load_model(folder, "int4", weights).weights.matrices
    return [matrices[f"{layer}.mix"].bits for layer in range(4)]


def test_a_recurrent_layers_output_keeps_8_bits_and_the_estimate_follows(
    family_folder, tmp_path, narrow
):
    folder = family_folder("qwen3.5")
    config = open_source(folder).config
    before = load_model(folder, "int4", tmp_path).nbytes, sizes_of(config, 0, "int4").weights
    narrow.undo()
    assert converted_files(folder, tmp_path) == [], "Space is checked for the new file."
    assert mix_bits(folder, tmp_path) == [8, 4, 8, 4]
    after = load_model(folder, "int4", tmp_path).nbytes, sizes_of(config, 0, "int4").weights
    assert after[0] - before[0] == after[1] - before[1] > 0
    convert(folder, "int4", tmp_path, lambda *_: pytest.fail("It was converted a third time."))
    assert converted_files(folder, tmp_path) == list(tmp_path.glob("*.weights"))


def test_a_download_that_was_removed_is_fetched_again(
    family_folder, hub, tmp_path, narrow, monkeypatch
):
    monkeypatch.delenv("SPECLLM_WEIGHTS_DIR", raising=False)
    hub.add("test/qwen", family_folder("qwen3.5"))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "huggingface/hub"))
    settings = parse_settings({"data_dir": tmp_path, "quant": "int4"})

    def fetch():
        library = Library(settings)
        return library.fetch("test/qwen", library.footprint("test/qwen"), lambda *_: None)

    assert fetch().suffix == ".outline"
    narrow.undo()
    assert mix_bits(fetch(), settings.weights_dir) == [8, 4, 8, 4]
