"""An endless supply of varied prompts, from the templates in prompts.yaml."""

import random
import re
from collections import deque
from importlib import resources

import yaml

_FOLLOW_UP_SHARE = 0.25


class Prompts:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._book = yaml.safe_load((resources.files(__package__) / "prompts.yaml").read_text())
        self.passages: deque[str] = deque(maxlen=64)  # The target's answers, to ask about.

    def draw(self) -> str:
        follow_up = self.passages and self._chance.random() < _FOLLOW_UP_SHARE
        return self._fill(self._chance.choice(self._book["follow_ups" if follow_up else "prompts"]))

    def _fill(self, template: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda match: self._word(match[1]), template)

    def _word(self, name: str) -> str:
        match name:
            case "passage":
                return self._chance.choice(self.passages)
            case "n":
                return str(self._chance.randint(10, 40))
            case "big":
                return str(self._chance.randint(33, 99) * 10)
        return self._fill(self._chance.choice(self._book["words"][name]))
