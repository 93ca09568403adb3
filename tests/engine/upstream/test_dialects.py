"""Each server is recognised, and its own ways do not change what was asked for."""

import pytest

from harness.serving import CHAT, content, question, refusal, wait_for
from specllm.upstream.first_model import FirstModel
from tests.engine.upstream.pretender import Whole, says
from tests.engine.upstream.steps import change, connect, side, wait_until

AGE = {"type": "object", "properties": {"age": {"type": "integer"}}, "required": ["age"]}
GRANITE = "hf.co/ibm/granite:Q4_K_M"


def play_ollama(server, far, *names, version="0.24.0", **settings):
    """The engine has seen the new list by the time that this returns."""
    far.routes["/api/version"] = Whole(200, {"version": version})
    cards = [{"id": name, "owned_by": "someone"} for name in names]
    far.routes["/v1/models"] = Whole(200, {"data": cards})
    change(server, **settings)
    return server.post("/api/upstream/test", {"upstream": far.url, **settings}).json()


def test_ollama_is_known_by_any_models_and_keeps_the_first_choice(bare, far):
    assert play_ollama(bare, far, "nomic-embed-text:latest", GRANITE)["server"] == "ollama"
    assert play_ollama(bare, far, "me/new:1b", GRANITE)["model"] == GRANITE
    bare.chat()
    assert far.asked[0].body["model"] == GRANITE
    restarted = FirstModel(bare.data_dir / "upstream_model.json")
    assert restarted.among(far.url, ["me/new:1b", GRANITE]) == GRANITE
    assert restarted.among("http://127.0.0.1:1/v1", ["me/new:1b", GRANITE]) == "me/new:1b"
    assert play_ollama(bare, far, "me/new:1b")["model"] == "me/new:1b"


@pytest.mark.parametrize(
    ("version", "kind"),
    [("0.4.7", "json_object"), ("0.5.0", "json_schema"), ("0.0.0", "json_schema")],
)
def test_an_old_ollama_is_told_the_schema_in_words(bare, far, version, kind):
    play_ollama(bare, far, GRANITE, version=version)
    far.reply = says('{"age": 7}')
    bare.chat(response_format={"type": "json_schema", "json_schema": {"schema": AGE}})
    sent = far.asked[0].body
    assert sent["response_format"]["type"] == kind
    assert ('"age"' in sent["messages"][0]["content"]) == (kind == "json_object")


def test_a_model_that_must_reason_is_asked_to_be_brief(bare, far):
    play_ollama(bare, far, "gpt-oss:20b")
    bare.chat()
    assert far.asked[0].body["reasoning_effort"] == "low"


@pytest.mark.parametrize(
    ("far", "setting", "refused"),
    [
        ("vllm", "min_p", Whole(400, {"error": {"message": "min_p is not yet supported"}})),
        ("vllm", "min_p", [{"error": {"message": "min_p is not yet supported"}}]),
        ("library", "reasoning_effort", Whole(400, {"error": "invalid think value"})),
        ("someone", "reasoning_effort", Whole(422)),
    ],
    indirect=["far"],
)
def test_a_setting_that_the_server_refuses_is_left_out(bare, far, setting, refused):
    far.reply = lambda body: refused if setting in body else says("Fine.")
    assert content(bare.chat(min_p=0.05)) == "Fine."
    first, second = (each.body for each in far.asked)
    assert first.keys() - second.keys() == {setting}


def test_a_missing_model_is_a_named_fault(home, far):
    assert "error" not in play_ollama(home, far, "Big:latest", upstream_model="big")
    found = play_ollama(home, far, GRANITE, upstream_model="big")
    assert found["models"] == [GRANITE] and "no model named 'big'" in found["error"]
    wait_until(home, "down")
    assert home.status()["upstream"]["error"] == found["error"]
    assert side(home.chat()) == "local" and not far.asked


@pytest.mark.parametrize("far", ["llamacpp"], indirect=True)
def test_a_server_may_prove_that_it_answers_to_a_name_that_it_does_not_list(bare, far):
    connect(bare, far.url, upstream_model="alias")
    assert "no model named 'alias'" in bare.status()["upstream"]["error"]
    bare.chat()
    assert bare.status()["upstream"]["error"] is None


def test_an_error_clears_with_a_success_or_when_the_server_returns(bare, far):
    def fail():
        far.reply = Whole(500)
        refusal(bare.post(CHAT, question()), 502)
        assert bare.status()["upstream"]["error"]

    fail()
    far.reply = says("Fine.")
    bare.chat()
    assert bare.status()["upstream"]["error"] is None
    fail()
    listed, far.routes["/v1/models"] = far.routes["/v1/models"], Whole(503)
    change(bare, upstream_use="all")
    wait_until(bare, "down")
    far.routes["/v1/models"] = listed
    change(bare, upstream_use="all")
    wait_for(lambda: bare.status()["upstream"]["error"] is None, "the error to clear")
