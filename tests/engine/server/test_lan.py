"""Off loopback. The engine runs in a network namespace of its own, which reaches nothing."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.full
def test_off_loopback_the_engine_makes_a_token_and_announces_itself(tmp_path):
    probe = [sys.executable, "-m", "tests.engine.server.lan_probe", tmp_path]
    done = subprocess.run(
        ["unshare", "--map-root-user", "--net", *probe],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert (found["without_token"], found["after_restart"]) == (401, 200)
    assert str(tmp_path / "token.json") in found["log"] and found["token"] not in found["log"]
    status = found["status"]
    assert found["properties"] == {
        "id": status["engine_id"],
        "version": status["version"],
        "api_version": str(status["api_version"]),
    }
