"""Narrows the calls that the grammar allows to those that a sentence can be asking for."""

from itertools import pairwise

from ..api import Json
from . import english
from .facts import asked_about
from .targets import Situation
from .toolbox import Toolbox
from .words import stems

type ToolChoice = str | Json


def opening_choice(at: Situation, toolbox: Toolbox, offered: list[Json]) -> ToolChoice:
    """An order about the home must not be met with a bare "Done", nor "turn off" with `mute`."""
    sentence = at.sentence
    if toolbox.sees_home and sentence.is_question and english.ABOUT_A_THING.match(sentence.text):
        return "required"  # Or the model makes a state up.
    said = stems(sentence.text)
    terse = not (sentence.is_order or sentence.is_question) and english.TERSE_ORDER.search(
        sentence.text
    )
    if toolbox.sees_home and sentence.in_english and terse and asked_about(at):
        return "required"
    if not (toolbox.sees_home and sentence.is_order) or (
        said & english.VAGUE and not asked_about(at)
    ):
        return "auto"
    numbered = any(word.isdigit() for word in said)
    domains = {thing.domain for thing in at.home.things if sentence.hits(thing)} or at.home.domains
    cued = {
        name
        for name, verb in toolbox.verbs.items()
        if said & english.CUES[name] or (numbered and name.startswith("set_"))
        if domains & verb.intents.keys()
    }
    if english.PARTLY.search(sentence.text) and len(sentence.clauses()) == 1:
        cued -= {"open", "close", "turn_on"}
    known = english.FILLER.union(*(thing.words for thing in at.home.things))
    # After "and" may come a second order, in words that we do not know.
    unsure = any(a in ("and", "then") and b not in known for a, b in pairwise(sentence.words))
    if unsure or not cued:
        return "required"
    names = (tool["function"]["name"] for tool in offered)
    allowed = [
        {"type": "function", "function": {"name": name}}
        for name in names
        if name in cued or name not in toolbox.verbs
    ]
    return {"type": "allowed_tools", "allowed_tools": {"mode": "required", "tools": allowed}}
