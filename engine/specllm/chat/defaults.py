"""What is assumed of a client that sends no hints. docs/tools.md has each default and its hint.

Stock OpenAI clients, Home Assistant's among them, cannot send any. These defaults keep their
prompts short and cached. Nothing else in the engine depends on what a tool is called.
"""

import re
from collections.abc import Mapping
from typing import Any

_VENDOR_PREFIX = re.compile("^Hass(?=[A-Z])")
_OFTEN_MISSING = re.compile("timer|alarm|schedule")  # They need a device that can ring.


def bare_name(name: str) -> str:
    """In place of `x-short-name`: `intent__HassTurnOn` is shortened from `TurnOn`."""
    return _VENDOR_PREFIX.sub("", name.rpartition("__")[2])


def is_listed_last(short_name: str) -> bool:
    """In place of `x-list-last`."""
    return bool(_OFTEN_MISSING.search(short_name))


def is_example(following: Mapping[str, Any] | None) -> bool:
    """In place of `x-example`: a call that the next message does not answer was never run."""
    return following is not None and following["role"] != "tool"
