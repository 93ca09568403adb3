"""The prefix that stays cached (rules, the home, examples), and the few lines that do not."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ..api import Json
from .examples import examples
from .home import Home, Thing
from .targets import Situation
from .toolbox import Toolbox, to_text
from .words import stems

# About 900 tokens. A home that takes more is outlined, and its things come with each sentence.
HOME_CHARACTERS = 3000
MOST_RELEVANT = 6
MOST_SUGGESTED = 200

ROLE = (
    "You are the voice assistant of this home. "
    "Answer in one short, plain sentence, in the user's language."
)
CONTROL = (
    "Call a function for every command, with the name that the user said. "
    "For a group, give its kind as the name, and its area or floor. "
    "Never guess a state: use get_state. Write numbers as digits."
)
NO_CONTROL = "You cannot see or control any device. If asked to, say that device control is off."
_KINDS = {"media_player": "player", "todo": "list", "climate": "thermostat", "binary_sensor": ""}


class Prompt:
    """What the model is told about one home."""

    def __init__(self, home: Home, toolbox: Toolbox, steady: Sequence[str]) -> None:
        self._home = home
        parts = [ROLE, CONTROL if toolbox.sees_home else NO_CONTROL]
        self._unlisted: Sequence[Thing] = ()
        if toolbox.sees_home:
            description, self._unlisted = _describe(home)
            parts.append(description)
        self.messages = [{"role": "system", "content": "\n".join([*parts, *steady])}]
        self.messages += examples(home, toolbox)
        self.prefix: Json = {"messages": self.messages}
        if tools := toolbox.schemas():
            self.prefix["tools"] = tools

    def relevant(self, at: Situation) -> list[str]:
        """A line on the things that the sentence may mean and the prefix does not list."""
        found = [thing for thing in _ranked(self._unlisted, at) if at.sentence.hits(thing)]
        found = at.sentence.best_described(found)
        if not found:
            return []
        more = f" and {len(found) - MOST_RELEVANT} more" if found[MOST_RELEVANT:] else ""
        return ["; ".join(_by_area(found[:MOST_RELEVANT])) + more]

    def suggested(self, at: Situation) -> Sequence[Thing]:
        """The things whose names go into the schemas."""
        things = self._home.things
        return _ranked(things, at)[:MOST_SUGGESTED] if things[MOST_SUGGESTED:] else things


def _ranked(things: Sequence[Thing], at: Situation) -> list[Thing]:
    return sorted(things, key=lambda thing: (-len(at.sentence.hits(thing)), thing.area != at.room))


def _describe(home: Home) -> tuple[str, Sequence[Thing]]:
    """The fullest description that fits, and the things that it leaves out."""
    sensors = home.of(("sensor", "binary_sensor"))
    for unlisted in ([], sensors):
        left_out = set(unlisted)
        lines = _by_area([thing for thing in home.things if thing not in left_out])
        note = ["Sensors are not listed."] if unlisted else []
        if len(text := "\n".join(["Devices by area:", *lines, *note])) <= HOME_CHARACTERS:
            return text, unlisted
    places = list(dict.fromkeys(p for t in home.things for p in t.floors[:1] + t.areas[:1]))
    shown = [
        p for at, p in enumerate(places) if len("".join(places[: at + 1])) < HOME_CHARACTERS / 2
    ]
    more = f" and {len(places) - len(shown)} more" if len(shown) < len(places) else ""
    note_ = "There are too many devices to list. Likely ones come with each request."
    return f"Areas and floors: {', '.join(map(_quoted, shown))}{more}.\n{note_}", home.things


def _by_area(things: Iterable[Thing]) -> list[str]:
    lines = []
    ordered = sorted(things, key=lambda thing: (not thing.areas, thing.floors, thing.areas))
    for (areas, floors), group in groupby(ordered, lambda thing: (thing.areas, thing.floors)):
        place = (_aliased(areas) or "Other") + (f" ({_aliased(floors)})" if floors else "")
        lines.append(f"{place}: {', '.join(dict.fromkeys(map(_entry, group)))}")
    return lines


def _entry(thing: Thing) -> str:
    """Its names, and its kind unless they give it away."""
    kind = _KINDS.get(thing.domain, thing.domain)
    if thing.domain in ("cover", "media_player", "sensor", "binary_sensor"):
        kind = thing.device_class or kind
    plain = stems(kind) <= thing.name_words
    return _aliased(thing.names) + ("" if plain else f" [{kind}]")


def _aliased(names: Sequence[str]) -> str:
    return " or ".join(map(_quoted, names))


def _quoted(name: str) -> str:
    return to_text(name) if any(mark in name for mark in ',;:"[(') else name
