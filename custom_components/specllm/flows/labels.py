"""Words the engine's models as choices in a form."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector

from ..client.api import Json
from ..const import NO_MODEL
from ..text.phrases import async_phrases


def _tags(phrases: dict[str, str], **notes: bool) -> str:
    return "".join(f" ({phrases[note]})" for note, applies in notes.items() if applies)


def label_without_model(catalogue: Json, status: Json, phrases: dict[str, str]) -> str:
    """Word the choice of no language model like that of a model."""
    recommended = catalogue["recommended"] == NO_MODEL
    tags = _tags(phrases, recommended=recommended, in_use=not status["model_wanted"])
    return f"{phrases['without_model']}{tags}: {phrases['without_model_facts']}"


def _label(model: Json, recommended: str, phrases: dict[str, str]) -> str:
    """Say what a model costs here: "Name (recommended): 6.0 GB download, 2.4 GB RAM, ..."."""
    facts = []
    if model["on_disk"]:
        facts.append(phrases["downloaded"])
    elif model["download_mb"]:
        facts.append(phrases["download_size"].format(size=f"{model['download_mb'] / 1024:.1f}"))
    if model["memory_mb"]:
        facts.append(phrases["memory_size"].format(size=f"{model['memory_mb'] / 1024:.1f}"))
    facts.append(phrases["fits" if model["fits"] else "does_not_fit"])
    if model["command_seconds"]:
        facts.append(phrases["command_time"].format(seconds=f"{model['command_seconds']:.1f}"))
    if model["failed"]:
        facts.append(phrases["failed_self_test"])
    if model["weak_at_control"]:
        facts.append(phrases["weak_at_control"])
    if model["has_language"] is False:
        facts.append(phrases["lacks_language"])
    if score := model["score"]:
        facts.append(phrases["public_score"].format(percent=score["commands"]))
    if not model["measured"]:
        facts.append(phrases["untested"])
    tags = _tags(phrases, recommended=model["id"] == recommended, in_use=model["default"])
    return f"{model['name']}{tags}: {' · '.join(facts)}"


def model_picker(options: list[selector.SelectOptionDict]) -> selector.SelectSelector:
    """A list, since the rows of a dropdown do not grow, and these labels overprint on a phone."""
    return selector.SelectSelector({"options": options, "mode": selector.SelectSelectorMode.LIST})


async def async_model_options(
    hass: HomeAssistant, catalogue: Json
) -> list[selector.SelectOptionDict]:
    """Give a choice for each of the engine's models."""
    phrases = await async_phrases(hass)
    return [
        {"value": model["id"], "label": _label(model, catalogue["recommended"], phrases)}
        for model in catalogue["models"]
    ]
