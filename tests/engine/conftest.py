import functools
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from huggingface_hub import constants, snapshot_download
from hypothesis import settings

from harness import serving
from specllm.governor import policy, watcher
from specllm.kernels import library
from specllm.models.load import load_model
from specllm.registry import download, memory
from specllm.runtime.engine import Engine
from specllm.settings import parse_settings
from tests.engine.helpers import Machine
from tests.engine.hub import Hub
from tests.engine.tiny import add_predictor, make_checkpoint, make_family, with_another_tokenizer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
serving.SPECLLM = (sys.executable, "-P", str(Path(__file__).with_name("quiet.py")))


@pytest.fixture(scope="session")
def tiny_folder(tmp_path_factory):
    return make_checkpoint(tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="session")
def tiny_draft_folder(tmp_path_factory):
    return make_checkpoint(tmp_path_factory.mktemp("tiny-draft"), seed=1, num_hidden_layers=1)


@pytest.fixture(scope="session")
def foreign_folder(tmp_path_factory, tiny_folder):
    return with_another_tokenizer(tiny_folder, tmp_path_factory.mktemp("foreign") / "model")


@pytest.fixture(scope="session")
def family_folder(tmp_path_factory):
    """A checkpoint of one of `tiny.FAMILIES`, made once. Qwen3.5's has a predictor."""

    @functools.cache
    def made(name):
        folder = make_family(tmp_path_factory.mktemp("family"), name)
        return add_predictor(folder) if name == "qwen3.5" else folder

    return made


@pytest.fixture(scope="session")
def smol_folder():
    patterns = ["*.json", "*.safetensors"]
    return Path(snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=patterns))


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    """Loads a checkpoint, converting it once for the whole run."""
    weights = tmp_path_factory.mktemp("weights")
    return lambda folder, quant="int8": load_model(folder, quant, weights)


@pytest.fixture
def use_kernel(monkeypatch):
    def use(name):
        monkeypatch.setenv("SPECLLM_KERNEL", name)
        library.chosen.cache_clear()

    yield use
    library.chosen.cache_clear()


@pytest.fixture(params=library.runnable())
def kernel(request, use_kernel):
    """Each kernel that this CPU runs."""
    use_kernel(request.param)
    assert library.name() == request.param


@pytest.fixture
def hub(tmp_path, monkeypatch, tiny_folder):
    """A hub that holds test/tiny, and an empty download cache."""
    server = Hub()
    server.add("test/tiny", tiny_folder)
    monkeypatch.setattr(constants, "ENDPOINT", server.url)
    files = server.url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", files)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(download, "RETRY_SECONDS", (0, 0))
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def machine():
    return Machine()


@pytest.fixture
def start(tmp_path, monkeypatch, tiny_folder, machine, hub):
    """Starts engines on one data folder and a pretend machine, with a quicker governor."""
    monkeypatch.delenv("SPECLLM_WEIGHTS_DIR", raising=False)
    monkeypatch.setattr(watcher, "SAMPLE_SECONDS", 0.02)
    monkeypatch.setattr(policy, "HOLD_SECONDS", 0.1)
    monkeypatch.setattr(memory.gc, "collect", lambda: 0)  # Slow beside torch, and no excuse.
    engines = []

    def start(wait=True, probe=machine, exclusive=True, awaits_choice=False, **values):
        values = {"model": tiny_folder, "data_dir": tmp_path / "data", "reader": "none"} | values
        settings = replace(parse_settings(values), awaits_choice=awaits_choice)
        engines.append(Engine(settings, exclusive=exclusive, probe=probe))
        engines[-1].start()
        if wait:
            engines[-1].wait_ready(60)
        return engines[-1]

    yield start
    for engine in engines:
        engine.close()


@pytest.fixture
def spawn(tmp_path):
    """Runs Python code as a real process, under a script name of the test's choice."""
    processes = []

    def spawn(name, code):
        (tmp_path / name).write_text(code)
        processes.append(subprocess.Popen([sys.executable, tmp_path / name]))
        return processes[-1]

    yield spawn
    for process in processes:
        process.kill()
        process.wait()
