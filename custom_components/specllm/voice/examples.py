"""A few exchanges made from the home's own things. They teach a small model more than rules do."""

from collections.abc import Iterator

from ..api import Json
from .history import call_message, result_message, with_facts
from .home import Home
from .toolbox import GET_STATE, TIMER, Toolbox, is_scheduler

type Example = tuple[str, list[tuple[str, Json]]]

MOST_DOMAINS = 5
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
# Unprompted, a small model says yes or no without reading the entries.
_ABOUT_A_CALENDAR: list[Json] = [
    {
        "role": "user",
        "content": with_facts("Club calendar:\n- Choir (Monday)\n- Judo (Friday)", "Any sport?"),
    },
    {"role": "assistant", "content": "Yes, judo on Friday."},
]


def examples(home: Home, toolbox: Toolbox) -> list[Json]:
    """Messages for the start of every conversation. They hold no real states."""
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
        *_answered(
            "Is the boat pump on?",
            GET_STATE,
            "boat pump",
            "Boat Pump: off",
            "No, the boat pump is off.",
        ),
        *_answered(
            "Turn off the sauna",
            "turn_off",
            "sauna",
            "Nothing was done. There is no sauna.",
            "Sorry, there is no sauna.",
        ),
        *_answered(
            "Turn on the pump",
            "turn_on",
            "pump",
            "Nothing was done. Ask which one is meant: Boat Pump, Well Pump",
            "The boat pump or the well pump?",
        ),
        {"role": "user", "content": "What is the capital of Peru?"},
        {"role": "assistant", "content": "Lima."},
        {"role": "user", "content": with_facts("Kiln: on\nForge: off", "How many are hot?")},
        {"role": "assistant", "content": "Just 1: the kiln is on."},
        *(_ABOUT_A_CALENDAR if home.of(("calendar",)) else ()),
    ]


def _answered(sentence: str, tool: str, name: str, result: str, answer: str) -> list[Json]:
    """A result followed by speech, without which the model would repeat its call."""
    return [
        {"role": "user", "content": sentence},
        call_message(None, [(f"example_{name}", tool, {"name": name})]),
        result_message(f"example_{name}", result),
        {"role": "assistant", "content": answer},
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
        where = f"(In the {first.area}) " if first.area else ""
        yield f"{where}Turn off the lamp", [("turn_off", {"name": "lamp"})]
        yield "Make the light a bit brighter", [("increase", {"name": "light"})]
    found = [(things[0], *_BY_DOMAIN[d]) for d in _BY_DOMAIN if (things := home.of((d,)))]
    for thing, sentence, verb, values in found[:MOST_DOMAINS]:
        yield sentence.format(thing.name.lower()), [(verb, {"name": thing.name, **values})]
    for name, tool in toolbox.others.items():
        if is_scheduler(tool):
            later = {"command": "Start the fan", "minutes": 5}
            yield "In 5 minutes, start the fan", [(name, later)]
