"""Writes a reply as the items of OpenAI's /v1/responses, or as the events that build them."""

import time
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from itertools import count

from specllm.chat.events import Call, Content, Logprob, Reasoning
from specllm.runtime.ledger import Figures
from specllm.server.protocols.chat_completions import rated_tokens
from specllm.server.protocols.openai import Body, Json, traced

# A response repeats these settings, each with this default.
_ECHOED: Json = {
    "instructions": None,
    "max_output_tokens": None,
    "metadata": {},
    "parallel_tool_calls": True,
    "reasoning": {"effort": None, "summary": None},
    "temperature": 1.0,
    "text": {"format": {"type": "text"}},
    "tool_choice": "auto",
    "tools": [],
    "top_p": 1.0,
}
_PARTS = {"message": "output_text", "reasoning": "reasoning_text"}


class ItemWriter:
    end_mark: str | None = None

    def __init__(
        self,
        request_id: str,
        model: str,
        body: Body,
        in_client_terms: Callable[[str, str | None], tuple[str, str | None]],
    ) -> None:
        """`in_client_terms` rewords an error's message and field."""
        self._id, self._in_client_terms = request_id, in_client_terms
        self._head = {
            "id": f"resp_{request_id}",
            "object": "response",
            "created_at": int(time.time()),
            "model": model,
            **{key: body.get(key, default) for key, default in _ECHOED.items()},
            **dict.fromkeys(("error", "incomplete_details", "previous_response_id", "usage")),
            "store": False,
            "truncation": "disabled",
        }
        self._items: list[Json] = []
        self._is_open = False  # The last item is text that may go on.
        self._rated: list[Logprob] = []  # Of tokens whose text has yet to come.
        self._numbers = count()

    def whole(self, events: Sequence[object], figures: Figures) -> Json:
        self.middle(events)
        response: Json = self.closing(figures)[-1]["response"]
        return response

    def opening(self) -> list[Json]:
        response = self._response("in_progress")
        return [self._event(name, response=response) for name in ("created", "in_progress")]

    def middle(self, events: Sequence[object]) -> list[Json]:
        written: list[Json] = []
        for event in events:
            if isinstance(event, Logprob):
                self._rated.append(event)
            elif isinstance(event, Call):
                written += self._call(event)
            elif isinstance(event, Content | Reasoning) and event.text:
                kind = "message" if isinstance(event, Content) else "reasoning"
                written += self._text(kind, event.text)
        if written:
            written[-1] |= traced(events)
        return written

    def closing(self, figures: Figures) -> list[Json]:
        status = "incomplete" if figures["finish_reason"] == "length" else "completed"
        written = [*(() if self._items else self._open("message")), *self._close(status)]
        prompt, output = figures["prompt_tokens"], figures["output_tokens"]
        cached = figures["cached_tokens"]
        usage = {
            "input_tokens": prompt,
            "input_tokens_details": {"cached_tokens": cached, "cache_write_tokens": 0},
            "output_tokens": output,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": prompt + output,
        }
        response = self._response(status) | {"usage": usage, "specllm": figures}
        if status == "incomplete":
            response["incomplete_details"] = {"reason": "max_output_tokens"}
        return [*written, self._event(status, response=response)]

    def failing(self, error: Json) -> list[Json]:
        """Clients raise on the first event's `error`, and read the second if they go on."""
        message, param = self._in_client_terms(error["error"]["message"], error["error"]["param"])
        cause = error["error"] | {"message": message, "param": param}
        said = {key: cause[key] for key in ("code", "message", "param")}
        first = {"type": "error", "sequence_number": next(self._numbers), **said, "error": cause}
        response = self._response("failed")
        response["error"] = {"code": "server_error", "message": cause["message"]}
        return [first, self._event("failed", response=response)]

    def _text(self, kind: str, text: str) -> Iterator[Json]:
        if not (self._is_open and self._items[-1]["type"] == kind):
            yield from self._close("completed")
            yield from self._open(kind)
        part, rated = self._items[-1]["content"][0], rated_tokens(self._rated)
        self._rated = []
        part["text"] += text
        if kind == "message":
            part["logprobs"] += rated
        yield self._part_event(f"{part['type']}.delta", delta=text, logprobs=rated)

    def _open(self, kind: str) -> Iterator[Json]:
        is_message = kind == "message"
        fields: Json = {"role": "assistant"} if is_message else {"summary": []}
        yield self._add("msg" if is_message else "rs", type=kind, content=[], **fields)
        part: Json = {"type": _PARTS[kind], "text": ""}
        part |= {"annotations": [], "logprobs": []} if is_message else {}
        self._items[-1]["content"].append(part)
        self._is_open = True
        yield self._part_event("content_part.added", part=deepcopy(part))

    def _close(self, status: str) -> Iterator[Json]:
        if self._is_open:
            self._is_open, part = False, self._items[-1]["content"][0]
            rated = part.get("logprobs", [])
            yield self._part_event(f"{part['type']}.done", text=part["text"], logprobs=rated)
            yield self._part_event("content_part.done", part=part)
            yield self._done(status)

    def _call(self, call: Call) -> Iterator[Json]:
        yield from self._close("completed")
        yield self._add("fc", type="function_call", call_id=call.id, name=call.name, arguments="")
        self._items[-1]["arguments"], self._rated = call.arguments, []
        yield self._item_event("function_call_arguments.delta", delta=call.arguments)
        yield self._item_event(
            "function_call_arguments.done", name=call.name, arguments=call.arguments
        )
        yield self._done("completed")

    def _add(self, prefix: str, **fields: object) -> Json:
        at = len(self._items)
        self._items.append({"id": f"{prefix}_{self._id}{at}", "status": "in_progress", **fields})
        return self._event("output_item.added", output_index=at, item=deepcopy(self._items[at]))

    def _done(self, status: str) -> Json:
        item = self._items[-1]
        item["status"] = status
        return self._event("output_item.done", output_index=len(self._items) - 1, item=item)

    def _part_event(self, kind: str, /, **fields: object) -> Json:
        return self._item_event(kind, content_index=0, **fields)

    def _item_event(self, kind: str, /, **fields: object) -> Json:
        at = len(self._items) - 1
        return self._event(kind, item_id=self._items[at]["id"], output_index=at, **fields)

    def _event(self, kind: str, /, **fields: object) -> Json:
        return {"type": f"response.{kind}", "sequence_number": next(self._numbers), **fields}

    def _response(self, status: str) -> Json:
        return self._head | {"status": status, "output": list(self._items)}
