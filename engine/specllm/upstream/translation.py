"""Turns a valid request of ours into one that the upstream takes."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from specllm.chat.form import Form, read_response_format
from specllm.chat.messages import past_calls, text_of
from specllm.chat.tools import Tool, read_choice, read_tools
from specllm.upstream import dialects, listed_calls
from specllm.upstream.state import Standing

Json = dict[str, Any]
Body = Mapping[str, Any]

_SCHEMA_RULE = "Answer only with JSON that fits this schema:\n{schema}"
_ROUTING = ("route", "heavy", "counted")  # These are about our hop alone.
_tools_of = lru_cache(maxsize=16)(read_tools)


@dataclass(frozen=True)
class Outgoing:
    """A request for the upstream, and what its reply must be like."""

    path: str
    data: bytes
    form: Form = field(default_factory=Form)
    lists_calls: bool = False  # The reply's text is its calls.
    needs_logprobs: bool = False
    rivals: int = 0  # How many the client wants beside each token.
    needs_rivals: bool = False  # A token with none has odds that the server made up.
    hides_thoughts: bool = False  # The client has not asked for reasoning.
    is_voice: bool = False


def translate(body: Body, standing: Standing, thinking: bool = False) -> Outgoing:
    """`body` is a chat or a text request, with each setting under its usual name."""
    server, is_chat = standing.server, "messages" in body
    tools = _tools_of(json.dumps(body.get("tools", [])))
    form = Form(
        tools=tools,
        choice=read_choice(body.get("tool_choice"), tools),
        parallel=body.get("parallel_tool_calls", True),
        json=read_response_format(body.get("response_format")),
    )
    rated = bool(body.get("logprobs"))
    lists_calls = form.choice.must_call and server != "specllm"
    lists_calls &= rated or server in ("llama.cpp", "ollama")
    if server == "specllm":
        # Traced tokens show that it is at work while it writes a call, which comes only whole.
        sent = for_specllm(body, standing, trace=True)
    else:
        sent = dialects.sampling(body, standing) | {"model": standing.model}
        if is_chat:
            sent |= _chat(body, form, lists_calls) | dialects.reasoning(body, standing, thinking)
            sent |= _schema_in_words(sent) if dialects.ignores_schemas(standing) else {}
        else:
            sent["prompt"] = body["prompt"]
    if not is_chat:  # With no limit given, this route stops after 16 tokens.
        sent.setdefault("max_tokens", -1 if server == "specllm" else None)
    sent |= {"stream": True, "stream_options": {"include_usage": True}}
    path = "chat/completions" if is_chat else "completions"
    return Outgoing(
        path,
        json.dumps(sent).encode(),
        form,
        lists_calls,
        needs_logprobs=rated,
        rivals=body.get("top_logprobs", 0),
        needs_rivals=server == "llama.cpp",
        hides_thoughts=is_chat and not thinking,
        is_voice=body.get("specllm", {}).get("priority") == "voice",
    )


def for_specllm(body: Body, standing: Standing, **extras: object) -> Json:
    """Another engine takes all that we do."""
    kept = {key: value for key, value in body.get("specllm", {}).items() if key not in _ROUTING}
    return {**body, "model": standing.endpoint.model or "default", "specllm": kept | extras}


def _schema_in_words(sent: Json) -> Json:
    """For a server that can be held only to JSON in general. The reply is checked as ever."""
    if not (wanted := sent.get("response_format", {}).get("json_schema")):
        return {}
    rule = _SCHEMA_RULE.format(schema=json.dumps(wanted["schema"], ensure_ascii=False))
    messages = _merged([{"role": "system", "content": rule}, *sent["messages"]])
    return {"messages": messages, "response_format": {"type": "json_object"}}


def _chat(body: Body, form: Form, lists_calls: bool) -> Json:
    messages, choice = body["messages"], form.choice
    if lists_calls:
        rule = {"role": "system", "content": listed_calls.instructions(form.tools)}
        turns = [rule, *(_as_text(message) for message in messages)]
        return {"messages": _merged(turns), "response_format": listed_calls.response_format(form)}
    sent: Json = {"messages": _merged(_answered(messages))}
    if form.json:
        sent["response_format"] = wanted = dict(body["response_format"])
        if wanted["type"] == "json_schema":
            schema = listed_calls.portable(json.loads(form.json.schema))
            wanted["json_schema"] = {"name": "answer", **wanted["json_schema"], "schema": schema}
    if choice.tools:  # Leaving a tool out says what `allowed_tools` does, to any server.
        sent["tools"] = [_definition(tool) for tool in choice.tools]
        sent["tool_choice"] = "required" if choice.must_call else "auto"
        if "parallel_tool_calls" in body:
            sent["parallel_tool_calls"] = form.parallel
    return sent


def _definition(tool: Tool) -> Json:
    parameters = listed_calls.portable(tool.schema)
    function: Json = {"name": tool.name, "description": tool.description, "parameters": parameters}
    return {"type": "function", "function": function | ({"strict": True} if tool.strict else {})}


def _plain(message: Body) -> Json:
    """A message's role and content. Parts stay apart only where one is an image."""
    role, content = message["role"], message.get("content") or message.get("refusal")
    has_image = isinstance(content, list) and any(part["type"] == "image_url" for part in content)
    return {
        "role": "system" if role == "developer" else role,
        "content": content if has_image else text_of(content),
    }


def _as_text(message: Body) -> Json:
    if calls := past_calls(message):
        return {"role": "assistant", "content": listed_calls.write(calls)}
    if message["role"] == "tool":
        return {"role": "user", "content": _joined("Result:", _plain(message)["content"])}
    return _plain(message)


def _answered(messages: Sequence[Body]) -> list[Json]:
    """Other servers insist that every call has an ID and a result, which an example lacks."""
    turns: list[Json] = []
    unanswered: list[str] = []
    for at, (message, following) in enumerate(zip_longest(messages, messages[1:])):
        turns.append(turn := _plain(message))
        if message["role"] == "tool":
            turn["tool_call_id"] = message.get("tool_call_id") or next(iter(unanswered), "")
            unanswered = [each for each in unanswered if each != turn["tool_call_id"]]
        for place, call in enumerate(past_calls(message)):
            unanswered.append(message["tool_calls"][place].get("id") or f"call_{at}_{place}")
            function = {"name": call.name, "arguments": json.dumps(call.arguments)}
            written = {"id": unanswered[-1], "type": "function", "function": function}
            turn.setdefault("tool_calls", []).append(written)
        if following is None or following["role"] != "tool":
            turns += [{"role": "tool", "tool_call_id": i, "content": "OK"} for i in unanswered]
            unanswered = []
    return turns


def _merged(turns: Sequence[Json]) -> list[Json]:
    """Many templates refuse a system message that is not the first, or two turns of one role."""
    merged: list[Json] = []
    for turn in turns:
        if turn["role"] == "system" and merged and merged[-1]["role"] != "system":
            turn = turn | {"role": "user"}
        if merged and merged[-1]["role"] == turn["role"] and turn["role"] in ("system", "user"):
            merged[-1]["content"] = _joined(merged[-1]["content"], turn["content"])
        else:
            merged.append(turn)
    return merged


def _joined(*contents: str | list[Json]) -> str | list[Json]:
    if all(isinstance(content, str) for content in contents):
        return "\n\n".join(str(content) for content in contents if content)
    lists = ([{"type": "text", "text": c}] if isinstance(c, str) else c for c in contents)
    return [part for parts in lists for part in parts]
