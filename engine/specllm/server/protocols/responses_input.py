"""Rewrites a request of OpenAI's /v1/responses as the chat request that means the same."""

import re
from typing import Any

from specllm.server.protocols.openai import Body, Json
from specllm.validation import validate

_SAME = ("model", "temperature", "top_p", "parallel_tool_calls", "stream", "specllm")
# From the paths of a chat request to those that the client sent, applied in order.
_PATHS = {
    r"^(tools\[\d+\])\.function": r"\1",
    r"^tool_choice(?:\.allowed_tools)?(\.tools\[\d+\])?(?:\.function)?": r"tool_choice\1",
    r"^response_format(?:\.json_schema)?": "text.format",
    r"^max_tokens": "max_output_tokens",
    r"^reasoning_effort": "reasoning.effort",
    r"^messages": "input",
    r"\.image_url\.url$": ".image_url",
    r"\.image_url\.detail$": ".detail",
}
# Names that are no everyday words, so they can be replaced anywhere, as in an upstream's refusal.
_WORDS = {
    r"\bmax_(?:completion_)?tokens\b": "max_output_tokens",
    r"\bresponse_format\b": "text.format",
    r"\breasoning_effort\b": "reasoning.effort",
}


class ChatRewrite:
    """`body` is a valid ResponsesRequest, with no null at its top."""

    def __init__(self, body: Body) -> None:
        self._body = body
        self._messages: list[Json] = []
        self._sources: dict[str, str] = {}  # The client's path for each of ours that moved.

    def checked(self) -> Json:
        """The chat request, which is valid."""
        body, given = self._body, self._body["input"]
        if instructions := body.get("instructions"):
            self._add_message({"role": "system", "content": instructions}, "instructions")
            self._sources["messages[0].content"] = "instructions"
        items = [{"role": "user", "content": given}] if isinstance(given, str) else given
        for at, item in enumerate(items):
            self._add(item, "input" if isinstance(given, str) else f"input[{at}]")
        rated = "message.output_text.logprobs" in body.get("include", ())
        chat = {
            **{key: body.get(key) for key in _SAME},
            "messages": self._messages,
            "tools": [_tool(tool) for tool in body.get("tools", ())] or None,
            "tool_choice": _choice(body.get("tool_choice")),
            "response_format": _format(body.get("text", {}).get("format")),
            "reasoning_effort": body.get("reasoning", {}).get("effort"),
            "max_tokens": body.get("max_output_tokens"),
            "logprobs": rated or None,
            "top_logprobs": body.get("top_logprobs") if rated else None,
        }
        validate(chat, "ChatRequest")
        return chat

    def in_client_terms(self, message: str, param: str | None) -> tuple[str, str | None]:
        """An error's message and field, with the names that the client sent."""
        if param:
            ours, param = param, self._client_path(param)
            for quote in "'`":
                message = message.replace(f"{quote}{ours}{quote}", f"{quote}{param}{quote}")
        for pattern, theirs in _WORDS.items():
            message = re.sub(pattern, theirs, message)
        return message, param

    def _client_path(self, path: str) -> str:
        if starts := [ours for ours in self._sources if path.startswith(ours)]:
            start = max(starts, key=len)
            path = self._sources[start] + path.removeprefix(start)
        for pattern, theirs in _PATHS.items():
            path = re.sub(pattern, theirs, path)
        return path

    def _add(self, item: Body, source: str) -> None:
        match item.get("type") or "message":
            case "message":
                message = {"role": item["role"], "content": _content(item["content"])}
                self._add_message(message, source)
            case "function_call_output":
                result = {"tool_call_id": item["call_id"], "content": _content(item["output"])}
                self._sources[f"messages[{len(self._messages)}].content"] = f"{source}.output"
                self._add_message({"role": "tool", **result}, source)
            case "function_call":
                if not self._messages or self._messages[-1]["role"] != "assistant":
                    self._add_message({"role": "assistant"}, source)
                calls = self._messages[-1].setdefault("tool_calls", [])
                ours = f"messages[{len(self._messages) - 1}].tool_calls[{len(calls)}].function"
                self._sources[ours] = self._sources[ours.removesuffix(".function")] = source
                function = {"name": item["name"], "arguments": item["arguments"]}
                calls.append({"id": item["call_id"], "type": "function", "function": function})

    def _add_message(self, message: Json, source: str) -> None:
        self._sources[f"messages[{len(self._messages)}]"] = source
        self._messages.append(message)


def _content(content: str | list[Json]) -> str | list[Json]:
    return content if isinstance(content, str) else [_part(part) for part in content]


def _part(part: Json) -> Json:
    if part["type"] == "input_image":
        image = {"url": part.get("image_url"), "detail": part.get("detail") or "auto"}
        return {"type": "image_url", "image_url": image}
    return part if part["type"] == "refusal" else {"type": "text", "text": part.get("text")}


def _tool(tool: Json) -> Json:
    return {"type": "function", "function": {k: v for k, v in tool.items() if k != "type"}}


def _choice(choice: Any) -> Any:
    if not isinstance(choice, dict):
        return choice
    if choice["type"] == "function":
        return _tool(choice)
    tools = [_tool(tool) for tool in choice.get("tools", ())]
    return {"type": "allowed_tools", "allowed_tools": {"mode": choice.get("mode"), "tools": tools}}


def _format(wanted: Json | None) -> Json | None:
    if wanted is None or wanted["type"] != "json_schema":
        return wanted
    return {"type": "json_schema", "json_schema": {k: v for k, v in wanted.items() if k != "type"}}
