"""Says what was done, from the steps' real results, with no second trip to the model."""

from collections.abc import Sequence
from functools import lru_cache

from home_assistant_intents import get_intents, get_languages
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import TemplateError
from homeassistant.helpers.template import Template, TemplateState
from homeassistant.util import language as language_util

from .actions import Step
from .verbs import LEVELS, OFF, ON

type Templates = dict[str, dict[str, str]]

MOST_NAMED = 3
# In English we name the targets. Each pair is for a change that shows, and one still under way.
_ENGLISH = {
    (ON, "lock"): ("Locked {}", "Locking {}"),
    (OFF, "lock"): ("Unlocked {}", "Unlocking {}"),
    **{(ON, domain): ("Opened {}", "Opening {}") for domain in ("cover", "valve")},
    **{(OFF, domain): ("Closed {}", "Closing {}") for domain in ("cover", "valve")},
    **{(ON, domain): ("Pressed {}",) for domain in ("button", "input_button")},
    (ON, "scene"): ("Activated {}",),
    (ON, "script"): ("Ran {}",),
    (ON, ""): ("Turned on {}", "Turning on {}"),
    (OFF, ""): ("Turned off {}", "Turning off {}"),
    ("HassMediaPause", ""): ("Paused {}", "Pausing {}"),
    ("HassMediaUnpause", ""): ("Resumed {}", "Resuming {}"),
    ("HassMediaNext", ""): ("Next track on {}",),
    ("HassMediaPrevious", ""): ("Previous track on {}",),
    ("HassMediaPlayerMute", ""): ("Muted {}",),
    ("HassMediaPlayerUnmute", ""): ("Unmuted {}",),
    ("HassSetVolumeRelative", ""): ("Turned {} {volume_step}",),
    ("HassLightSet", ""): ("Changed the color of {}",),
    ("HassStopMoving", ""): ("Stopped {}",),
    ("HassListAddItem", ""): ("Added {item} to {}",),
    ("HassListCompleteItem", ""): ("Checked off {item} on {}",),
    ("HassListRemoveItem", ""): ("Removed {item} from {}",),
    **{(name, ""): ("Started {}",) for name in ("HassVacuumStart", "HassLawnMowerStartMowing")},
    **{(name, ""): ("Sent {} home",) for name in ("HassVacuumReturnToBase", "HassLawnMowerDock")},
}
# "Turned on" would be the wrong thing to say of these.
_OWN_TEMPLATE = ("lock", "cover", "valve", "scene", "script", "button", "input_button")


def report(steps: Sequence[Step]) -> str:
    """In English, what worked and what did not. The model is told this, too."""
    groups: dict[str, list[Step]] = {}
    for step in sorted(steps, key=lambda step: not step.error):
        groups.setdefault(_english(step), []).append(step)
    return " ".join(text.replace("\0", _names(group)) + "." for text, group in groups.items())


async def async_confirm(hass: HomeAssistant, steps: Sequence[Step], language: str) -> str | None:
    """A confirmation of steps that all worked, or None if the language has no words for one."""
    in_english = is_english(language)
    ours = [step for step in steps if in_english and step.thing]
    sentences = [report(ours)] if ours else []
    if rest := [step for step in steps if step not in ours]:
        templates = await hass.async_add_executor_job(_load_templates, language)
        for step in rest:
            alike = sum(other.intent == step.intent for other in rest)
            if step.pending or not (text := _render(hass, templates, step, alike > 1)):
                return None
            sentences.append(text if text[-1] in ".!。" else f"{text}.")
    return " ".join(dict.fromkeys(sentences))


def is_english(language: str) -> bool:
    return language.casefold().replace("_", "-").partition("-")[0] == "en"


def _english(step: Step) -> str:
    """A sentence with a null character where the names go."""
    if step.error:
        return f"Failed for \0: {step.error}"
    domain = step.thing.domain if step.thing else ""
    if (level := LEVELS.get(domain)) and level.slot in step.slots:
        unit = "%" if level.unit == "%" else " degrees"
        return f"{'Setting' if step.pending else 'Set'} \0 to {step.slots[level.slot]:g}{unit}"
    forms = _ENGLISH.get((step.intent, domain)) or _ENGLISH.get((step.intent, ""), ("Done",))
    return forms[-1 if step.pending else 0].format("\0", **step.slots)


def _names(steps: Sequence[Step]) -> str:
    names = [step.thing.label if step.thing else "the timer" for step in steps]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


@lru_cache(maxsize=8)
def _load_templates(language: str) -> Templates:
    """Home Assistant's own responses. This reads a file."""
    matches = language_util.matches(language, set(get_languages()))
    intents = get_intents(matches[0]) if matches else None
    return dict((intents or {}).get("responses", {}).get("intents", {}))


def _render(hass: HomeAssistant, templates: Templates, step: Step, several: bool) -> str | None:
    offered, domain = templates.get(step.intent, {}), step.thing.domain if step.thing else ""
    if step.intent not in (ON, OFF):
        keys = [key for key in offered if key.startswith(tuple(step.slots))] + ["default"]
    elif domain in _OWN_TEMPLATE:
        keys = [domain]
    else:
        keys = [f"{domain}s_area"] * several + [domain, "default"]
    source = next((offered[key] for key in keys if key in offered), None)
    if source is None:
        return None
    state = hass.states.get(step.thing.entity_id) if step.thing else None
    slots = {key: str(value) for key, value in step.slots.items()}
    slots |= {"name": step.thing.name, "area": step.thing.area} if step.thing else {}
    variables = {
        "slots": slots | step.result.get("speech_slots", {}),
        "state": TemplateState(hass, state) if state else None,
    }
    try:
        text = Template(source, hass).async_render(variables, parse_result=False, strict=True)
    except TemplateError:
        return None
    return None if "None" in text else " ".join(text.split())
