"""What OpenAI's wire formats have in common. Bodies that get here are valid."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from specllm.chat.events import Content, Logprob, Reasoning, Token
from specllm.chat.request import ChatRequest, TextRequest
from specllm.decoding.task import Sampling
from specllm.runtime.ledger import Figures

Body = Mapping[str, Any]
Json = dict[str, Any]

_PLAIN_NUMBERS = ("top_p", "min_p", "presence_penalty", "frequency_penalty", "repetition_penalty")
# Other names for a setting, each of which wins over those before it.
_ALIASES = {
    "max_tokens": ("num_predict", "max_tokens", "max_completion_tokens"),
    "repetition_penalty": ("repeat_penalty", "repetition_penalty"),
}
_IGNORED = frozenset(
    {
        *("cache_prompt", "keep_alive", "use_mmap", "use_mlock", "store", "verbosity"),
        *("num_ctx", "num_keep", "num_batch", "num_thread", "num_gpu"),
        *("mirostat", "mirostat_eta", "mirostat_tau", "tfs_z", "typical_p"),
    }
)


def without_nulls(body: Body) -> dict[str, Any]:
    """In OpenAI's protocol, null asks for the default."""
    return {key: value for key, value in body.items() if value is not None}


def normalised(body: Body, default_max_tokens: int | None = None) -> Json:
    """With each setting under one name, and no idle hint. No `max_tokens` means no limit."""
    clean = {key: value for key, value in without_nulls(body).items() if key not in _IGNORED}
    for name, aliases in _ALIASES.items():
        if given := [clean.pop(alias) for alias in aliases if alias in clean]:
            clean[name] = given[-1]
    if (limit := clean.pop("max_tokens", default_max_tokens or -1)) > 0:
        clean["max_tokens"] = int(limit)
    if (think := clean.pop("think", None)) is not None:
        clean.setdefault("reasoning_effort", {True: "medium", False: "none"}.get(think, think))
    if isinstance(prompt := clean.get("prompt"), list) and isinstance(prompt[0], str | list):
        clean["prompt"] = prompt[0]
    return clean


def extras(body: Body) -> dict[str, Any]:
    """The request's `specllm` object."""
    return without_nulls(body.get("specllm", {}))


def sampling(body: Body) -> Sampling:
    """The sampling settings, with OpenAI's defaults."""
    window = int(body.get("repeat_last_n", -1))
    return Sampling(
        repetition_window=None if window < 0 else window,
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


def thinking(body: Body) -> bool:
    wanted: bool | None = body.get("chat_template_kwargs", {}).get("enable_thinking")
    return body.get("reasoning_effort", "none") != "none" if wanted is None else wanted


def top_logprobs(body: Body) -> int | None:
    """How many rivals to give for each token, or None for no log probabilities at all."""
    wanted = body.get("logprobs", False)
    if not isinstance(wanted, bool):  # /v1/completions gives the number in this field.
        return int(wanted)
    return int(body.get("top_logprobs", 0)) if wanted else None


def joined(events: Sequence[object], kind: type[Content | Reasoning]) -> str:
    return "".join(event.text for event in events if isinstance(event, kind))


def traced(events: Sequence[object]) -> Json:
    tokens = [{"text": e.text, "source": e.source} for e in events if isinstance(e, Token)]
    return {"specllm_tokens": tokens} if tokens else {}


def shown(piece: bytes) -> str:
    return piece.decode(errors="replace")


class Writer(Protocol):
    """From the events of one reply to a response, or to the server-sent events of a stream."""

    end_mark: str | None

    def whole(self, events: Sequence[object], figures: Figures) -> Json: ...

    def opening(self) -> list[Json]: ...

    def middle(self, events: Sequence[object]) -> list[Json]: ...

    def closing(self, figures: Figures) -> list[Json]: ...

    def failing(self, error: Json) -> list[Json]: ...


class ResponseWriter(ABC):
    """The writer of the formats that have choices."""

    end_mark: str | None = "data: [DONE]"
    id_prefix: str
    whole_object: str
    chunk_object: str

    def __init__(self, request_id: str, model: str, body: Body | None = None) -> None:
        self._usage_apart = bool((body or {}).get("stream_options", {}).get("include_usage"))
        self._head = {
            "id": f"{self.id_prefix}-{request_id}",
            "created": int(time.time()),
            "model": model,
        }

    def whole(self, events: Sequence[object], figures: Figures) -> Json:
        """The response to a request that is not streamed."""
        body = self._body(self.whole_object, self._whole(events), events, figures["finish_reason"])
        return body | _totals(figures)

    def opening(self) -> list[Json]:
        return [self.chunk([])]

    def middle(self, events: Sequence[object]) -> list[Json]:
        return [self.chunk(events) | traced(events)]

    def closing(self, figures: Figures) -> list[Json]:
        return self.last_chunks(figures, self._usage_apart)

    def failing(self, error: Json) -> list[Json]:
        return [error]

    def chunk(self, events: Sequence[object], finish_reason: str | None = None) -> Json:
        """The chunk that carries `events`."""
        return self._body(self.chunk_object, self._delta(events), events, finish_reason)

    def last_chunks(self, figures: Figures, usage_apart: bool) -> list[Json]:
        """Some clients index every chunk's choices, so only those that ask get an empty one."""
        finish = self.chunk([], figures["finish_reason"])
        if usage_apart:
            return [finish, finish | {"choices": []} | _totals(figures)]
        return [finish | _totals(figures)]

    def _body(
        self, kind: str, choice: Json, events: Sequence[object], finish_reason: str | None
    ) -> Json:
        rated = [event for event in events if isinstance(event, Logprob)]
        logprobs = self._logprobs(rated) if rated else None
        choices = [{"index": 0, **choice, "logprobs": logprobs, "finish_reason": finish_reason}]
        return {**self._head, "object": kind, "choices": choices}

    @abstractmethod
    def _logprobs(self, rated: Sequence[Logprob]) -> Json: ...

    @abstractmethod
    def _whole(self, events: Sequence[object]) -> Json: ...

    @abstractmethod
    def _delta(self, events: Sequence[object]) -> Json: ...


@dataclass(frozen=True)
class WireFormat:
    path: str
    schema_name: str
    read_request: Callable[[Body], ChatRequest | TextRequest]
    writer: type[ResponseWriter]
    default_max_tokens: int | None = None


def _totals(figures: Figures) -> Json:
    usage = {
        "prompt_tokens": figures["prompt_tokens"],
        "completion_tokens": figures["output_tokens"],
        "total_tokens": figures["prompt_tokens"] + figures["output_tokens"],
        "prompt_tokens_details": {"cached_tokens": figures["cached_tokens"]},
    }
    return {"usage": usage, "specllm": figures}
