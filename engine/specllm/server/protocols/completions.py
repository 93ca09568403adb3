"""OpenAI's /v1/completions."""

from collections.abc import Sequence
from itertools import accumulate

from specllm.chat.events import Content, Logprob
from specllm.chat.request import TextRequest
from specllm.server.protocols.openai import Body, Json, ResponseWriter, WireFormat, joined, shown


def read_request(body: Body) -> TextRequest:
    prompt = body["prompt"]
    if isinstance(prompt, list) and isinstance(prompt[0], str | list):
        prompt = prompt[0]
    return TextRequest(prompt, body.get("stop", ()), validated=True)


class TextWriter(ResponseWriter):
    id_prefix = "cmpl"
    whole_object = chunk_object = "text_completion"

    _offset = 0  # Characters in the tokens whose log probabilities have been sent.

    def _logprobs(self, rated: Sequence[Logprob]) -> Json:
        tokens = [shown(each.piece) for each in rated]
        *offsets, self._offset = accumulate(map(len, tokens), initial=self._offset)
        return {
            "tokens": tokens,
            "token_logprobs": [each.logprob for each in rated],
            # Reversed, so that the likelier wins where two partial characters look the same.
            "top_logprobs": [{shown(p): v for p, v in reversed(each.top)} for each in rated],
            "text_offset": offsets,
        }

    def _whole(self, events: Sequence[object]) -> Json:
        return {"text": joined(events, Content)}

    def _delta(self, events: Sequence[object]) -> Json:
        return {"text": joined(events, Content)}


FORMAT = WireFormat("/v1/completions", "TextRequest", read_request, TextWriter, 16)
