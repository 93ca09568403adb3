"""What is typed into the Memory list. A routine or a name is read and checked like a sentence."""

import re
from dataclasses import replace

from homeassistant.core import Context
from homeassistant.helpers import entity_registry as er

from ..client.exceptions import SpecLLMError
from ..const import DOMAIN, SUBENTRY_CONVERSATION
from .abilities import async_plan, memory, routines
from .act.keeping import steps_now
from .check.gate import async_check
from .context import TurnContext
from .household import Household
from .link.reader import LONGEST_SENTENCE, PATIENCE_SECONDS
from .link.text import joined
from .say.outcomes import words_for
from .say.phrasebook import Phrasebook
from .thresholds import SURE
from .types import Caller, Note, Outcome, Plan, Reading, UnplannedError

_QUOTES = "\"'“”„«»‘’「」"


class TypedError(Exception):
    """`key` is one of the integration's exceptions, and the text is what the agent would say."""

    def __init__(self, key: str, detail: str = "") -> None:
        super().__init__(detail)
        self.key = key


async def async_note_for(
    household: Household, text: str, old: Note | None, origin: Context
) -> Note:
    """The note that a new or an edited item stands for. Raises TypedError."""
    if old and old.steps and (words := _renaming(old, text)):
        return replace(old, text=text, words=words)
    must_be_read = bool(old and old.words)
    if (caller := _caller(household, origin)) is None:
        return _fact(text, "memory_no_reader" * must_be_read)
    context = await household.async_context(caller, origin)
    parts, more = _parts(context.phrasebook, text), context.phrasebook.text("more", count="\0")
    if old and old.steps and re.search(re.escape(more).replace("\0", r"\d+"), text):
        raise TypedError("memory_shortened")
    try:
        reading, plan = await _understand(household, context, text, parts)
    except SpecLLMError:
        return _fact(text, "memory_no_reader" * bool(parts or must_be_read))
    if plan is None:
        return _fact(text, "memory_form" * must_be_read)
    # The item shows what was understood, and typing it is as deliberate as a yes.
    policy = await household.async_policy(caller)
    verdict = await async_check(
        context, policy, replace(plan, agreed=plan.confidence >= SURE and not plan.doubts)
    )
    kept = [
        step.record for step in steps_now(context, verdict.allowed) if step.action == "remember"
    ]
    if verdict.refusals or not kept or not isinstance(kept[0], Note):
        raise TypedError("memory_unclear", words_for(context, Outcome(reading, verdict)))
    return kept[0]


async def _understand(
    household: Household, context: TurnContext, text: str, parts: tuple[str, str] | None
) -> tuple[Reading, Plan | None]:
    """There is no plan for a fact. Raises SpecLLMError."""
    if parts:
        home, meant = context.home, joined(parts[1])
        named = [e for e in home.entities if meant in map(joined, (*e.names, home.label(e)))]
        if len(named) == 1:
            return Reading(text, "teach.name"), memory.naming(context, parts[0], named[0])
    if not household.reader.is_up:
        raise SpecLLMError("the reader is not ready")
    await household.async_brief_reader(PATIENCE_SECONDS)
    sentence = (parts[1] if parts else text)[:LONGEST_SENTENCE]
    reading = await household.reader.async_read(sentence, context.caller.language)
    if not parts:
        is_lesson = reading.kind in ("teach", "teach.add", "teach.name")
        return reading, await async_plan(context, reading) if is_lesson else None
    if reading.kind not in ("device", "play"):
        return reading, None
    try:
        plan = await routines.holding(context, reading, parts[0])
    except UnplannedError as err:
        return reading, err.plan
    return reading, replace(plan, confidence=plan.confidence * reading.words_confidence)


def _fact(text: str, unless: str) -> Note:
    if unless:
        raise TypedError(unless)
    return Note(text=text)


def _caller(household: Household, origin: Context) -> Caller | None:
    """As if it were said to the engine's first agent, in Home Assistant's own language."""
    hass = household.hass
    for key, subentry in household.entry.subentries.items():
        agent = er.async_get(hass).async_get_entity_id("conversation", DOMAIN, key)
        if agent and subentry.subentry_type == SUBENTRY_CONVERSATION:
            return Caller(agent, key, hass.config.language, origin.user_id)
    return None


def _renaming(old: Note, text: str) -> str:
    """The new words, if nothing else has changed."""
    before, _, after = old.text.partition(old.words)
    match = re.fullmatch(f"{re.escape(before)}(.+){re.escape(after)}", text)
    return match[1].strip() if match and after and joined(match[1]) else ""


def _parts(book: Phrasebook, text: str) -> tuple[str, str] | None:
    """The words and what they mean, from the form in which the list shows them."""
    pattern = re.escape(book.text("means", phrase="\0", value="\1"))
    pattern = re.sub(f"[{_QUOTES}]", f"[{_QUOTES}]", pattern).replace(r"\ ", r"\s*")
    pattern = pattern.replace("\0", "(?P<words>.+?)").replace("\1", "(?P<meaning>.+)")
    match = re.fullmatch(pattern, text, re.IGNORECASE)
    return (match["words"].strip(), match["meaning"].strip()) if match else None
