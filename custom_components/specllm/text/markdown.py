"""Keeps users' words from being read as markup in a notification."""

import re
import string

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


def as_text(words: str) -> str:
    """Escape words, so that markdown makes no link, image, tag or table cell of them."""
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(words.split()))
