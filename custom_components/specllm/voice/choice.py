"""Narrows the calls that the grammar allows to those that a sentence can be asking for."""

from itertools import pairwise

from ..api import Json
from . import english
from .facts import asked_about
from .targets import Situation
from .toolbox import TIMER, Toolbox, is_scheduler
from .words import stems

type ToolChoice = str | Json


def opening_choice(at: Situation, toolbox: Toolbox, offered: list[Json]) -> ToolChoice:
    """An order about the home must not be met with a bare "Done", nor "turn off" with `mute`."""
    sentence = at.sentence
    if not (toolbox.sees_home and sentence.in_english):
        return "auto"
    if sentence.is_question:  # Left to itself, the model would make a state up.
        return "required" if english.ABOUT_A_THING.match(sentence.text) else "auto"
    if not sentence.is_order:
        if english.WISH.match(sentence.text) and asked_about(at):
            wished = {verb for word in sentence.words for verb in english.WISHED.get(word, ())}
            if verbs := wished & toolbox.verbs.keys():
                return _one_of(sorted(verbs))
        terse = english.TERSE_ORDER.search(sentence.text)
        return "required" if terse and asked_about(at) else "auto"
    if stems(sentence.text) & english.VAGUE and not asked_about(at):
        return "auto"
    if not (barred := _barred(at, toolbox)):
        return "required"
    names = (tool["function"]["name"] for tool in offered)
    return _one_of([name for name in names if name not in barred])


def _one_of(names: list[str]) -> Json:
    allowed = [{"type": "function", "function": {"name": name}} for name in names]
    return {"type": "allowed_tools", "allowed_tools": {"mode": "required", "tools": allowed}}


def _barred(at: Situation, toolbox: Toolbox) -> set[str]:
    """The tools that an order cannot mean."""
    sentence, said = at.sentence, stems(at.sentence.text)
    schedulers = {name for name, tool in toolbox.others.items() if is_scheduler(tool)}
    single = len(sentence.clauses()) == 1
    if schedulers and single and english.DELAY.search(sentence.text):
        return set(toolbox.verbs)
    numbered = any(word.isdigit() for word in said)
    domains = {thing.domain for thing in at.home.things if sentence.hits(thing)} or at.home.domains
    cued = {
        name
        for name, verb in toolbox.verbs.items()
        if said & english.CUES[name] or (numbered and name.startswith("set_"))
        if domains & verb.intents.keys()
    }
    if single and english.PARTLY.search(sentence.text):
        cued -= {"open", "close", "turn_on"}
    known = english.FILLER.union(*(thing.words for thing in at.home.things))
    # After "and" may come a second order, in words that we do not know.
    unsure = any(a in ("and", "then") and b not in known for a, b in pairwise(sentence.words))
    if unsure or not cued:
        return set()
    return (toolbox.verbs.keys() - cued) | (
        set() if said & english.DURATION else {TIMER, *schedulers}
    )
