"""No count in a GGUF file is believed until it has been checked."""

import json
import shutil
import struct
import subprocess
import sys

import pytest

from harness.gguf_files import write_gguf
from harness.process import ROOT
from specllm.errors import ModelError
from specllm.models.load import load_model
from specllm.models.sources import open_source


@pytest.mark.parametrize("rounds", [150, pytest.param(1000, marks=pytest.mark.full)])
def test_a_damaged_header_costs_little_memory_and_time(
    tmp_path, tiny_folder, family_folder, rounds
):
    folders = [tiny_folder, family_folder("qwen3.5"), family_folder("gemma 4")]
    paths = [write_gguf(each, tmp_path / f"{i}.gguf", "Q8_0") for i, each in enumerate(folders)]
    command = [sys.executable, "-m", "tests.engine.gguf.fuzz", str(rounds), *paths]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    refused, opened = map(int, done.stdout.split())
    assert refused > opened > 0


@pytest.mark.parametrize(
    ("before", "number", "cause"),
    [
        (b"GGUF", struct.pack("<Q", 2**40), "cut short or damaged"),
        (b"llama.block_count", struct.pack("<I", 2 | 1 << 30), "block_count of 1073741826"),
        (b"llama.block_count", struct.pack("<I", 1), "more layers than its block_count"),
        (b"llama.block_count", struct.pack("<I", 0), "block_count of 0"),
        (b"llama.feed_forward_length", struct.pack("<I", 96 | 1 << 20), "does not have the shape"),
        (b"llama.rope.freq_base", struct.pack("<f", -1e4), "rope.freq_base of -10000"),
    ],
)
def test_a_wrong_count_is_named_before_any_size_is_worked_out(
    tmp_path, tiny_folder, before, number, cause
):
    path = write_gguf(tiny_folder, tmp_path / "model.gguf", "Q8_0")
    content = bytearray(path.read_bytes())
    at = content.index(before) + len(before) + 4  # A type or the version lies between.
    content[at : at + len(number)] = number
    path.write_bytes(content)
    with pytest.raises(ModelError, match=f"model.gguf.*{cause}"):
        open_source(path)


def test_a_config_json_with_absurdly_many_layers_is_refused_too(tmp_path, tiny_folder):
    path = shutil.copytree(tiny_folder, tmp_path / "model") / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"num_hidden_layers": 5000}))
    with pytest.raises(ModelError, match="num_hidden_layers is over"):
        load_model(path.parent, "int8", tmp_path)
