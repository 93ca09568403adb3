"""Has a release write a data folder and config entries, for later commits' tests to open.

Run `python -m tests.engine.compatibility.record COMMIT` once for each release.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from harness import release
from harness.instance import COMPONENTS, HomeAssistant
from harness.process import ROOT
from harness.serving import question, serving, specllm, wait_for
from tests.engine.compatibility.checkpoint import HOME, MODEL, QUESTION, SETTINGS, write_checkpoint
from tests.engine.hub import Hub


def use_home_assistant(server, commit, scratch, out):
    components = (release.checkout(commit) / "custom_components/specllm", *COMPONENTS[1:])
    with HomeAssistant(scratch / "ha", components=components) as ha:
        agent = ha.add_engine(server)
        ha.configure_agent(agent, prompt="Sei höflich.", quick_confirmations=False, max_tokens=77)
    stored = {}
    for name, key, owner in (
        ("config_entries", "entries", "domain"),
        ("entity_registry", "entities", "platform"),
    ):
        content = json.loads((scratch / f"ha/.storage/core.{name}").read_text())["data"]
        stored[key] = [each for each in content[key] if each[owner] == "specllm"]
    keys = ("entity_id", "unique_id")
    stored["entities"] = [{key: each[key] for key in keys} for each in stored["entities"]]
    (out / "home_assistant.json").write_text(json.dumps(stored, indent=1) + "\n")


def record(commit, scratch, out):
    data = scratch / "data"
    with Hub() as hub:
        hub.add(MODEL, write_checkpoint(scratch / "model"))
        env = release.variables(commit) | {"SPECLLM_WEIGHTS_DIR": None, "HF_HUB_OFFLINE": None}
        env |= {"HF_ENDPOINT": hub.url, "HF_HUB_CACHE": scratch / "hub", "HF_TOKEN": None}
        with serving(
            data, "--model", "none", env=env, wait="listening", token="t", reader=None
        ) as server:
            server.post("/api/models/load", {"model": MODEL}).raise_for_status()
            server.wait_ready()
            use_home_assistant(server, commit, scratch, out)
            shutil.rmtree(data / "prefixes", ignore_errors=True)  # The agent's are large.
            server.post("/api/models/pin", {"model": MODEL, "pinned": True}).raise_for_status()
            server.request("PATCH", "/api/settings", SETTINGS).raise_for_status()
            server.post("/api/prefixes", {"name": "home", "messages": [HOME]}).raise_for_status()
            server.chat(**question(**QUESTION))
            run = server.post("/api/bench", {"prompts": ["Hi"], "max_tokens": 8, "repeats": 1})
            wait_for(lambda: server.get(f"/api/bench/{run.json()['id']}").json()["results"])
        trained = specllm("train-head", "--data-dir", data, "--minutes", 0.1, env=env)
        assert trained.returncode == 0, trained.stderr
        hub.shutdown()
    for folder in filter(Path.is_dir, (data / "heads").iterdir()):
        shutil.rmtree(folder)  # Training pairs are a large cache.
    shutil.copytree(data, out / "data", ignore=shutil.ignore_patterns("*.lock"))


if __name__ == "__main__":
    target = ROOT / "tests/releases" / sys.argv[1]
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as name:
        record(sys.argv[1], Path(name), target)
