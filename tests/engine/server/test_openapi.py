"""The published description is complete, and generated requests find no fault."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from harness.serving import environment, serving
from specllm.runtime.engine import Engine
from specllm.server import openapi
from specllm.server.app import create_app
from specllm.settings import Settings

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,negative_data_rejection"
)
# Its own list of refusals lacks 413, which is the answer to a body that is too large to read.
CONFIG = """[checks.negative_data_rejection]
expected-statuses = [400, 401, 403, 404, 405, 406, 409, 413, 415, 422, 428, 429, "5xx"]
"""


def test_every_route_is_described(tmp_path):
    with Engine(Settings(model="none", data_dir=tmp_path, reader=None)) as engine:
        routes = create_app(engine).router.routes()
    served = {(route.method.lower(), route.resource.canonical) for route in routes}
    served = {(m, p) for m, p in served if m != "head" and not re.match("/$|/panel/|/manual", p)}
    paths = openapi.description()["paths"]
    assert served == {(m, p) for p in paths for m in paths[p] if m != "parameters"}


@pytest.mark.parametrize(
    ("phases", "examples"),
    [("examples,fuzzing", 8), pytest.param("coverage,fuzzing", 20, marks=pytest.mark.full)],
)
@pytest.mark.full
def test_schemathesis_finds_no_fault(tmp_path, tiny_folder, phases, examples):
    flags = ("--model", tiny_folder, "--context", 256)
    with serving(tmp_path / "data", *flags, env={"HF_HUB_CACHE": tmp_path / "hub"}) as server:
        # Pinned, so that no generated request can unload it.
        assert server.post("/api/models/pin", {"model": str(tiny_folder), "pinned": True}).ok
        # A generated address would have the engine call a stranger's machine.
        described = server.get("/openapi.json").json()
        del described["paths"]["/api/upstream/test"]
        change = described["components"]["schemas"]["SettingsChange"]
        del change["properties"]["upstream"]
        assert change["additionalProperties"] is False
        (tmp_path / "api.json").write_text(json.dumps(described))
        (tmp_path / "schemathesis.toml").write_text(CONFIG)
        command = [
            *(Path(sys.executable).with_name("schemathesis"), "run", "api.json"),
            *("--url", server.url),
            *("--checks", CHECKS, "--phases", phases, "--max-examples", str(examples)),
            *("--generation-deterministic", "--suppress-health-check", "all", "--no-color"),
            *("--exclude-path", "/api/events"),  # It never ends.
        ]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment(), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert "A request failed" not in server.log
        assert server.get("/health").ok and server.status()["upstream"] is None
