"""After a kill at any point, the next start works and no saved setting is lost."""

import itertools
import re
import resource
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import requests

from harness.serving import EngineExitedError, environment, specllm, wait_for
from tests.engine.hub import Hub
from tests.engine.reliability import household

pytestmark = pytest.mark.full  # Each test starts real processes.


def unfinished(data):
    return [path for path in data.rglob("*") if path.suffix in (".unfinished", ".incomplete")]


@pytest.mark.parametrize("stride", [7, pytest.param(1, marks=pytest.mark.full)])
def test_a_kill_at_each_change_to_a_file(start, data, stride):
    with start() as server:
        expected = household.live_in(server)
    for point in itertools.count(stride, stride):
        shutil.rmtree(data)
        saved = sent = []
        with start(wait=None, KILL_AT=point, KILL_BELOW=data) as server:
            with suppress(requests.RequestException, EngineExitedError):
                server.wait_listening()
                server.wait_ready()
                for name in ("first", "second"):
                    sent = [name]
                    household.give_way_to(server, name).raise_for_status()
                    saved = sent
                household.pin(server)
                household.ask(server)
            if server.stop() != -signal.SIGKILL:
                break
        with start() as server:
            assert household.giving_way_to(server) in (saved, sent), point
            assert household.ask(server)["choices"] == expected, point
            assert "damaged" not in server.log
        assert unfinished(data) == []
    assert point > 12, "The rig found too few points to kill at."


def test_a_kill_in_the_middle_of_a_conversion(start, data):
    limits = ("prlimit", "--core=0", "--fsize=40000")
    with start(wait=None, prefix=limits, KILL_ON_FILE_LIMIT=1) as server:
        assert server.process.wait(180) == -signal.SIGXFSZ
    assert [path.stat().st_size for path in unfinished(data)] == [40000]
    with start() as server:
        assert household.ask(server)
    assert unfinished(data) == []


def test_a_kill_in_the_middle_of_a_write_of_settings(start, data):
    with start(prefix=("prlimit", "--core=0"), KILL_ON_FILE_LIMIT=1) as server:
        household.give_way_to(server, "recorder").raise_for_status()
        psutil.Process(server.process.pid).rlimit(resource.RLIMIT_FSIZE, (900, 900))
        with pytest.raises(requests.ConnectionError):
            server.request("PATCH", "/api/settings", {"give_way_to": [c * 250 for c in "abcd"]})
        assert server.process.wait(180) == -signal.SIGXFSZ
    assert len(unfinished(data)) == 1
    with start() as server:
        assert household.giving_way_to(server) == ["recorder"]


@pytest.mark.parametrize(("sent", "code"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGTERM, 0)])
def test_a_signal_in_the_middle_of_a_download(start, tmp_path, tiny_folder, sent, code):
    with Hub() as hub:
        hub.add("home/tiny", tiny_folder)
        hub.cut_at, hub.go_on = 0.6, threading.Event()
        hub_only = {"HF_ENDPOINT": hub.url, "HF_HOME": tmp_path / "hub", "HF_HUB_OFFLINE": None}
        hub_only |= {"HF_HUB_CACHE": None, "HF_TOKEN": None}
        with start("--model", "home/tiny", wait="listening", **hub_only) as server:
            wait_for(lambda: re.search("Downloading home/tiny: [56]0%", server.log))
            assert server.get("/health").ok and server.status()["state"] == "loading"
            server.process.send_signal(sent)
            assert server.process.wait(30) == code
        hub.cut_at = None
        hub.go_on.set()
        with start("--model", "home/tiny", **hub_only) as server:
            assert household.ask(server)
        hub.shutdown()
    first, second = (offset for name, offset in hub.fetched if name.endswith(".safetensors"))
    assert first == 0 < second
    assert unfinished(tmp_path) == []


def test_a_kill_during_training(start, data, rig, tiny_folder):
    with start() as server:
        expected = household.live_in(server)
    flags = ("--model", tiny_folder, "--data-dir", data, "--threads", "1", "--minutes", "0.04")
    env = environment(RIG=rig, KILL_AT=7, KILL_BELOW=data, SPECLLM_WEIGHTS_DIR=None)
    rigged = (sys.executable, Path(__file__).with_name("rigged.py"))
    killed = subprocess.run([*rigged, "train-head", *flags], env=env, capture_output=True)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    again = specllm("train-head", *flags)
    assert again.returncode == 0, again.stderr
    with start("--mode", "speculative") as server:
        assert "head" in server.status()["drafters"]
        assert household.ask(server)["choices"] == expected
    assert unfinished(data) == []
