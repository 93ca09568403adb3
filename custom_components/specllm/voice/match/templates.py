"""Whole-sentence matches from Home Assistant's own agent, without its fuzzy fallback."""

from hassil import RecognizeResult
from homeassistant.components import conversation
from homeassistant.core import HomeAssistant
from homeassistant.helpers import intent

from ..history import QUESTION_MARKS
from ..recall.text import is_unspaced
from ..say.phrasebook import Phrasebook

_SHORTEST_ORDER = 3  # In characters, where a script has no spaces between its words.
# Home Assistant would run the first unchecked, later. The second takes any words for a title.
_NEVER_TRUSTED = ("conversation_command", "search_query")


async def async_recognize(
    hass: HomeAssistant, said: conversation.ConversationInput, chat_log: conversation.ChatLog
) -> RecognizeResult | None:
    """The best match, if it can be trusted. Nothing runs, as the filter turns every match down."""
    results: list[RecognizeResult] = []

    def note(result: RecognizeResult) -> bool:
        results.append(result)
        return True

    await conversation.async_handle_intents(hass, said, chat_log, intent_filter=note)
    known = {handler.intent_type for handler in intent.async_get(hass)}
    best = results[0] if results else None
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


def is_taught(result: RecognizeResult) -> bool:
    """Whether the household wrote the template."""
    return bool((result.intent_metadata or {}).get("hass_custom_sentence"))


def may_be_question(sentence: str, book: Phrasebook) -> bool:
    """Templates ignore punctuation, so they take "Kitchen light on?" for an order."""
    polite = any(word.casefold() in sentence.casefold() for word in book.skip_words)
    return sentence.rstrip().endswith(QUESTION_MARKS) and not polite


def _is_trusted(result: RecognizeResult) -> bool:
    """A wildcard of more than one word may hold a second item, a second order or a "not"."""
    wildcards = [entity for entity in result.entities_list if entity.is_wildcard]
    # "How long has the washer left?" fits a template about a timer of that name.
    refused = (*_NEVER_TRUSTED, *(() if result.intent.name == "HassStartTimer" else ("name",)))
    return is_taught(result) or all(
        entity.name not in refused and _is_one_word(str(entity.value).strip())
        for entity in wildcards
    )


def _is_one_word(text: str) -> bool:
    short = sum(map(is_unspaced, text)) < _SHORTEST_ORDER
    return short and len(text.split()) == 1 and "," not in text
