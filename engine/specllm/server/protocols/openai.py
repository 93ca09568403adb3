"""What OpenAI's wire formats have in common. Bodies that get here are valid."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from specllm.chat.events import Content, Logprob, Reasoning
from specllm.chat.request import ChatRequest, TextRequest
from specllm.decoding.task import Sampling
from specllm.runtime.ledger import Figures

Body = Mapping[str, Any]
Json = dict[str, Any]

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
    return int(body.get("top_logprobs", 0)) if wanted else None


def joined(events: Sequence[object], kind: type[Content | Reasoning]) -> str:
    return "".join(event.text for event in events if isinstance(event, kind))


def shown(piece: bytes) -> str:
    return piece.decode(errors="replace")


class ResponseWriter(ABC):
    """From the events of one reply to a response, or to the chunks of a stream."""

    id_prefix: str
    whole_object: str
    chunk_object: str

    def __init__(self, request_id: str, model: str) -> None:
        self._head = {
            "id": f"{self.id_prefix}-{request_id}",
            "created": int(time.time()),
            "model": model,
        }

    def whole(self, events: Sequence[object], figures: Figures) -> Json:
        """The response to a request that is not streamed."""
        body = self._body(self.whole_object, self._whole(events), events, figures["finish_reason"])
        return body | _totals(figures)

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
