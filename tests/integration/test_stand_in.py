"""The stand-in objects to what the real engine could not say, so that no test rests on it."""

import pytest

from tests.integration.scripted import call, objections

SCHEMA = {"properties": {"to": {"enum": ["on"]}}, "required": ["to"]}
TOOLS = [{"type": "function", "function": {"name": n, "parameters": SCHEMA}} for n in ("a", "b")]
ONLY_B = {"type": "allowed_tools", "allowed_tools": {"mode": "auto", "tools": TOOLS[1:]}}


@pytest.mark.parametrize(
    ("choice", "piece", "possible"),
    [
        ("auto", "Hello.", True),
        ("required", call("a", to="on"), True),
        (ONLY_B, "Hello.", True),
        ("required", "Hello.", False),
        ("none", call("a", to="on"), False),
        (ONLY_B, call("a", to="on"), False),
        (TOOLS[1], call("a", to="on"), False),
        ("auto", call("c"), False),
        ("auto", call("a"), False),
        ("auto", call("a", to="off"), False),
        ("auto", call("a", to="on", by=1), False),
    ],
)
def test_objections(choice, piece, possible):
    assert (not objections({"tools": TOOLS, "tool_choice": choice}, [piece])) == possible
