"""What each kind of server must be told, so that it samples and reasons as the request asks."""

from collections.abc import Mapping
from typing import Any

from specllm.upstream.state import ServerKind, Standing

Json = dict[str, Any]

_STANDARD = (
    *("top_p", "presence_penalty", "frequency_penalty", "seed", "stop", "max_tokens"),
    *("logprobs", "top_logprobs"),
)
_BEYOND = {"top_k": "top_k", "min_p": "min_p"}
# What each server calls the sampling settings that OpenAI does not have.
_NAMES: dict[ServerKind, dict[str, str]] = {
    "llama.cpp": _BEYOND
    | {"repetition_penalty": "repeat_penalty", "repeat_last_n": "repeat_last_n"},
    "vllm": _BEYOND | {"repetition_penalty": "repetition_penalty"},
}
# These servers fill in a penalty that is left out from the model's files or their own flags. A
# penalty makes a model avoid the very names that it should copy from the prompt.
_PENALISING = ("ollama", "llama.cpp", "vllm")
_NO_PENALTIES = {"presence_penalty": 0, "frequency_penalty": 0, "repetition_penalty": 1}
_OLLAMA_WITH_SCHEMAS = (0, 5)


def sampling(body: Mapping[str, Any], standing: Standing) -> Json:
    server = standing.server
    wanted = {**(_NO_PENALTIES if server in _PENALISING else {}), **body}
    names = {name: name for name in _STANDARD} | _NAMES.get(server, {})
    sent = {theirs: wanted[ours] for ours, theirs in names.items() if ours in wanted}
    if body.get("logprobs") and server == "llama.cpp":
        # It rates no drafted token. Some builds draft all the same, and give such a token odds of
        # one, which only its lack of rivals tells from the truth.
        sent |= {"speculative.n_max": 0, "top_logprobs": body.get("top_logprobs") or 1}
    return sent | {"temperature": body.get("temperature", 1)}


def reasoning(body: Mapping[str, Any], standing: Standing, thinking: bool) -> Json:
    """These servers let a model think unless they are told not to, and we do the opposite."""
    server, effort = standing.server, body.get("reasoning_effort", "none")
    # gpt-oss ignores or refuses every way to switch its reasoning off, and can only be brief.
    least = "low" if "gpt-oss" in standing.model.lower() else "none"
    if server in ("llama.cpp", "vllm"):
        template: Json = {"enable_thinking": thinking}
        sent: Json = {"chat_template_kwargs": template}
        if not thinking and least != "none":
            (sent if server == "vllm" else template)["reasoning_effort"] = least
        if not thinking and server == "llama.cpp":  # For templates that have no such switch.
            sent["thinking_budget_tokens"] = 0
        return sent
    if not thinking:
        return {"reasoning_effort": least}
    if server == "ollama":
        return {"reasoning_effort": effort if effort in ("low", "high") else "medium"}
    return {"reasoning_effort": effort} if effort != "none" else {}


def ignores_schemas(standing: Standing) -> bool:
    """An old Ollama takes a schema without a word, and holds the model only to `json_object`."""
    return standing.server == "ollama" and (0, 0) < standing.version < _OLLAMA_WITH_SCHEMAS


def to_leave_out(sent: Json, refusal: str, is_bad_request: bool) -> str | None:
    """The setting to do without in a second try, if a server may have refused just that one.

    vLLM refuses `min_p` while it speculates. Servers that cannot switch reasoning off refuse the
    attempt, each in words of its own.
    """
    if "min_p" in sent and "min_p" in refusal:
        return "min_p"
    is_blamed = is_bad_request or "reasoning" in refusal
    return "reasoning_effort" if is_blamed and sent.get("reasoning_effort") == "none" else None
