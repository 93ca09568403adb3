"""From the engine's events to the bodies and chunks of OpenAI's protocol."""

import time
from collections.abc import Mapping, Sequence
from itertools import accumulate, starmap
from typing import Any

from specllm.chat.events import Call, Content, Logprob, Reasoning

Json = dict[str, Any]
Figures = Mapping[str, Any]


def _joined(events: Sequence[object], kind: type[Content | Reasoning]) -> str:
    return "".join(event.text for event in events if isinstance(event, kind))


class TextReply:
    """The shapes of /v1/completions."""

    id_prefix = "cmpl"
    whole_object = chunk_object = "text_completion"

    def __init__(self, request_id: str, model: str) -> None:
        self._head = {
            "id": f"{self.id_prefix}-{request_id}",
            "created": int(time.time()),
            "model": model,
        }
        self._offset = 0  # Characters in the tokens whose log probabilities have been sent.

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

    def _logprobs(self, rated: Sequence[Logprob]) -> Json:
        tokens = [_shown(each.piece) for each in rated]
        *offsets, self._offset = accumulate(map(len, tokens), initial=self._offset)
        return {
            "tokens": tokens,
            "token_logprobs": [each.logprob for each in rated],
            # Reversed, so that the likelier wins where two partial characters look the same.
            "top_logprobs": [{_shown(p): v for p, v in reversed(each.top)} for each in rated],
            "text_offset": offsets,
        }

    def _whole(self, events: Sequence[object]) -> Json:
        return {"text": _joined(events, Content)}

    def _delta(self, events: Sequence[object]) -> Json:
        return {"text": _joined(events, Content)}


class ChatReply(TextReply):
    """The shapes of /v1/chat/completions."""

    id_prefix = "chatcmpl"
    whole_object = "chat.completion"
    chunk_object = "chat.completion.chunk"

    _calls_sent = 0
    _role_sent = False

    def _logprobs(self, rated: Sequence[Logprob]) -> Json:
        content = [
            _token(each.piece, each.logprob) | {"top_logprobs": list(starmap(_token, each.top))}
            for each in rated
        ]
        return {"content": content, "refusal": None}

    def _whole(self, events: Sequence[object]) -> Json:
        parts = _parts(events)
        no_content = None if "tool_calls" in parts else ""
        return {"message": {"role": "assistant", "content": no_content, "refusal": None, **parts}}

    def _delta(self, events: Sequence[object]) -> Json:
        delta = _parts(events)
        for call in delta.get("tool_calls", ()):
            call["index"] = self._calls_sent
            self._calls_sent += 1
        if not self._role_sent:
            self._role_sent = True
            delta = {"role": "assistant", "content": "", **delta}
        return {"delta": delta}


def _shown(piece: bytes) -> str:
    return piece.decode(errors="replace")


def _token(piece: bytes, logprob: float) -> Json:
    return {"token": _shown(piece), "logprob": logprob, "bytes": list(piece)}


def _parts(events: Sequence[object]) -> Json:
    calls = [
        {"id": e.id, "type": "function", "function": {"name": e.name, "arguments": e.arguments}}
        for e in events
        if isinstance(e, Call)
    ]
    parts = {
        "reasoning_content": _joined(events, Reasoning),
        "content": _joined(events, Content),
        "tool_calls": calls,
    }
    return {key: value for key, value in parts.items() if value}


def _totals(figures: Figures) -> Json:
    usage = {
        "prompt_tokens": figures["prompt_tokens"],
        "completion_tokens": figures["output_tokens"],
        "total_tokens": figures["prompt_tokens"] + figures["output_tokens"],
        "prompt_tokens_details": {"cached_tokens": figures["cached_tokens"]},
    }
    return {"usage": usage, "specllm": figures}
