"""The containers' real entry point, against a stand-in for Supervisor."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests

from harness.serving import environment, serving, wait_for
from tests.engine.app.dockerfile import variables
from tests.engine.app.online import MODELS, hub_environment
from tests.engine.app.supervisor import INGRESS_PATH, MANIFEST, ROOT, standing_in

pytestmark = pytest.mark.full  # Each test starts real processes.

ENTRY_POINT = (sys.executable, "-m", "specllm.app")


@pytest.fixture
def supervisor():
    with standing_in() as stand_in:
        yield stand_in


@pytest.fixture
def online(tiny_folder):
    with hub_environment(tiny_folder) as env:
        yield env


@contextmanager
def app(data, supervisor, **env):
    """The started app, with the token that it sent to Home Assistant."""
    hub_cache = data / Path(variables(ROOT / "addon/Dockerfile")["HF_HOME"]).relative_to("/data")
    env = {"HF_HOME": hub_cache, "HF_HUB_CACHE": None, "SPECLLM_WEIGHTS_DIR": None, **env}
    env |= supervisor.environment
    with serving(data, env=env, wait="listening", command=ENTRY_POINT) as server:
        wait_for(lambda: "can now discover" in server.log, "the app to register")
        supervisor.app_url, server.token = server.url, supervisor.discoveries[-1]["token"]
        yield server


def test_the_first_start_and_the_next(tmp_path, supervisor):
    supervisor.not_ready_for = 1
    with app(tmp_path, supervisor) as server:
        token = server.token
        assert supervisor.discoveries == [
            {"host": "local-specllm", "port": server.port, "token": token}
        ]
        assert supervisor.options == {"watchdog": True, "ingress_panel": True}
        wait_for(lambda: server.status()["error_code"] == "no_model", "an engine with no model")
        assert server.status()["model_wanted"]
        assert requests.get(f"{server.url}/health").ok
        assert requests.get(f"{supervisor.url}{INGRESS_PATH}/api/status").ok
        direct = requests.get(f"{server.url}/api/status", headers={"X-Ingress-Path": INGRESS_PATH})
        assert direct.status_code == 401
        assert token not in server.log
        assert server.stop() == 0

    supervisor.options["watchdog"] = False
    with app(tmp_path, supervisor) as server:
        assert server.token == token
        assert not supervisor.options["watchdog"]


def test_the_option_none_is_a_choice(tmp_path, supervisor):
    (tmp_path / "options.json").write_text(json.dumps({"model": "None"}))
    with app(tmp_path, supervisor) as server:
        assert server.status().items() >= {"state": "ready", "model_wanted": False}.items()
        refused = server.post("/v1/completions", {"prompt": "Hi"})
        assert (refused.status_code, refused.json()["error"]["code"]) == (409, "no_model")


def test_every_option_reaches_the_engine(tmp_path, supervisor, tiny_folder, tiny_draft_folder):
    shown = {"model": str(tiny_folder), "draft": str(tiny_draft_folder), "quant": "int4"}
    shown |= {"threads": 1, "context": 512}
    options = shown | {"drafters": "model", "token": "the-users-own", "model_folder": str(tmp_path)}
    options["memory_limit"] = "1.5 GB"
    assert {*options, "hub_token", "hub_mirror"} == MANIFEST["schema"].keys()
    (tmp_path / "options.json").write_text(json.dumps(options))
    with app(tmp_path, supervisor) as server:
        server.wait_ready()
        assert server.token == "the-users-own"
        assert server.status()["memory"]["total_mb"] == 1536
        (tmp_path / "mine.gguf").touch()
        assert "file:mine.gguf" in [row["id"] for row in server.get("/api/models").json()["models"]]
        assert server.status().items() >= (shown | {"drafters": ["model"]}).items()


def test_a_gated_model_comes_from_the_mirror_and_its_download_goes(tmp_path, supervisor, hub):
    hub.token = "hf_secret"
    options = {"model": "test/tiny", "hub_token": " hf_secret\n", "hub_mirror": f"{hub.url}/"}
    (tmp_path / "options.json").write_text(json.dumps(options))
    with app(tmp_path, supervisor, HF_HUB_OFFLINE=None) as server:
        server.wait_ready()
        assert server.chat()["choices"] and hub.token not in server.log + str(server.status())
    assert not list(tmp_path.glob("huggingface/hub/models--*"))


@pytest.mark.parametrize(("option", "value"), [("drafters", "oracle"), ("hub_mirror", "a.host")])
def test_a_bad_option_is_named(tmp_path, supervisor, option, value):
    (tmp_path / "options.json").write_text(json.dumps({"model": "", option: value}))
    env = environment(SPECLLM_DATA_DIR=tmp_path, **supervisor.environment)
    ended = subprocess.run(ENTRY_POINT, env=env, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    assert ended.stderr.startswith(f"specllm: Setting '{option}'")


def test_without_its_token_supervisor_is_neither_called_nor_trusted(tmp_path, supervisor):
    env = supervisor.environment | {"SUPERVISOR_TOKEN": None}
    with serving(tmp_path, env=env, wait="listening", command=ENTRY_POINT) as server:
        supervisor.app_url = server.url
        assert requests.get(f"{supervisor.url}{INGRESS_PATH}/api/status").status_code == 401
        server.token = json.loads((tmp_path / "token.json").read_text())["token"]
        assert server.get("/api/status").ok
    assert supervisor.calls == []


def back_up(data, backup):
    """As Supervisor does: each pattern is matched against the end of each full path."""

    def excluded(folder, names):
        return [n for n in names if any(map(Path(folder, n).match, MANIFEST["backup_exclude"]))]

    shutil.copytree(data, backup, ignore=excluded)


def test_a_backup_has_no_weights_and_a_restore_fetches_them(tmp_path, supervisor, online):
    data, restored = tmp_path / "data", tmp_path / "restored"
    with app(data, supervisor, **online) as server:
        for model in MODELS:
            assert server.post("/api/models/load", {"model": model, "default": True}).ok
            wait_for(lambda model=model: server.status()["model"] == model, "the model")
            server.wait_ready()
        prefix = {"name": "home", "messages": [{"role": "system", "content": "A home. " * 100}]}
        assert server.post("/api/prefixes", prefix).ok
        assert server.request("PATCH", "/api/settings", {"mode": "plain"}).ok
        token, answer = server.token, server.chat()["choices"]

    (data / "heads/pairs").mkdir(parents=True)
    (data / "heads/pairs/training").write_bytes(bytes(100_000))
    back_up(data, restored)
    assert all(any((data / name).iterdir()) for name in MANIFEST["backup_exclude"])
    assert sum(path.stat().st_size for path in restored.rglob("*") if path.is_file()) < 30_000
    with app(restored, supervisor, **online) as server:
        server.wait_ready()
        assert (server.token, server.status()["model"]) == (token, model)
        assert server.get("/api/settings").json()["mode"] == "plain"
        assert server.chat()["choices"] == answer
