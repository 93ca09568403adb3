"""From a validated body of OpenAI's protocol to what the engine takes."""

import json
from collections.abc import Mapping
from typing import Any

from specllm.chat.request import ChatRequest, TextRequest
from specllm.decoding.task import Sampling
from specllm.errors import RequestError

Body = Mapping[str, Any]

MAX_SCHEMA_BYTES = 256 * 2**10
_PLAIN_NUMBERS = ("top_p", "min_p", "presence_penalty", "frequency_penalty", "repetition_penalty")


def without_nulls(body: Body) -> dict[str, Any]:
    """In OpenAI's protocol, null asks for the default."""
    return {key: value for key, value in body.items() if value is not None}


def extras(body: Body) -> dict[str, Any]:
    """The request's `specllm` object."""
    return without_nulls(body.get("specllm", {}))


def model_name(body: Body) -> str | None:
    """The model asked for, or None for the default."""
    name = body.get("model")
    return None if name in ("", "default") else name


def sampling(body: Body) -> Sampling:
    """The sampling settings, with OpenAI's defaults."""
    return Sampling(
        temperature=float(body.get("temperature", 1.0)),
        top_k=max(int(body.get("top_k", 0)), 0),  # Other servers spell "off" as -1.
        logit_bias={int(token): float(bias) for token, bias in body.get("logit_bias", {}).items()},
        seed=int(body["seed"]) if "seed" in body else None,
        **{name: body[name] for name in _PLAIN_NUMBERS if name in body},
    )


def max_tokens(body: Body, default: int | None) -> int | None:
    """The longest reply wanted."""
    limit = body.get("max_completion_tokens", body.get("max_tokens"))
    return default if limit is None else int(limit)


def top_logprobs(body: Body) -> int | None:
    """How many rivals to give for each token, or None for no log probabilities at all."""
    wanted = body.get("logprobs", False)
    if not isinstance(wanted, bool):  # /v1/completions gives the number in this field.
        return int(wanted)
    if not wanted and body.get("top_logprobs"):
        raise RequestError("'top_logprobs' needs 'logprobs' to be true.", "top_logprobs")
    return int(body.get("top_logprobs", 0)) if wanted else None


def text_request(body: Body) -> TextRequest:
    """A body of /v1/completions."""
    prompt = body["prompt"]
    if isinstance(prompt, list) and isinstance(prompt[0], str | list):
        prompt = prompt[0]
    return TextRequest(prompt if isinstance(prompt, str) else list(map(int, prompt)), _stop(body))


def chat_request(body: Body) -> ChatRequest:
    """A body of /v1/chat/completions or /api/prefixes."""
    tools = [_tool(tool, index) for index, tool in enumerate(body.get("tools", ()))]
    response_format = body.get("response_format")
    _check_schema_size(response_format, "response_format")
    thinking = body.get("chat_template_kwargs", {}).get("enable_thinking")
    prediction = body.get("prediction", {}).get("content")
    return ChatRequest(
        messages=[_message(message, index) for index, message in enumerate(body["messages"])],
        tools=tools,
        tool_choice=body.get("tool_choice", "auto"),
        parallel_tool_calls=body.get("parallel_tool_calls", True),
        response_format=response_format,
        prediction=_text(prediction, "prediction.content") if prediction else None,
        stop=_stop(body),
        thinking=body.get("reasoning_effort", "none") != "none" if thinking is None else thinking,
        tool_format=extras(body).get("tool_format"),
    )


def _stop(body: Body) -> tuple[str, ...]:
    stop = body.get("stop", ())
    return tuple(filter(None, [stop] if isinstance(stop, str) else stop))


def _tool(tool: Body, index: int) -> Body:
    _check_schema_size(tool, f"tools[{index}]")
    return {"type": "function", "function": without_nulls(tool["function"])}


def _check_schema_size(holder: object, param: str) -> None:
    if len(json.dumps(holder, ensure_ascii=False).encode()) > MAX_SCHEMA_BYTES:
        message = f"'{param}' is over the limit of {MAX_SCHEMA_BYTES >> 10} KiB for a schema."
        raise RequestError(message, param, "limit_exceeded")


def _message(given: Body, index: int) -> Body:
    message = without_nulls(given)
    param = f"messages[{index}].content"
    if message["role"] == "developer":
        message["role"] = "system"
    if "content" in message:
        message["content"] = _text(message["content"], param)
    elif message["role"] == "assistant":
        message["content"] = None
    else:
        raise RequestError(f"'{param}' is required.", param, "missing_required_parameter")
    for call in message.get("tool_calls", ()):
        function = call["function"]
        if not isinstance(function["arguments"], str):
            function["arguments"] = json.dumps(function["arguments"], ensure_ascii=False)
    return message


def _text(content: str | list[Body], param: str) -> str:
    """Each part keeps its text under the name of its type."""
    if isinstance(content, str):
        return content
    for index, part in enumerate(content):
        if part["type"] not in part:
            missing = f"{param}[{index}].{part['type']}"
            raise RequestError(f"'{missing}' is required.", missing, "missing_required_parameter")
    return "\n".join(part[part["type"]] for part in content)
