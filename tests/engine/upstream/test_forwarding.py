"""OpenAI routes that the engine lacks."""

import http.client

import openai
import pytest

from harness.serving import refusal, serving
from tests.engine.upstream.pretender import Whole
from tests.engine.upstream.steps import change


def test_one_is_forwarded_without_the_clients_own_secrets(bare, far):
    far.routes["/v1/embeddings"] = Whole(200, {"data": [{"index": 0, "embedding": [0.5]}]})
    options = {"api_key": "mine", "default_headers": {"Cookie": "a=b"}}
    with openai.OpenAI(base_url=f"{bare.url}/v1", **options) as client:
        assert client.embeddings.create(model="e", input="Küche").data[0].embedding == [0.5]
    (seen,) = (each for each in far.seen if each.path == "/v1/embeddings")
    assert seen.body["input"] == "Küche" and not {"Authorization", "Cookie"} & seen.headers.keys()


@pytest.mark.parametrize("settings", [{"upstream": None}, {"upstream_use": "none"}])
def test_with_nowhere_to_go_the_error_names_it(bare, far, settings):
    change(bare, **settings)
    assert "POST /v1/moderations" in refusal(bare.post("/v1/moderations", {}), 404)["message"]


@pytest.mark.parametrize("path", ["/v1/../secret", "/v1/%2e%2e/secret", "/api/secret", "/secret"])
def test_nothing_outside_v1_is_forwarded(bare, far, path):
    connection = http.client.HTTPConnection("127.0.0.1", bare.port)
    connection.request("GET", path)
    assert connection.getresponse().status == 404
    connection.close()
    assert not [each for each in far.seen if "secret" in each.path]


def test_forwarding_needs_the_engines_token(tmp_path, far):
    flags = ("--model", "none", "--upstream", far.url)
    with serving(tmp_path, *flags, token="ours", wait="listening") as server:
        refusal(server.post("/v1/embeddings", {}, headers={"Authorization": ""}), 401)
    assert not [each for each in far.seen if "embeddings" in each.path]
