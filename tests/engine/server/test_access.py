import http.client
import json
import re
import shutil
import socket
import sys

import pytest

from harness.serving import question, refusal, serving
from specllm.errors import NewerFormatError
from specllm.server import openapi
from specllm.server.http import access

OPERATIONS = [
    (method.upper(), re.sub(r"{\w+}", "x", path))
    for path, item in openapi.description()["paths"].items()
    for method in item
    if method != "parameters" and path != "/health"
]
INGRESS = "127.0.0.2"
AS_THE_APP = f"""
import functools, sys
from specllm.__main__ import main
from specllm.server import run
run.serve = functools.partial(run.serve, ingress_peer="{INGRESS}")
sys.exit(main())
"""


def status_from(address, server, path, headers=()):
    """The status of a GET from one of this machine's loopback addresses, with the path as typed."""
    link = http.client.HTTPConnection("127.0.0.1", server.port, source_address=(address, 0))
    try:
        link.request("GET", path, headers=dict(headers))
        return link.getresponse().status
    finally:
        link.close()


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_every_route_needs_the_token(guarded, method, path):
    response = guarded.request(method, path, {}, headers={"Authorization": None})
    assert refusal(response, 401)["code"] == "invalid_api_key"


def test_only_the_whole_token_will_do(guarded):
    token = guarded.token
    for given in (
        "Bearer",
        f"Bearer {token[:-1]}",
        f"Bearer {token}x",
        f"Basic {token}",
        "Bearer é",
    ):
        refusal(guarded.get("/api/status", headers={"Authorization": given}), 401)
    assert guarded.get("/api/status", headers={"Authorization": f"bearer {token}"}).ok
    assert guarded.get("/api/status", headers={"Host": "nas.example"}).ok


def test_health_and_the_panel_need_no_token(guarded):
    for path in ("/health", "/", "/panel/main.js"):
        assert guarded.get(path, headers={"Authorization": None}).ok
    policy = guarded.get("/").headers["Content-Security-Policy"]
    assert "frame-ancestors 'self'" in policy and "unsafe" not in policy


@pytest.mark.parametrize(
    "path", ["/panel/../api/status", "/panel/..%2faccess.py", "/panel/../schemas.yaml", "//metrics"]
)
def test_an_open_path_leads_nowhere_else(guarded, path):
    assert status_from("127.0.0.1", guarded, path) in (401, 404)


def test_ingress_is_trusted_by_address_and_only_as_the_app(guarded, tmp_path):
    claims = {"X-Forwarded-For": INGRESS, "Forwarded": f"for={INGRESS}", "X-Ingress-Path": "/x"}
    assert status_from(INGRESS, guarded, "/api/status") == 401
    command = (sys.executable, "-c", AS_THE_APP)
    with serving(tmp_path, "--model", "none", token="t", wait="listening", command=command) as app:
        assert status_from(INGRESS, app, "/api/status") == 200
        assert status_from("127.0.0.1", app, "/api/status", claims) == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example:8765"},
        {"Host": "localhost.example"},
        {"Host": "127.0.0.1.example"},
        {"Host": "[oops"},
        {"Origin": "https://page.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_with_no_token_a_web_page_is_refused(server, headers):
    response = server.post("/v1/chat/completions", question(), headers=headers)
    assert refusal(response, 403) and "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1:8765", "[::1]:8765"])
def test_with_no_token_the_panel_itself_is_answered(server, host):
    assert server.get("/api/status", headers={"Host": host, "Origin": f"http://{host}"}).ok


@pytest.mark.parametrize("action", ["load", "download", "delete", "unload", "cancel"])
def test_a_model_name_is_never_a_path(guarded, tiny_draft_folder, action):
    bystander = guarded.data_dir.parent / "bystander"
    shutil.copytree(tiny_draft_folder, bystander, dirs_exist_ok=True)
    before = sorted(bystander.iterdir())
    for name in (str(bystander), "../bystander", "../../bystander", "a/../../../bystander", ".."):
        response = guarded.post(f"/api/models/{action}", {"model": name})
        assert 400 <= response.status_code < 500, response.text
        refusal(guarded.post("/v1/chat/completions", question(model=name)), 404)
    assert sorted(bystander.iterdir()) == before


def test_tokens_and_words_stay_out_of_logs_and_reports(guarded):
    words = "the-spare-key-is-under-the-pot"
    guarded.chat(words, user=words, stop=words)
    guarded.post("/v1/chat/completions", question(words, temperature=words))
    guarded.post("/v1/chat/completions", question(words, model=words))
    guarded.get(f"/{words}?token={guarded.token}")
    with socket.create_connection(("127.0.0.1", guarded.port)) as link:
        link.sendall(f"GET / HTTP/1.1\r\nAuthorization : Bearer {guarded.token}\r\n\r\n".encode())
        assert b" 400 " in link.recv(100)
    reports = [guarded.get(path).text for path in ("/metrics", "/api/status", "/api/requests")]
    for report in (*reports, guarded.log):
        assert words not in report and guarded.token not in report


def test_stored_files_are_private(guarded):
    assert guarded.post("/api/prefixes", question(name="home")).ok
    assert guarded.request("PATCH", "/api/settings", {"lookup_learning": True}).ok
    stored = [guarded.data_dir, *guarded.data_dir.rglob("*")]
    assert len(stored) > 3
    assert [path for path in stored if path.stat().st_mode & 0o077] == []


def test_a_generated_token_is_kept_and_a_newer_file_is_left_alone(tmp_path):
    path = tmp_path / "token.json"
    token = access.stored_token(path)
    assert len(token) > 40 and access.stored_token(path) == token
    path.write_text("{")
    assert access.stored_token(path) != token
    newer = json.dumps({"format_version": 99})
    path.write_text(newer)
    with pytest.raises(NewerFormatError):
        access.stored_token(path)
    assert path.read_text() == newer
