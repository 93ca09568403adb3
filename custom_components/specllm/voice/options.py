"""Modes, presets and a select's options: the states that each device names for itself."""

from collections.abc import Iterator

from homeassistant.core import State

from .actions import HUMIDIFIER_MODE, STATES, Action
from .home import Entity
from .recall.text import joined
from .step import Step

OPTION = "option"
# By the attribute that lists them: the service that sets one, and its field.
_SETTERS = {
    "hvac_modes": ("set_hvac_mode", "hvac_mode"),
    "preset_modes": ("set_preset_mode", "preset_mode"),
    "fan_modes": ("set_fan_mode", "fan_mode"),
    "available_modes": ("", "mode"),
    "operation_list": ("set_operation_mode", "operation_mode"),
    "options": ("select_option", "option"),
}


def option_words(entity: Entity) -> list[str]:
    """What the model may write for it, beyond the goals that every device has."""
    words = (_word(listed_in, option) for listed_in, option in entity.options)
    return [w for w in dict.fromkeys(words) if w not in STATES or entity.domain != "climate"]


def option_step(entity: Entity, word: str) -> Step | None:
    """The step to the option that a word stands for. A thermostat's own modes come first."""
    for spelled in (_word, lambda listed_in, option: option):
        for listed_in, option in entity.options:
            if joined(word) and joined(spelled(listed_in, option)) == joined(word):
                return _step(entity, listed_in, option)
    return None


def present_options(entity: Entity, state: State) -> Iterator[Step]:
    """The steps that would bring back the options that a state has."""
    for listed_in, option in entity.options:
        if shows_option(step := _step(entity, listed_in, option), state):
            yield step


def shows_option(step: Step, state: State) -> bool:
    [(field, option)] = (step.data or {}).items()
    return bool(str(state.attributes.get(field, state.state)) == option)


def _word(listed_in: str, option: str) -> str:
    return ("fan " if listed_in == "fan_modes" else "") + " ".join(option.replace("_", " ").split())


def _step(entity: Entity, listed_in: str, option: str) -> Step:
    service, field = _SETTERS[listed_in]
    # Home Assistant's names for a thermostat's modes are English, so they are not spoken.
    name = "mode" if listed_in == "hvac_modes" else OPTION
    action = Action(name, f"{entity.domain}.{service}" if service else HUMIDIFIER_MODE)
    return Step(action, entity, OPTION, _word(listed_in, option), data={field: option})
