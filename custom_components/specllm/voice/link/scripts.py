"""Finds the scripts and scenes that a sentence may be about, when it is no plain order."""

from ..context import TurnContext
from ..home.entities import Entity
from ..home.scripts import description_of
from ..pacing import paced
from ..thresholds import MEANS_ALIKE
from .reader import Reader
from .text import is_said, shared_words

MOST_COMPARED, MOST_SHOWN = 200, 2
_ABOUT_CHARACTERS = 140


def resembles(names: tuple[str, ...], sentence: str) -> bool:
    """Whether a sentence has a name, or the verb that begins one, as in "Blink a Light"."""
    return any(is_said(name, sentence) or shared_words(name.split()[0], sentence) for name in names)


async def async_likely_scripts(context: TurnContext, reader: Reader, sentence: str) -> list[Entity]:
    """Those that it names, or else the nearest in meaning. Raises SpecLLMError."""
    known = context.home.of("script", "scene")
    named = [e async for e in paced(known) if any(is_said(name, sentence) for name in e.names)]
    if named or not known or not reader.is_up:
        return named[:MOST_SHOWN]
    known = known[:MOST_COMPARED]
    texts = [f"{', '.join(entity.names)}. {about(context, entity)}" for entity in known]
    scores = dict(zip(known, await reader.async_likeness(sentence, texts), strict=True))
    likely = [entity for entity in known if scores[entity] >= MEANS_ALIKE]
    return sorted(likely, key=lambda entity: -scores[entity])[:MOST_SHOWN]


def about(context: TurnContext, entity: Entity) -> str:
    """The start of a script's description."""
    if entity.domain != "script":
        return ""
    text = description_of(context.hass, entity.entity_id)["description"]
    return " ".join(text.partition(". ")[0].split())[:_ABOUT_CHARACTERS]
