"""Asks the model, apart from the conversation, which of a few things a sentence means."""

import json
from collections.abc import Sequence

from ..api import Json, SpecLLMClient
from .home import Thing

NONE = "something else"
QUESTION = 'Someone at home says: "{sentence}"\nWhich one do they most likely mean?'


async def async_choose(
    client: SpecLLMClient, base: Json, sentence: str, candidates: Sequence[Thing]
) -> Thing | None:
    """One plain question, with a way out, gets a better answer than a call that must be made."""
    by_label = {thing.label + " list" * (thing.domain == "todo"): thing for thing in candidates}
    schema = {"name": "one", "schema": {"type": "string", "enum": [*by_label, NONE]}}
    request = {key: base[key] for key in ("model", "specllm")} | {
        "messages": [{"role": "user", "content": QUESTION.format(sentence=sentence)}],
        "response_format": {"type": "json_schema", "json_schema": schema},
        "temperature": 0,
        "max_tokens": 64,
    }
    text, _ = await client.complete(request)
    try:
        return by_label.get(str(json.loads(text)))
    except ValueError:
        return None
