import sys
from pathlib import Path

import pytest

from harness.serving import serving


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def rig(tmp_path):
    """The folder of switches that rigged.py watches."""
    folder = tmp_path / "rig"
    folder.mkdir()
    return folder


@pytest.fixture
def start(data, rig, tiny_folder):
    """Starts a rigged engine on the tiny model, with its weights inside the data folder."""

    def started(*flags, wait="ready", prefix=(), **variables):
        env = {"RIG": rig, "SPECLLM_WEIGHTS_DIR": None, **variables}
        command = (*prefix, sys.executable, Path(__file__).with_name("rigged.py"))
        return serving(data, "--model", tiny_folder, *flags, env=env, wait=wait, command=command)

    return started
