"""A few exchanges made from the home's own things. They teach a small model more than rules do."""

from collections.abc import Iterator

from ..api import Json
from .history import call_message
from .home import Home
from .toolbox import GET_STATE, TIMER, Toolbox, is_scheduler

type Example = tuple[str, list[tuple[str, Json]]]

MOST_PER_DOMAIN = 6
# For each domain: a sentence about one of its things, the verb, and the values.
_BY_DOMAIN: dict[str, tuple[str, str, Json]] = {
    "todo": ("Put stamps on my {} list", "add_to_list", {"item": "stamps"}),
    "media_player": ("Skip this one on the {}", "next_track", {}),
    "vacuum": ("Send {} back", "dock", {}),
    "cover": ("Shut the {}", "close", {}),
    "lock": ("Lock the {}", "lock", {}),
    "climate": ("Make the {} 19 degrees", "set_temperature", {"degrees": 19}),
    "fan": ("{} to 40%", "set_speed", {"percent": 40}),
}


def examples(home: Home, toolbox: Toolbox) -> list[Json]:
    """Messages for the start of every conversation. They hold no states, which would go stale."""
    if not toolbox.sees_home:
        return []
    messages: list[Json] = []
    offered = {*toolbox.verbs, *toolbox.others, GET_STATE, TIMER}
    for sentence, calls in _exchanges(home, toolbox):
        if all(name in offered for name, _ in calls):
            numbered = [(f"example_{len(messages)}_{at}", *call) for at, call in enumerate(calls)]
            messages += ({"role": "user", "content": sentence}, call_message(None, numbered))
    return [
        *messages,
        {"role": "user", "content": "What is the capital of Peru?"},
        {"role": "assistant", "content": "Lima is the capital of Peru."},
    ]


def _exchanges(home: Home, toolbox: Toolbox) -> Iterator[Example]:
    if lights := home.of(("light",)):
        first, last = lights[0], lights[-1]
        yield (
            f"Switch on the {first.name.lower()} and dim the {last.name.lower()} to 30%",
            [
                ("turn_on", {"name": first.name}),
                ("set_brightness", {"name": last.name, "percent": 30}),
            ],
        )
        if place := (last.floors or last.areas or ("",))[0]:
            yield f"{place} lights off", [("turn_off", {"name": "lights", "area": place})]
        yield "Make the light a bit brighter", [("increase", {"name": "light"})]
    found = [(things[0], *_BY_DOMAIN[d]) for d in _BY_DOMAIN if (things := home.of((d,)))]
    for thing, sentence, verb, values in found[:MOST_PER_DOMAIN]:
        yield sentence.format(thing.name.lower()), [(verb, {"name": thing.name, **values})]
    for name, tool in toolbox.others.items():
        if is_scheduler(tool):
            later = {"command": "Turn off the fan", "minutes": 5}
            yield "Turn off the fan in 5 minutes", [(name, later)]
    if home.things:
        thing = home.things[-1]
        yield f"How is the {thing.name.lower()}?", [(GET_STATE, {"name": thing.name})]
