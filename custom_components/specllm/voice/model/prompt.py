"""The planning prompt: a prefix that stays cached, and the few lines that do not."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from ..home import Entity, Home
from ..kinds import kind_of
from ..options import option_words
from ..recall.text import contains
from ..situation import Situation
from ..toolbox import Toolbox, to_text
from .calls import schemas
from .examples import EXAMPLES
from .messages import system

# About 900 tokens. A home that takes more is outlined, and its entities come with each sentence.
HOME_CHARACTERS = 3000
MOST_RECALLED = 4
MOST_OPTIONS = 10

RULES = (
    "Someone at home speaks, in any language, and may be misheard. Write what they want as calls. "
    "Copy names from the list, untranslated. "
    "For a group, give its kind in English, and its area."
)
_UNSAID_KINDS = ("switch", "sensor")


class PlanningPrefix(dict[str, Any]):
    """A request's `messages` and `tools`, with what they were made from."""

    home: Home
    instructions: tuple[str, ...]

    def can_stand_in_for(self, wanted: PlanningPrefix) -> bool:
        """Whether a note about the changed entities makes this as good as `wanted`.

        A note cannot add a tool, take back an instruction, or describe another home.
        """
        frames = ((p["tools"], p.instructions, p.home.fahrenheit) for p in (self, wanted))
        old, new = _descriptions(self.home), _descriptions(wanted.home)
        return next(frames) == next(frames) and 2 * len(old & new) >= max(len(old), len(new))


def planning_prefix(home: Home, toolbox: Toolbox, steady: Sequence[str]) -> PlanningPrefix:
    """Rules, the home, the household's instructions, and examples."""
    if toolbox.sees_home:
        unit = "Temperatures are in °F." if home.fahrenheit else ""
        messages = [system(RULES, _describe(home)[0], unit, *steady), *EXAMPLES]
    else:
        messages = [system(*steady)] if steady else [system(RULES)]
    prefix = PlanningPrefix(messages=messages, tools=schemas(toolbox))
    prefix.home, prefix.instructions = home, tuple(steady)
    return prefix


def recalled_line(at: Situation, described: Home) -> str:
    """The entities that the sentence may mean, and that the prefix for `described` lacks."""
    unlisted = _describe(at.home)[1]
    listed = frozenset[tuple[object, ...]]()
    if described is not at.home:
        listed = _descriptions(described) - set(map(_description, _describe(described)[1]))
        candidates = (e for e in (*at.recalled.named, *at.recalled.likely) if e.domain != "script")
        unlisted = frozenset(e for e in candidates if _description(e) not in listed)
    likely = [entity for entity in at.recalled.named or at.recalled.likely if entity in unlisted]
    likely = [e for e in likely if set(e.places) & set(at.recalled.places)] or likely
    more = f" and {len(likely) - MOST_RECALLED} more" if likely[MOST_RECALLED:] else ""
    return "; ".join(_by_area(likely[:MOST_RECALLED], {each[:2] for each in listed})) + more


def _description(entity: Entity) -> tuple[object, ...]:
    return entity.floors, entity.areas, _entry(entity)


@lru_cache(maxsize=2)
def _descriptions(home: Home) -> frozenset[tuple[object, ...]]:
    return frozenset(map(_description, home.entities))


@lru_cache(maxsize=2)
def _describe(home: Home) -> tuple[str, frozenset[Entity]]:
    """The fullest description that fits, and what it leaves out. Scripts are listed as tools."""
    devices = [entity for entity in home.entities if entity.domain != "script"]
    sensors = frozenset(home.of(("sensor", "binary_sensor")))
    for unlisted in (frozenset[Entity](), sensors):
        listed = [entity for entity in devices if entity not in unlisted]
        if sum(len(entity.name) for entity in listed) > HOME_CHARACTERS:
            continue
        note = ["Sensors are not listed."] if unlisted else []
        if len(text := "\n".join(["The home:", *_by_area(listed), *note])) <= HOME_CHARACTERS:
            return text, unlisted
    places = list(dict.fromkeys(p for e in devices for p in e.floors[:1] + e.areas[:1]))
    shown = [
        p for at, p in enumerate(places) if len("".join(places[: at + 1])) < HOME_CHARACTERS / 2
    ]
    more = f" and {len(places) - len(shown)} more" if len(shown) < len(places) else ""
    note_ = "There are too many devices to list. Likely ones come with each request."
    text = f"Areas and floors: {', '.join(map(_quoted, shown))}{more}.\n{note_}"
    return text, frozenset(devices)


def _by_area(entities: Iterable[Entity], introduced: Container[object] = ()) -> list[str]:
    """`introduced` has the floors and areas whose aliases the model has already been told."""
    lines = []
    ordered = sorted(entities, key=lambda entity: (not entity.areas, entity.floors, entity.areas))
    for (areas, floors), group in groupby(ordered, lambda entity: (entity.areas, entity.floors)):
        place = (_aliased(areas) or "Other") + (f" ({_aliased(floors)})" if floors else "")
        if areas and (floors, areas) in introduced:
            place = _quoted(areas[0])
        lines.append(f"{place}: {', '.join(dict.fromkeys(map(_entry, group)))}")
    return lines


def _entry(entity: Entity) -> str:
    """Its names, and its kind unless they give it away, and its modes."""
    kind = kind_of(entity)
    plain = kind in _UNSAID_KINDS or any(contains(name, kind) for name in entity.names)
    notes = [*([] if plain else [kind]), *map(_quoted, option_words(entity)[:MOST_OPTIONS])]
    return _aliased(entity.names) + (f" [{', '.join(notes)}]" if notes else "")


def _aliased(names: Sequence[str]) -> str:
    return " or ".join(map(_quoted, names))


def _quoted(name: str) -> str:
    return to_text(name) if any(mark in name for mark in ',;:"[(') else name
