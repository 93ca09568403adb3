"""What each kind of server is sent, and what is done with its reply."""

import json

import pytest

from harness.serving import CHAT, content, question, refusal, wait_for
from specllm.upstream.policy.sides import LONG_CHARACTERS
from tests.engine.upstream.pretender import Whole, calls, delta, says
from tests.engine.upstream.steps import DOOR, LAMP, change, side, stream

ONLY_LAMP = {
    "type": "allowed_tools",
    "allowed_tools": {"mode": "required", "tools": [{"function": {"name": "turn_on"}}]},
}
EXAMPLE = [
    {"role": "developer", "content": "Be brief."},
    {"role": "user", "content": "Kitchen on", "x-example": True},
    {
        "role": "assistant",
        "tool_calls": [{"function": {"name": "turn_on", "arguments": {"name": "Küche"}}}],
        "x-example": True,
    },
]
ORDER = {"messages": [*EXAMPLE, {"role": "user", "content": "Lamp on"}], "tools": [LAMP, DOOR]}
NO_PENALTIES = {"presence_penalty": 0, "frequency_penalty": 0}
NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}}
LISTED = '{"calls": [{"turn_on": {"name": "Desk Lamp"}}]}'


def made(reply):
    (call,) = reply["choices"][0]["message"]["tool_calls"]
    return call["function"]["name"], json.loads(call["function"]["arguments"])


@pytest.mark.parametrize("far", ["vllm", "someone"], indirect=True)
def test_nothing_that_is_ours_alone_is_sent(bare, far):
    far.reply = calls("turn_on", {"name": "Desk Lamp"})
    reply = bare.chat(**ORDER, tool_choice=ONLY_LAMP, specllm={"tool_format": "compact"})
    assert made(reply) == ("turn_on", {"name": "Desk Lamp"})
    sent = far.asked[0].body
    assert b'"x-' not in far.asked[0].data and "specllm" not in sent
    assert [tool["function"]["name"] for tool in sent["tools"]] == ["turn_on"]
    assert sent["tool_choice"] == "required"
    _, _, example, result, _ = sent["messages"]
    assert result["tool_call_id"] == example["tool_calls"][0]["id"]


@pytest.mark.parametrize("far", ["library", "llamacpp"], indirect=True)
def test_a_required_call_is_asked_for_as_json_where_tool_choice_would_not_hold(bare, far):
    far.reply = says(LISTED[:9], LISTED[9:])
    reply = bare.chat(**ORDER, tool_choice=ONLY_LAMP)
    assert made(reply) == ("turn_on", {"name": "Desk Lamp"}) and not content(reply)
    sent = far.asked[0].body
    assert "tools" not in sent and "unlock" not in json.dumps(sent["response_format"])


@pytest.mark.parametrize(
    ("far", "expected"),
    [
        ("vllm", {"repetition_penalty": 1.1, **NO_PENALTIES, **NO_THINKING}),
        (
            "llamacpp",
            {"repeat_penalty": 1.1, "thinking_budget_tokens": 0, **NO_PENALTIES, **NO_THINKING},
        ),
        ("library", {"reasoning_effort": "none", **NO_PENALTIES}),
        ("someone", {"reasoning_effort": "none"}),
    ],
    indirect=["far"],
)
def test_each_server_gets_settings_under_its_own_names(bare, far, expected):
    bare.chat(repeat_penalty=1.1, max_tokens=-1, num_ctx=4096)
    usual = ("messages", "model", "temperature", "stream", "stream_options")
    assert {k: v for k, v in far.asked[0].body.items() if k not in usual} == expected


@pytest.mark.parametrize(
    "reply",
    [
        calls("unlock", {}),
        calls("invented", {}),
        calls("turn_on", {"name": "Oven"}),
        calls("turn_on", {}),
        calls("turn_on", {"name": "Küche", "also": "Oven"}),
        says("I turned it on."),
    ],
)
def test_a_reply_that_breaks_the_request_never_reaches_the_client(home, bare, far, reply):
    far.reply = reply
    fields = {"tools": [LAMP, DOOR], "tool_choice": ONLY_LAMP, "max_tokens": 60}
    assert refusal(bare.post(CHAT, question(**fields)), 422)["code"] == "invalid_reply"
    pieces = list(stream(home, **fields))
    assert side(pieces[-1]) == "local" and "call_from_afar" not in json.dumps(pieces)


