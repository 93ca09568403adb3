"""Draws one sentence from a template by walking it, as one template can hold millions."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from hassil.expression import (
    Alternative,
    Expression,
    Group,
    ListReference,
    RuleReference,
    Sentence,
    TextChunk,
)
from hassil.intents import RangeSlotList, SlotList, TextSlotList

type Slots = Mapping[str, str | int]

_OURS = ("name", "area")  # Lists that Home Assistant fills from the home.
# Authors put the usual wording first, so each choice is this likely beside the one before it.
_DECAY = 0.15
# A sentence without its optional words is terse to the point of a riddle, so most are kept.
_KEPT = 0.9


@dataclass(frozen=True)
class Sampler:
    """Fills in `slots`, and avoids every branch that needs another."""

    rules: Mapping[str, Sentence]
    lists: Mapping[str, SlotList]
    slots: Slots
    random: Random

    def draw(self, part: Expression) -> str | None:
        """None if there is no way through."""
        if isinstance(part, TextChunk):
            return part.original_text
        if isinstance(part, RuleReference):
            return self.draw(self.rules[part.rule_name].expression)
        if isinstance(part, ListReference):
            text = self._fill(part)
            return text and f"{part.prefix or ''}{text}{part.suffix or ''}"
        if isinstance(part, Alternative):
            return self._choose(part)
        assert isinstance(part, Group)
        # The written order is one of a permutation's, and its items bring their own spaces.
        texts = [
            "" if _is_article(item, part.items[place + 1 :]) else self.draw(item)
            for place, item in enumerate(part.items)
        ]
        return None if None in texts else "".join(filter(None, texts))

    def _choose(self, part: Alternative) -> str | None:
        if part.is_optional and self.random.random() > _KEPT:
            return ""
        left = [item for item in part.items if not (isinstance(item, TextChunk) and item.is_empty)]
        may_be_empty = len(left) < len(part.items)
        while left:
            weights = [_DECAY**place for place in range(len(left))]
            (place,) = self.random.choices(range(len(left)), weights)
            if (text := self.draw(left.pop(place))) is not None:
                return text
        return "" if may_be_empty else None

    def _fill(self, part: ListReference) -> str | None:
        if (value := self.slots.get(part.slot_name)) is None:
            return None
        choices = self.lists.get(part.list_name)
        if part.list_name in _OURS or part.is_inline_range or isinstance(choices, RangeSlotList):
            return str(value)
        known = choices.values if isinstance(choices, TextSlotList) else []
        return next((self.draw(each.text_in) for each in known if each.value_out == value), None)


def _is_article(part: Expression, rest: list[Expression]) -> bool:
    """An optional word just before a name would have to agree with it, so it is left out."""
    if not isinstance(part, Alternative) or not part.is_optional:
        return False
    words = (each for each in rest if not isinstance(each, TextChunk) or each.text.strip())
    following = next(words, None)
    return isinstance(following, ListReference) and following.list_name == "name"
