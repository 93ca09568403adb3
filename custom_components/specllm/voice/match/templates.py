"""Whole-sentence matches of Home Assistant's templates, without its fuzzy fallback."""

from typing import Any

from hassil import RecognizeResult, SlotList, TextSlotList, recognize_best
from hassil.util import remove_punctuation
from homeassistant.components import conversation
from homeassistant.components.conversation.const import METADATA_CUSTOM_SENTENCE
from homeassistant.core import HomeAssistant
from homeassistant.helpers import intent

from ..context import TurnContext
from ..link.text import is_unspaced, letters

_SHORTEST_ORDER = 3  # In characters, where a script has no spaces between its words.
# Home Assistant would run the first unchecked, later. The second takes any words for a title.
_NEVER_TRUSTED = ("conversation_command", "search_query")


async def async_recognize(context: TurnContext, sentence: str) -> RecognizeResult | None:
    """The best match, if it can be trusted.

    Home Assistant's own agent would list every entity's name in the event loop, for seconds in a
    large home. Only its templates are taken from it, with the household's among them.
    """
    hass, language = context.hass, context.caller.language
    default: Any = conversation.async_get_agent(hass, None)
    if (loaded := await default.async_get_or_load_intents(language)) is None:
        return None

    def recognize() -> RecognizeResult | None:
        room = {"area": {"value": context.room.name, "text": ""}} if context.room else None
        return recognize_best(
            sentence,
            loaded.intents,
            _slot_lists(context, sentence),
            intent_context=room,
            language=language,
            best_metadata_key=METADATA_CUSTOM_SENTENCE,
            best_slot_name="name",
        )

    best = await hass.async_add_executor_job(recognize)
    known = {handler.intent_type for handler in intent.async_get(hass)}
    return best if best and best.intent.name in known and _is_trusted(best) else None


async def async_hand_over(
    hass: HomeAssistant,
    said: conversation.ConversationInput,
    chat_log: conversation.ChatLog,
    result: RecognizeResult,
) -> intent.IntentResponse | None:
    """Let Home Assistant carry out a match. None if it found nothing to do it to."""
    response = await conversation.async_handle_intents(
        hass, said, chat_log, intent_filter=lambda other: other.intent is not result.intent
    )
    if response is None or response.error_code is intent.IntentResponseErrorCode.NO_VALID_TARGETS:
        return None
    is_query = response.response_type is intent.IntentResponseType.QUERY_ANSWER
    found = response.matched_states or response.unmatched_states or response.speech_slots
    return response if found or not is_query else None


def is_households(result: RecognizeResult) -> bool:
    """Whether the household wrote the template."""
    return bool((result.intent_metadata or {}).get(METADATA_CUSTOM_SENTENCE))


def _slot_lists(context: TurnContext, sentence: str) -> dict[str, SlotList]:
    """Only the names that the sentence has, since each one slows the matching."""
    said = letters(sentence)
    names = [
        (
            remove_punctuation(name).strip(),
            name,
            {"domain": e.domain, "device_class": e.device_class},
        )
        for e in context.home.entities
        for name in e.names
        if letters(name) and letters(name) in said
    ]
    lists: dict[str, SlotList] = {"name": TextSlotList.from_tuples(names, allow_template=False)}
    for key in ("area", "floor"):
        places = [
            p for p in context.home.places.values() if p.id.startswith("floor.") == (key == "floor")
        ]
        pairs = [
            (remove_punctuation(n).strip(), p.name)
            for p in places
            for n in p.names
            if letters(n) in said
        ]
        lists[key] = TextSlotList.from_tuples(pairs, allow_template=False)
    return lists


def _is_trusted(result: RecognizeResult) -> bool:
    """A wildcard of more than one word may hold a second item, a second order or a "not"."""
    wildcards = [entity for entity in result.entities_list if entity.is_wildcard]
    # "How long has the washer left?" fits a template about a timer of that name.
    refused = (*_NEVER_TRUSTED, *(() if result.intent.name == "HassStartTimer" else ("name",)))
    return is_households(result) or all(
        entity.name not in refused and _is_one_word(str(entity.value).strip())
        for entity in wildcards
    )


def _is_one_word(text: str) -> bool:
    short = sum(map(is_unspaced, text)) < _SHORTEST_ORDER
    return short and len(text.split()) == 1 and "," not in text
