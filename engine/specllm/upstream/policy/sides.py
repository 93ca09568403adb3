"""Who may answer a request: the local model, the upstream, or either."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from specllm.chat.messages import find_image, needs_upstream, text_of
from specllm.settings import Use
from specllm.upstream.state import Standing, Upstream

Body = Mapping[str, Any]
LONG_CHARACTERS = 8000  # About 2,000 tokens, which a small box prefills for a minute or more.


@dataclass(frozen=True)
class Sides:
    """With no `standing`, the request stays here, and `text` says why if there is an upstream."""

    model: str | None  # The local one to ask.
    has_local: bool = True
    standing: Standing | None = None
    insists: bool = False  # The request is heavy, or asks for the upstream.
    text: str | None = None


def may_leave(use: Use, route: str, is_heavy: bool) -> bool:
    """`route` is the request's own wish. Nothing else widens what the household has allowed."""
    if route != "auto":
        return route == "upstream"
    return use == "all" or (use == "heavy" and is_heavy)


def why_not_forwarded(upstream: Upstream) -> str | None:
    """For a route that only an upstream has, which counts as heavy. None means that it may go."""
    if upstream.standing is None:
        return "none is set"
    return None if may_leave(upstream.use, "auto", is_heavy=True) else "that is set to get nothing"


def find_sides(
    upstream: Upstream,
    resident_name: Callable[[str | None], str | None],
    body: Body,
    is_pin: bool = False,
) -> Sides:
    """`resident_name` gives the loaded model that a name stands for, with None for the default.

    Raises a RequestError for an image that has nowhere to go.
    """
    standing, name = upstream.standing, body.get("model")
    name = None if name in ("", "default") else name
    image = find_image(body.get("messages", ()))
    if standing is None:
        if image:
            raise needs_upstream(image, "none is set")
        return Sides(name)
    extras, resident = body.get("specllm", {}), resident_name(name)
    route, default = extras.get("route") or "auto", resident_name(None)
    names_upstream = resident is None and name == standing.model
    is_heavy = bool(image or names_upstream or extras.get("heavy"))
    # A long prefix is pinned so that the requests that share it are light.
    is_heavy = is_heavy or (not is_pin and _is_long(body))
    names_another = name and not names_upstream and (resident is None or resident != default)
    if route == "local":
        why_not = "this request asks to stay local"
    elif not may_leave(upstream.use, route, is_heavy):
        gets = "nothing" if upstream.use == "none" else "only AI Tasks and long requests"
        why_not = f"the upstream is set to get {gets}"
    elif field := _tied_to_our_tokens(body):
        why_not = f"this request's `{field}` is about the local model's tokens"
    elif names_another and not (image or route == "upstream"):
        why_not = "this request names a local model"
    else:
        has_local = not image and bool(default if names_upstream else resident)
        insists = is_heavy or route == "upstream"
        text = "Only the upstream reads images." if image else "No local model is ready."
        return Sides(None if names_upstream else name, has_local, standing, insists, text)
    if image:
        raise needs_upstream(image, why_not)
    return Sides(name, text=f"{why_not[0].upper()}{why_not[1:]}.")


def _is_long(body: Body) -> bool:
    """A voice's prompt is long too, but nearly all of it is cached."""
    if body.get("specllm", {}).get("priority") == "voice":
        return False
    texts = [text_of(message.get("content")) for message in body.get("messages", ())]
    texts += [body.get("prompt", ""), json.dumps(body.get("tools", ""))]
    return sum(map(len, texts)) > LONG_CHARACTERS


def _tied_to_our_tokens(body: Body) -> str | None:
    if body.get("logit_bias"):
        return "logit_bias"
    if isinstance(body.get("prompt"), list):
        return "prompt"
    return "logprobs" if "prompt" in body and "logprobs" in body else None