def test_json_is_checked_against_its_schema(bare, far):
    schema = {"type": "object", "properties": {"age": {"type": "integer"}}, "required": ["age"]}
    asked = question(response_format={"type": "json_schema", "json_schema": {"schema": schema}})
    far.reply = says('{"age":', " 7}")
    assert content(bare.post(CHAT, asked).json()) == '{"age": 7}'
    far.reply = says('{"age": "seven"}')
    assert "age" in refusal(bare.post(CHAT, asked), 422)["message"]


def test_a_call_that_is_cut_off_is_dropped(bare, far):
    far.reply = [calls("turn_on", {"name": "Küche"})[0], delta("length")]
    (choice,) = bare.chat(tools=[LAMP])["choices"]
    assert choice["finish_reason"] == "length" and not choice["message"].get("tool_calls")


def test_odds_are_passed_on_and_a_reply_without_them_is_refused(bare, far):
    fields = {"tools": [LAMP], "tool_choice": "required", "logprobs": True, "top_logprobs": 1}
    far.reply = says(LISTED)
    assert "log probabilities" in refusal(bare.post(CHAT, question(**fields)), 502)["message"]
    token = {"token": LISTED, "logprob": -0.5, "top_logprobs": [{"token": "x", "logprob": None}]}
    far.reply[0]["choices"][0]["logprobs"] = {"content": [token]}
    (rated,) = bare.chat(**fields)["choices"][0]["logprobs"]["content"]
    assert (bytes(rated["bytes"]).decode(), rated["logprob"]) == (LISTED, -0.5)
    token["token"] = LISTED[:-1]
    assert "log probabilities" in refusal(bare.post(CHAT, question(**fields)), 502)["message"]


@pytest.mark.parametrize(
    ("text", "tokens", "status"),
    [
        ("\nYes", ["Yes"], 200),
        ("to 45", ["to", "45"], 200),
        ('"yes"', ["```", '"', "yes", '"\n'], 200),
        ('"yes"', ["```", '"', '"\n'], 502),
        ("\nYes", ["\n"], 502),
    ],
)
def test_every_word_needs_odds_whatever_the_server_adds_or_trims(bare, far, text, tokens, status):
    far.reply = says(text)
    rated = [{"token": token, "logprob": -1} for token in tokens]
    far.reply[0]["choices"][0]["logprobs"] = {"content": rated}
    assert bare.post(CHAT, question(logprobs=True)).status_code == status


def test_tokens_that_have_lost_their_bytes_are_joined_into_their_character(bare, far):
    far.reply = says("灯")
    far.reply[0]["choices"][0]["logprobs"] = {"content": [{"token": "\ufffd", "logprob": -1}] * 3}
    (rated,) = bare.chat(logprobs=True)["choices"][0]["logprobs"]["content"]
    assert (rated["token"], rated["logprob"]) == ("灯", -3)


def test_a_server_that_does_not_stream_is_read_too(bare, far):
    far.reply = Whole(200, {"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}]})
    assert content(bare.chat()) == "Hi"


def test_a_pin_warms_the_upstream_with_the_start_of_a_real_request(home, far):
    fields = {"tools": ORDER["tools"], "tool_choice": "required", "logprobs": True}
    pinned = home.post("/api/prefixes", {"name": "voice", "messages": EXAMPLE, **fields})
    assert pinned.json()["tokens"] > 0
    wait_for(lambda: far.asked, "the warming request")
    home.chat(**ORDER | fields)
    warm, real = (each.body for each in far.asked)
    assert warm["max_tokens"] == 1 and warm["messages"][:-1] == real["messages"][:-1]
    assert home.request("DELETE", "/api/prefixes", {"name": "voice"}).json()["was_pinned"]


@pytest.mark.parametrize(("use", "route"), [("all", "local"), ("heavy", "auto")])
def test_a_pin_for_requests_that_stay_local_is_not_sent(home, far, use, route):
    change(home, upstream_use=use)
    long = [{"role": "system", "content": "x" * (LONG_CHARACTERS + 1)}]
    home.post("/api/prefixes", {"name": "voice", "messages": long, "specllm": {"route": route}})
    home.chat(specllm={"route": "upstream"})
    assert len(far.asked) == 1
