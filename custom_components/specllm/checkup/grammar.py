"""Puts a wish into the words of Home Assistant's templates. All of it blocks."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from random import Random
from typing import Any

from hassil.expression import Sentence, Sequence
from hassil.intents import IntentData, Intents, SlotList, TextSlotList
from hassil.recognize import recognize_best
from home_assistant_intents import get_intents, get_languages
from homeassistant.util import language as language_util

from ..voice.home.entities import Entity, Home
from .sampler import Sampler, Slots
from .wishes import OFF, ON, Wish

_TRIES = 8

type _Template = tuple[IntentData, Sentence, float]  # With how often to draw from it.


def template_language(language: str) -> str | None:
    """The variant that Home Assistant's own agent would read, if any. This alone does not block."""
    return next(iter(language_util.matches(language, get_languages())), None)


class Grammar:
    """One language's templates, with one home's names."""

    def __init__(self, home: Home, language: str) -> None:
        self._language = template_language(language) or language
        self._intents = Intents.from_dict(get_intents(self._language) or {})
        self._fitting: dict[tuple[object, ...], list[_Template]] = {}
        self._names = [(name, entity) for entity in home.entities for name in entity.names]
        areas = {entity.place for entity in home.entities if entity.place}
        self._places = {
            "area": sorted({name for area in areas for name in area.names}),
            "floor": sorted({name for area in areas if area.floor for name in area.floor.names}),
        }

    def templates(self, wish: Wish) -> list[_Template]:
        """Those that may be able to say it."""
        key = (wish.ability, wish.domain, wish.entities[0].device_class, *wish.slots)
        if key not in self._fitting:
            self._fitting[key] = list(self._find(wish))
        return self._fitting[key]

    def say(self, wish: Wish, value: int | None, random: Random) -> str | None:
        """A sentence that Home Assistant's matcher reads back as this wish, if one turns up."""
        slots: dict[str, str | int] = dict(wish.slots)
        if value is not None:
            slots[wish.ability.slot] = value
        templates = self.templates(wish)
        weights = [weight for _, _, weight in templates]
        for block, template, _ in random.choices(templates, weights, k=_TRIES):
            lists = self._intents.slot_lists | block.slot_lists
            sampler = Sampler(self._rules(block), lists, slots, random)
            sentence = " ".join((sampler.draw(template.expression) or "").split())
            if _is_fair(sentence, wish) and self._means(sentence, wish, slots):
                return sentence
        return None

    def _rules(self, block: IntentData) -> dict[str, Sentence]:
        return self._intents.expansion_rules | block.expansion_rules

    def _find(self, wish: Wish) -> Iterator[_Template]:
        intent = self._intents.intents.get(wish.ability.intent)
        needed = {*wish.slots, wish.ability.slot} - {""}
        for block in intent.data if intent else ():
            if not _suits(block, wish):
                continue
            for place, template in enumerate(block.sentences, 1):
                lists = Sequence([template.expression]).list_references(self._rules(block))
                offered = {each.slot_name for each in lists} | block.slots.keys()
                if needed <= offered and offered & {"name", "area", "floor"} <= needed:
                    yield block, template, 1 / place**2

    def _lists(self, sentence: str) -> dict[str, SlotList]:
        """Only the names that it contains, or a large home would take minutes."""
        text = sentence.casefold()
        lists: dict[str, SlotList] = {
            key: TextSlotList.from_strings(
                [name for name in names if name.casefold() in text], allow_template=False
            )
            for key, names in self._places.items()
        }
        named = [(name, name, _facts(e)) for name, e in self._names if name.casefold() in text]
        return lists | {"name": TextSlotList.from_tuples(named, allow_template=False)}

    def _means(self, sentence: str, wish: Wish, slots: Slots) -> bool:
        result = recognize_best(
            sentence,
            self._intents,
            self._lists(sentence),
            language=self._language,
            best_slot_name="name",
        )
        if result is None or result.intent.name != wish.ability.intent:
            return False
        heard = {name: entity.value for name, entity in result.entities.items()}
        return slots.keys() <= heard.keys() and _agrees(
            heard, {**_facts(wish.entities[0]), **slots}
        )


def _is_fair(sentence: str, wish: Wish) -> bool:
    """Templates accept more than anyone says, such as a bare name or a word said twice."""
    words = sentence.replace(wish.slots.get("name", " "), " ").split()
    return bool(words) and all(word != following for word, following in pairwise(words))


def _facts(entity: Entity) -> dict[str, str]:
    return {"domain": entity.domain, "device_class": entity.device_class}


def _suits(block: IntentData, wish: Wish) -> bool:
    """Unless a template is bound to the domain, it might "turn off" a lock to unlock it."""
    bound = "domain" in block.requires_context | block.slots or wish.ability.intent not in (ON, OFF)
    facts = _facts(wish.entities[0])
    return bound and _agrees(block.requires_context, facts) and _agrees(block.slots, facts)


def _agrees(demands: Mapping[str, Any], facts: Slots) -> bool:
    """A demand is one value, or a list of those allowed."""
    return all(
        facts.get(name) in (allowed if isinstance(allowed, list) else [allowed])
        for name, allowed in demands.items()
    )
