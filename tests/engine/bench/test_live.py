"""Runs in a real server, and from the command line."""

import json
import subprocess

import pytest

from harness.serving import SPECLLM, environment, serving, wait_for

pytestmark = pytest.mark.full  # Each test starts real processes.

QUICK = {"prompts": ["A private question"], "max_tokens": 8, "repeats": 1}


def finished(server, run_id):
    wait_for(lambda: server.get(f"/api/bench/{run_id}").json()["state"] != "running", "the run")
    return server.get(f"/api/bench/{run_id}").json()


def test_a_run_is_kept_and_leaves_the_household_alone(tmp_path, tiny_folder):
    with serving(tmp_path, "--model", tiny_folder) as server:
        server.chat("The household's own question")
        before = server.status()["totals"], server.get("/api/requests").json()
        started = server.post("/api/bench", QUICK | {"max_tokens": 40})
        assert started.status_code == 202
        run = finished(server, started.json()["id"])
        assert run["state"] == "done", run["error"]
        assert (server.status()["totals"], server.get("/api/requests").json()) == before
        # Had the engine's own cache or lookup seen the run, this reply would show it.
        asked = {"max_tokens": 40, "specllm": {"mode": "speculative"}}
        figures = server.chat(*QUICK["prompts"], **asked)["specllm"]
        assert figures["cached_tokens"] < 10
        assert figures["accepted"] < figures["output_tokens"] / 2

    assert "private" not in (tmp_path / "bench" / f"{run['id']}.json").read_text()
    with serving(tmp_path, "--model", "none", wait="listening") as server:
        (listed,) = server.get("/api/bench").json()["runs"]
        assert listed.items() <= run.items()
        page = server.get(f"/api/bench/{run['id']}/report").text
        assert "<svg" in page
        assert not any(mark in page for mark in ("<script", "src=", "href=", "url("))
        assert server.get("/api/bench/123").status_code == 404


def test_requests_go_first_and_one_run_goes_at_a_time(tmp_path, tiny_folder):
    with serving(tmp_path, "--model", tiny_folder) as server:
        assert server.post("/api/bench", {"repeats": 0}).json()["error"]["param"] == "repeats"
        path = f"/api/bench/{server.post('/api/bench', {'repeats': 100}).json()['id']}"
        assert server.post("/api/bench", QUICK).status_code == 409
        assert server.get(f"{path}/report").status_code == 409
        server.chat(specllm={"priority": "voice"})
        assert server.get(path).json()["state"] == "running"
        cancelled = server.post(f"{path}/cancel").json()
        assert cancelled["state"] == "cancelled" and "cancelled" in cancelled["error"]
        assert finished(server, server.post("/api/bench", QUICK).json()["id"])["state"] == "done"


@pytest.fixture
def command(tmp_path, tiny_folder):
    """The model's folder has markup in its name, which every output must show as text."""
    model = tmp_path / "<i>[bold]"
    model.mkdir()
    for file in tiny_folder.iterdir():
        (model / file.name).write_bytes(file.read_bytes())
    (tmp_path / "prompts.txt").write_text("One\r\nTwo\r\n")
    flags = ["--model", model, "--data-dir", tmp_path, "--threads", "1", "--memory-reserve", "0"]
    flags += ["--prompts", tmp_path / "prompts.txt", "--max-tokens", "6", "--repeats", "1"]
    env = environment(COLUMNS=200)
    return lambda *more: subprocess.run(
        [*SPECLLM, "bench", *flags, *more], env=env, capture_output=True, text=True, check=True
    )


def test_the_command_prints_a_table_and_writes_a_report(command, tmp_path):
    output = command("--html", tmp_path / "report.html").stdout
    for expected in ("plain", "lookup", "auto", "Peak memory", "Cold start", "<i>[bold]"):
        assert expected in output
    assert "&lt;i&gt;[bold]" in (tmp_path / "report.html").read_text()


def test_the_command_prints_json(command, tmp_path):
    record = json.loads(command("--json", "--drafters", "lookup").stdout)
    assert [side["name"] for side in record["results"]["sides"]] == ["plain", "lookup", "auto"]
    assert record["results"]["setup"]["rounds"] == 2
    assert (tmp_path / "bench" / f"{record['id']}.json").exists()
