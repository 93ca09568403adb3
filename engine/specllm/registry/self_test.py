"""Finds out, on the user's own machine, whether a converted model works at all.

Both tasks are easy enough for a model of 135M parameters, so a failure means a fault and not a
weak model. Neither uses a drafter or leaves anything in a cache.
"""

import json
import math
from collections.abc import Callable, Sequence

import numpy as np

from specllm.chat.codec import Codec
from specllm.chat.events import Call
from specllm.chat.request import ChatRequest
from specllm.errors import RequestError
from specllm.models.base import Cache, Floats, Model

REVISION = 1  # Raise it when a task or the limit changes, and every model is tested again.
# The loss is in bits for each byte, which does not depend on the tokenizer. The model is asked to
# repeat the text, because some chat models predict free text badly however well they work.
MOST_BITS = 1.0
TEXT = (
    "On the first cold morning of the year, Marta carried her lemon tree in from the balcony and "
    "stood it beside the piano. The cat watched from the stairs, a neighbour scraped the ice off "
    "his van, and seven loaves were cooling in the bakery across the road."
)
ROOM = "kitchen"
_ROOMS = ["attic", "bedroom", "garage", ROOM, "office"]
_TOOL = {
    "name": "turn_on_light",
    "description": "Turn on the light in a room.",
    "parameters": {
        "type": "object",
        "properties": {"room": {"enum": _ROOMS}},
        "required": ["room"],
    },
}
_REPEAT = ChatRequest([{"role": "user", "content": f"Repeat this text exactly:\n\n{TEXT}"}])
_COMMAND = ChatRequest(
    [{"role": "user", "content": f"Turn on the light in the {ROOM}."}],
    tools=[{"type": "function", "function": _TOOL}],
    tool_choice="required",
    parallel_tool_calls=False,
)
_LONGEST_CALL = 96
_WIDTH = 16  # A request for another model waits for one such pass at most.

Checkpoint = Callable[[], None]  # Called before each pass. It may raise to cancel.


def fault_of(model: Model, codec: Codec, checkpoint: Checkpoint) -> str | None:
    """What is wrong with the model, as the end of a sentence, or None if it passes."""
    try:
        if not (bits := loss(model, codec, checkpoint)) <= MOST_BITS:  # It may be NaN.
            return f"it cannot repeat a short text (loss {bits:.1f}, limit {MOST_BITS:.1f})"
        if called_room(model, codec, checkpoint) != ROOM:
            return "it got a simple tool call wrong"
    except RequestError as error:
        return f"it cannot take a simple request ({str(error).rstrip('.')})"
    return None


def loss(model: Model, codec: Codec, checkpoint: Checkpoint) -> float:
    prompt, text = codec.prepare(_REPEAT).prompt, codec.encode(TEXT)
    cache, nats = _prefilled(model, prompt, len(text), checkpoint), 0.0
    inputs = [prompt[-1], *text[:-1]]
    for start in range(0, len(text), _WIDTH):
        checkpoint()
        part = slice(start, start + _WIDTH)
        logits = model.forward(cache, inputs[part], len(text[part])).logits
        nats += sum(map(_surprise, logits, text[part]))
    return nats / math.log(2) / len(TEXT.encode())


def called_room(model: Model, codec: Codec, checkpoint: Checkpoint) -> object:
    """The room that the model names, decoding greedily under the tool's grammar."""
    prepared = codec.prepare(_COMMAND, _LONGEST_CALL)
    grammar, token = prepared.constraint, prepared.prompt[-1]
    assert grammar
    cache = _prefilled(model, prepared.prompt, _LONGEST_CALL, checkpoint)
    for _ in range(_LONGEST_CALL):
        checkpoint()
        allowed = grammar.mask()
        logits = model.forward(cache, [token], 1, allowed).logits[0]
        token = int(np.argmax(logits if allowed is None else np.where(allowed, logits, -np.inf)))
        ended = token in codec.end_tokens
        for event in prepared.parser.finish() if ended else prepared.parser.feed(token):
            if isinstance(event, Call):
                return json.loads(event.arguments).get("room")
        if ended:
            break
        grammar.advance(token)
    return None


def _prefilled(model: Model, prompt: Sequence[int], more: int, checkpoint: Checkpoint) -> Cache:
    """A cache of all but the prompt's last token, with room for `more` after it."""
    if len(prompt) + more > model.max_context:
        raise RequestError(f"its context holds only {model.max_context} tokens")
    cache, tokens = model.new_cache(), prompt[:-1]
    for start in range(0, len(tokens), _WIDTH):
        checkpoint()
        model.forward(cache, tokens[start : start + _WIDTH], 0)
    return cache


def _surprise(logits: Floats, token: int) -> float:
    with np.errstate(invalid="ignore"):
        shifted = logits - logits.max()
        return float(np.log(np.exp(shifted).sum()) - shifted[token])
