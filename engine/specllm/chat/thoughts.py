"""The tags between which a model thinks aloud."""

from collections.abc import Container
from typing import NamedTuple


class ThoughtTags(NamedTuple):
    open: str
    close: str
    label: str = ""  # Plain text that follows the opening tag.


_KNOWN = (
    ThoughtTags("<think>", "</think>"),
    ThoughtTags("<|channel>", "<channel|>", "thought\n"),
    ThoughtTags("[THINK]", "[/THINK]"),
)


def thought_tags(controls: Container[str]) -> ThoughtTags:
    """A model with no tokens for any may still spell the usual ones out."""
    return next((tags for tags in _KNOWN if tags.close in controls), _KNOWN[0])
