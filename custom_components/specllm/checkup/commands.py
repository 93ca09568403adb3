"""Chooses the commands of a check. The same home and language always give the same ones."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from ..voice.home.entities import Entity, Home
from .grammar import Grammar
from .wishes import Limits, Wish, list_wishes

MOST_COMMANDS = 100
_WORDINGS = 3  # How often a small home may have one wish said.
_TURNS = 5  # For each command. It bounds the work in a home whose names the matcher cannot read.


@dataclass(frozen=True)
class Command:
    """A sentence, and what it must do to each of its entities."""

    sentence: str
    entities: tuple[Entity, ...]
    action: str
    value: int | None = None


def make_commands(home: Home, limits: Limits, language: str, count: int) -> list[Command]:
    """Blocks. Each turn goes to the target, then the action, then the area that has had fewest."""
    grammar, random = Grammar(home, language), Random(0)
    wishes = [wish for wish in list_wishes(home, limits) if grammar.templates(wish)]
    random.shuffle(wishes)
    traits = {wish: _traits(wish) for wish in wishes}
    had: Counter[object] = Counter()
    commands: dict[str, Command] = {}
    for _ in range(MOST_COMMANDS * _TURNS):
        if not traits or len(commands) == count:
            break
        wish = min(traits, key=lambda each: [had[trait] for trait in traits[each]])
        had.update((wish, *traits[wish]))
        value = random.choice(wish.values) if wish.values else None
        if sentence := grammar.say(wish, value, random):
            command = Command(sentence, wish.entities, wish.ability.action, value)
            commands.setdefault(sentence.casefold(), command)
        if not sentence or had[wish] == _WORDINGS:
            del traits[wish]
    return list(commands.values())


def _traits(wish: Wish) -> tuple[object, ...]:
    first = wish.entities[0]
    target = first.entity_id if "name" in wish.slots else (first.area, first.domain)
    action = (first.domain, wish.ability.action)
    return ("target", target), ("both", target, action), ("action", action), ("area", first.area)
