"""A tiny random base encoder, and a reader that the real pipeline makes from it."""

import gzip
import io
import json
import shutil

import pytest
import sentencepiece
import torch
from transformers import XLMRobertaConfig, XLMRobertaModel

from reader_training.data.language import PATTERNS
from reader_training.pipeline import CASES, Effort, Run
from reader_training.training import Schedule
from specllm.reader.base import TOKENIZER_FILE, Base, BaseName, convert
from specllm.reader.reader import Reader
from tests.engine.hub import COMMIT

BASE = BaseName("test/encoder", COMMIT, "mean")
LISTED_HOME = """
devices:
  Boot Room:
  - {name: Boot Room Glow, device_type: light, device_info: {manufacturer: Acme, model: B1}}
"""


@pytest.fixture(scope="session")
def base_folder(tmp_path_factory):
    folder, model = tmp_path_factory.mktemp("encoder"), io.BytesIO()
    lines = (PATTERNS / "en.yaml").read_text().lower().splitlines()[:3000]
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines), model_writer=model, vocab_size=700, minloglevel=2
    )
    (folder / TOKENIZER_FILE).write_bytes(model.getvalue())
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 96, "num_attention_heads": 2}
    config = XLMRobertaConfig(
        vocab_size=702,
        num_hidden_layers=2,
        max_position_embeddings=514,
        initializer_range=0.1,
        **sizes,
    )
    encoder = XLMRobertaModel(config, add_pooling_layer=False)
    for name, parameter in encoder.named_parameters():
        if "bias" in name or "LayerNorm" in name:
            parameter.data += 0.1 * torch.randn_like(parameter)
    encoder.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def base(base_folder, tmp_path_factory):
    convert(base_folder, path := tmp_path_factory.mktemp("base") / "base.encoder")
    return Base(path)


@pytest.fixture(scope="session")
def public(tmp_path_factory):
    """The public sets' layouts, with sentences of our own."""
    folder = tmp_path_factory.mktemp("public")
    for name in ("massive", "clinc", "device-lists"):
        (folder / name).mkdir()
    requests = [
        ("train", "iot_hue_lightoff", "lights off in the [house_place : kitchen]"),
        ("train", "calendar_set", "remind me of [event_name : choir] on [date : monday]"),
        ("dev", "general_joke", "never trained on"),
    ]
    rows = (
        {"id": str(at), "partition": partition, "intent": intent, "annot_utt": text}
        for at, (partition, intent, text) in enumerate(requests * 100)
    )
    with gzip.open(folder / "massive/en-US.jsonl.gz", "wt") as file:
        file.write("\n".join(map(json.dumps, rows)))
    clinc = {"train": [["heads or tails", "flip_coin"]], "val": [["never trained on", "yes"]]}
    (folder / "clinc/clinc150.json").write_text(json.dumps(clinc))
    for at in range(10):
        (folder / f"device-lists/{at}.yaml").write_text(LISTED_HOME)
    return folder


@pytest.fixture(scope="session")
def run(base_folder, public, tmp_path_factory):
    patterns, cases, folder = (tmp_path_factory.mktemp(n) for n in ("patterns", "cases", "run"))
    shutil.copy(PATTERNS / "en.yaml", patterns)
    shutil.copy(CASES / "en-GB.yaml", cases)
    effort = Effort(
        Schedule(steps=150, batch=16, rate=3e-3), homes=30, calibration_batches=2, link_steps=20
    )
    return Run(BASE, base_folder, public, folder, effort, patterns, cases)


@pytest.fixture(scope="session")
def trained(run):
    return run.build()


@pytest.fixture(scope="session")
def reader_file(trained, tmp_path_factory):
    trained.write(path := tmp_path_factory.mktemp("reader") / "tiny.reader")
    return path


@pytest.fixture
def reader(base, trained):
    return Reader(base, trained)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each worker would train the tiny reader for itself, which is too slow for the plain run."""
    for item in items:
        if "base_folder" in item.fixturenames and "trained" in item.fixturenames:
            item.add_marker(pytest.mark.full)
