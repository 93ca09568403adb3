import subprocess
import sys

import pytest
from huggingface_hub import constants

from specllm.governor import policy, watcher
from specllm.governor.engine import Engine
from specllm.models import download
from specllm.settings import parse_settings
from tests.engine.governor.helpers import Machine
from tests.engine.governor.hub import Hub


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
    monkeypatch.setattr(watcher.gc, "collect", lambda: 0)  # Slow beside torch, and no excuse.
    engines = []

    def start(wait=True, probe=machine, exclusive=True, **values):
        values = {"model": tiny_folder, "data_dir": tmp_path / "data"} | values
        engines.append(Engine(parse_settings(values), exclusive=exclusive, probe=probe))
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
