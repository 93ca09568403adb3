"""The pieces of a reply, in the order that the model writes them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Content:
    """Text of the answer."""

    text: str


@dataclass(frozen=True)
class Reasoning:
    """Text of the thinking that comes before the answer."""

    text: str


@dataclass(frozen=True)
class Call:
    """A whole tool call, under the tool's full name. `arguments` is a JSON object."""

    id: str
    name: str
    arguments: str


Event = Content | Reasoning | Call
