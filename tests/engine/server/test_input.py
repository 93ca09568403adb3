"""Bad input gets a refusal that names the cause, and never a 500."""

import gzip
import json

import pytest

from harness.serving import CHAT, question, refusal

HELLO = '"messages": [{"role": "user", "content": "Hello"}]'


def tool(parameters, name="act"):
    return {"type": "function", "function": {"name": name, "parameters": parameters}}


def shaped(schema):
    return {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "'messages' is required"),
        (b"[]", "must be an object"),
        (b'{"messages": [', "line 1, column 15"),
        (b'{"user": "\xff"}', "not UTF-8"),
        (f'{{{HELLO}, "temperature": NaN}}', "NaN"),
        (f'{{{HELLO}, "temperature": 1e999}}', "infinity"),
        (f'{{{HELLO}, "seed": {"9" * 5000}}}', "too many digits"),
        (f'{{{HELLO}, "stop": "\\ud83d"}}', "surrogate"),
        (f'{{{HELLO}, "metadata": {{"\\udc00": 1}}}}', "surrogate"),
        ("[" * 100 + "]" * 100, "limit of 64 levels"),
        ("[" * 100_000, "limit of 64 levels"),
        ("[" + "0," * 300_000 + "0]", "limit of 200,000"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_malformed_json(server, raw, cause):
    assert cause in refusal(server.post(CHAT, data=raw), 400)["message"]


@pytest.mark.parametrize(
    ("fields", "param", "cause"),
    [
        ({"messages": []}, "messages", "must not be empty"),
        ({"messages": "Hi"}, "messages", "a list"),
        ({"messages": [{"role": "user"}]}, "messages[0].content", "required"),
        ({"messages": [{"role": "robot", "content": ""}]}, "messages[0].role", "assistant"),
        (question([{"type": "image_url"}]), "messages[0].content[0].type", "text only"),
        (question([{"type": "text"}]), "messages[0].content[0].text", "required"),
        ({"max_tokens": 0}, "max_tokens", "at least 1"),
        ({"max_tokens": True}, "max_tokens", "whole number"),
        ({"temperature": "hot"}, "temperature", "a number"),
        ({"logit_bias": {"the": 1}}, "logit_bias", "token IDs"),
        ({"logit_bias": {"999999": 1}}, "logit_bias", ""),
        ({"specllm": {"mode": "fast"}}, "specllm.mode", "speculative"),
        ({"tool_choice": "any"}, "tool_choice", "required"),
        ({"response_format": {"type": "json_schema"}}, "response_format.json_schema", "required"),
        ({"messages": question()["messages"] * 4097}, "messages", "limit of 4,096"),
        ({"tools": [tool({}, f"t{n}") for n in range(257)]}, "tools", "limit of 256"),
        ({"tools": [tool({"title": "x" * 300_000})]}, "tools[0]", "limit of 256 KiB"),
        ({"response_format": shaped({"title": "x" * 300_000})}, "response_format", "256 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_field_is_named(server, fields, param, cause):
    error = refusal(server.post(CHAT, question() | fields), 400)
    assert error["param"] == param and cause in error["message"]


def test_a_prompt_past_the_context_is_refused_and_not_cut(server):
    context = server.status()["context"]
    error = refusal(server.post(CHAT, question("x" * context)), 400)
    assert error["code"] == "context_length_exceeded"
    assert str(context) in error["message"].replace(",", "")


def test_the_body_limit_holds_however_the_body_is_sent(server):
    raw = json.dumps(question("x" * 5 * 2**20)).encode()
    for options in (
        {"data": raw},
        {"data": iter([raw])},
        {"data": gzip.compress(raw), "headers": {"Content-Encoding": "gzip"}},
    ):
        assert "limit of 4 MiB" in refusal(server.post(CHAT, **options), 413)["message"]
    damaged = server.post(CHAT, data=b"not gzip at all", headers={"Content-Encoding": "gzip"})
    assert damaged.status_code == 400


@pytest.mark.parametrize(
    "schema",
    [
        {"$ref": "#"},
        {"$defs": {"a": {"$ref": "#/$defs/b"}, "b": {"$ref": "#/$defs/a"}}, "$ref": "#/$defs/a"},
        {"type": "object", "properties": {"next": {"$ref": "#"}}, "required": ["next"]},
        {"allOf": [{"$ref": "#"}, {"anyOf": [{"$ref": "#"}]}]},
        {"$ref": "#/nowhere"},
        {"type": 7, "properties": [], "required": "all", "enum": {}},
        {"type": "object", "properties": {"a": None, "": [], "b": {"type": [], "items": 3}}},
        {"enum": []},
        {"type": "string", "pattern": "(a"},
        {"type": "string", "pattern": "(a{1000}){1000}", "minLength": 10**30},
        {"type": "array", "minItems": 10**9, "items": {"type": "integer", "maximum": 10**400}},
    ],
)
@pytest.mark.parametrize("where", ["tool", "parameter", "response_format"])
def test_a_strange_schema_is_answered_or_refused(server, schema, where):
    wrapped = {"type": "object", "properties": {"value": schema}, "required": ["value"]}
    fields = {
        "tool": {"tools": [tool(schema)], "tool_choice": "required"},
        "parameter": {"tools": [tool(wrapped)], "tool_choice": "required"},
        "response_format": {"response_format": shaped(schema)},
    }[where]
    response = server.post(CHAT, question(max_tokens=30, **fields))
    assert response.status_code in (200, 400), response.text


def test_harmless_spellings_are_accepted(server):
    raw = "\ufeff" + json.dumps(question(max_tokens=2.0, seed=1.0, top_k=-1, stop=[""]))
    assert server.post(CHAT, data=raw.encode()).json()["usage"]["completion_tokens"] <= 2
    assert server.chat("")["usage"]["prompt_tokens"]


def test_unknown_routes_and_methods_have_the_error_shape(server):
    assert refusal(server.get("/v1/moderations"), 404)["code"] == "not_found"
    response = server.get(CHAT)
    assert refusal(response, 405) and response.headers["Allow"] == "POST"
