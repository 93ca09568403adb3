"""A sentence's way through the stages. No other file knows their order.

Match, or else read and link, with the model where the reader is unsure. Then check, act and say.
"""

import asyncio
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic

from hassil import RecognizeResult
from homeassistant.components import conversation
from homeassistant.components.conversation import ChatLog, ConversationInput, ConversationResult
from homeassistant.core import Context
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..const import CONF_FALLBACK_AGENT, CONF_MATCH_SENTENCES, CONF_QUICK_CONFIRMATIONS
from ..entities.turns import TurnFigures
from ..entity import SpecLLMSubentryEntity
from .abilities import async_plan, routines
from .abilities.alarms import while_ringing
from .abilities.undo import as_if_undone, corrected
from .act.handover import async_fall_back, can_control
from .act.steps import async_act
from .check.gate import NO_CONTROL, async_check
from .check.policy import Policy
from .context import Dialogue, TurnContext
from .home.entities import Home
from .household import Household
from .link import followups
from .link.reader import LONGEST_SENTENCE, PATIENCE_SECONDS
from .link.taught import async_read_with, is_taught, meanings_in
from .match import readings, templates
from .match.phrases import taught
from .model.opinion import Opinion, async_reconsider, async_take_up
from .model.session import Consultation, LanguageModel
from .say.chat_log import Reply
from .say.reply import async_pass_on, async_say
from .thresholds import SURE, SURE_ENOUGH
from .types import Caller, Correction, Outcome, Plan, Reading, Refusal, Route, Step, Verdict

_TOO_LONG = Refusal("too_long", f"it has over {LONGEST_SENTENCE} characters")
_IGNORED = Refusal("nothing", "a correction says that it asks for nothing")


@dataclass(frozen=True)
class Turn:
    sentence: str
    context: TurnContext
    policy: Policy
    model: Consultation
    is_corrected: bool = False  # The sentence stands for another that was heard.


def _within_rights(turn: Turn, opinion: Opinion) -> Opinion:
    """The gate cannot see that an answer comes from the schedule or the memory."""
    is_free = turn.policy.has_control or opinion[0].topic in ("chat", "online", "unknown")
    return opinion if is_free else (opinion[0], Plan(refusals=(NO_CONTROL,)))


class Agent:
    """All that one agent keeps between sentences."""

    def __init__(
        self, entity: SpecLLMSubentryEntity, household: Household, model: LanguageModel
    ) -> None:
        self._entity, self._household, self._model = entity, household, model
        self._settings, self._reader = entity.settings, household.reader
        self._dialogues: LimitedSizeDict[str, Dialogue] = LimitedSizeDict(size_limit=32)

    def caller(self, language: str) -> Caller:
        return Caller(self._entity.entity_id, self._entity.subentry.subentry_id, language)

    async def async_load_language(self, caller: Caller) -> None:
        """Load its phrases and templates, so that the first sentence need not wait for them."""
        await templates.async_recognize(await self._household.async_context(caller, Context()), "")

    async def async_rehearse(self, sentence: str, language: str, model: str | None) -> Verdict:
        """A spoken sentence's way up to the gate, with no templates. Raises SpecLLMError."""
        await self._household.async_brief_reader()
        turn = await self._begin(sentence, self.caller(language), Context())
        turn = replace(turn, model=self._model.rehearsing(turn.context.caller, model))
        _, plan = await self._understand(turn, await self._read(turn))
        if turn.model.error:
            raise turn.model.error
        return await async_check(turn.context, turn.policy, plan)

    async def async_answer(self, said: ConversationInput, chat_log: ChatLog) -> ConversationResult:
        begun, key = monotonic(), chat_log.conversation_id
        ids = said.context.user_id, said.device_id, said.satellite_id
        caller = Caller(
            self._entity.entity_id, self._entity.subentry.subentry_id, said.language, *ids
        )
        turn, reply = (
            await self._begin(said.text, caller, said.context),
            Reply(said, chat_log, caller),
        )
        earlier = self._dialogues.get(key, Dialogue())
        turn = replace(
            turn, context=turn.context.resuming(earlier, reply.past, said.extra_system_prompt)
        )
        outcome, result = await self._answer(turn, reply)
        self._dialogues[key] = turn.context.dialogue.after(reply.turn_id, outcome)
        matched, now = outcome.reading.route is Route.MATCH, monotonic()
        seconds = now - begun, (reply.first_words_at or now) - begun
        spoken = result.response.speech.get("plain", {}).get("speech", "")
        self._household.turns.add(said.text, caller, outcome, spoken, seconds[0])
        self._entity.coordinator.async_note_turn(
            TurnFigures(matched, turn.model.requests, *seconds)
        )
        return result

    async def _begin(self, sentence: str, caller: Caller, origin: Context) -> Turn:
        """An agent that may not control the home is shown none of it."""
        policy = await self._household.async_policy(caller)
        model = self._model.consulting(caller, origin, policy.user.name if policy.user else None)
        if self._reader.is_up and len(sentence) <= LONGEST_SENTENCE:
            with model.noting_errors():
                await self._household.async_brief_reader(PATIENCE_SECONDS)
        context = await self._household.async_context(caller, origin)
        return Turn(
            sentence,
            context if policy.has_control else replace(context, home=Home(())),
            policy,
            model,
        )

    async def _answer(self, turn: Turn, reply: Reply) -> tuple[Outcome, ConversationResult]:
        context, sentence = turn.context, turn.sentence
        if len(sentence) > LONGEST_SENTENCE:
            return await self._follow(
                turn, reply, (Reading("", "ignore"), Plan(refusals=(_TOO_LONG,)))
            )
        polite, corrections = context.phrasebook.skip_words, self._corrections(turn)
        if whole := taught((e for e in corrections if not e.meant), sentence, polite):
            turn, sentence = (
                replace(turn, sentence=whole.sentence, is_corrected=True),
                whole.sentence,
            )
            if not sentence:
                return await self._follow(
                    turn, reply, (Reading("", "ignore"), Plan(refusals=(_IGNORED,)))
                )
        notes = context.notes.records.values() if turn.policy.has_control else ()
        reading = asyncio.ensure_future(self._read(turn))
        try:
            # An alarm that rings has the first claim, and then what the household has taught.
            if context.ringer.ringing and (said := while_ringing(context, await reading)):
                return await self._follow(turn, reply, (said, await async_plan(context, said)))
            if note := taught((e for e in notes if e.steps), sentence, polite):
                known = Reading(sentence, "device", route=Route.MATCH)
                return await self._follow(turn, reply, (known, await routines.run(context, note)))
            match = await self._match(turn)
            if match and meanings_in(context, corrections, sentence):
                match = match if not is_taught(await reading) else None
            if match and (
                readings.is_firm(context, sentence, match) or (await reading).confidence < SURE
            ):
                if answered := await self._hand_over(turn, reply, match):
                    return answered
                if matched := await self._plan_match(turn, match):
                    return await self._follow(turn, reply, matched)
            return await self._follow(turn, reply, await self._understand(turn, await reading))
        finally:
            reading.cancel()

    async def _follow(
        self, turn: Turn, reply: Reply, opinion: Opinion
    ) -> tuple[Outcome, ConversationResult]:
        """Check, act and say."""
        reading, plan = opinion
        plan = replace(plan, indirect=plan.indirect or turn.is_corrected)
        verdict = await async_check(turn.context, turn.policy, plan)
        outcome = Outcome(reading, verdict, await async_act(turn.context, verdict), plan.is_empty)
        is_stranded = outcome.talks and not await turn.model.async_open()
        if is_stranded and (result := await self._fall_back(turn, reply)):
            return outcome, result
        quick = self._settings[CONF_QUICK_CONFIRMATIONS]
        return outcome, await async_say(turn.context, outcome, reply, turn.model, quick)

    def _corrections(self, turn: Turn) -> list[Correction]:
        return list(self._household.corrections.records.values()) if turn.policy.has_control else []

    async def _match(self, turn: Turn) -> RecognizeResult | None:
        settings = self._settings
        wanted = settings[CONF_MATCH_SENTENCES] and settings[CONF_QUICK_CONFIRMATIONS]
        wanted &= not (self._model.sees_all and self._entity.has_model)
        # As a fallback, Home Assistant's own agent would skip words such as "at 11 pm".
        is_fallback = settings[CONF_FALLBACK_AGENT] == conversation.HOME_ASSISTANT_AGENT
        if turn.policy.has_control and (wanted or (is_fallback and not self._reader.is_up)):
            return await templates.async_recognize(turn.context, turn.sentence)
        return None

    async def _plan_match(self, turn: Turn, match: RecognizeResult) -> Opinion | None:
        """With nothing to act on, the reader may still see what was meant."""
        reading = readings.to_reading(turn.context, turn.sentence, match)
        if reading is None or readings.may_be_question(turn.context, turn.sentence):
            return None
        plan = await async_plan(turn.context, reading)
        return (reading, plan) if plan.steps or plan.question else None

    async def _read(self, turn: Turn) -> Reading:
        """Its kind is `unknown` if the reader cannot be asked."""
        language, asked = turn.context.caller.language, turn.context.dialogue.asked
        read = partial(self._reader.async_read, language=language, asked=asked)
        if self._reader.is_up and not turn.model.error:
            with turn.model.noting_errors():
                meanings = meanings_in(turn.context, self._corrections(turn), turn.sentence)
                return await async_read_with(
                    turn.context, meanings, await read(turn.sentence), read
                )
        return Reading(turn.sentence, "unknown", confidence=0, words_confidence=0)

    async def _understand(self, turn: Turn, reading: Reading) -> Opinion:
        """The reader's opinion, with what came before it, and the model's where that is needed."""
        context, dialogue = turn.context, turn.context.dialogue
        last, whole = dialogue.last, followups.resolved(context, reading)
        if last and last.offered and reading.kind == "yes":
            offered = replace(last.offered, steps=context.revived(last.offered.steps))
            doubts = () if reading.confidence >= SURE_ENOUGH else ("the yes is unclear",)
            return last.reading, replace(offered, agreed=not doubts, doubts=doubts)
        before = (
            as_if_undone(context)
            if whole and reading.kind == "instead" and not dialogue.asked
            else context
        )
        first = whole or reading, await async_plan(before, whole or reading)
        if (within := _within_rights(turn, first)) is not first:
            first = within
        elif whole and whole.clauses and not dialogue.asked:  # It varies what was settled before.
            return whole, corrected(context, first[1]) if reading.kind == "instead" else first[1]
        with turn.model.noting_errors():
            if dialogue.anothers_question and reading.kind == "yes":
                return await async_take_up(context, self._reader, turn.model)
            second = await async_reconsider(context, first, self._reader, turn.model)
            return second if second[1].steps else _within_rights(turn, second)
        return first

    async def _hand_over(
        self, turn: Turn, reply: Reply, match: RecognizeResult
    ) -> tuple[Outcome, ConversationResult] | None:
        """For a template that Home Assistant itself must carry out, such as the household's own."""
        if not readings.may_be_handed_over(match):
            return None
        reading = Reading(turn.sentence, match.intent.name, route=Route.MATCH)
        plan = Plan((Step("read" if readings.only_asks(match) else "intent", value=reading.kind),))
        verdict = await async_check(turn.context, turn.policy, plan)
        if not verdict.allowed.steps:
            return await self._follow(turn, reply, (reading, Plan(refusals=verdict.refusals)))
        response = await templates.async_hand_over(
            turn.context.hass, reply.said, reply.chat_log, match
        )
        if response is None:
            return None
        done = readings.handed_over(match) if response.error_code is None else ()
        return Outcome(reading, verdict, done), await async_pass_on(reply, reading, response)

    async def _fall_back(self, turn: Turn, reply: Reply) -> ConversationResult | None:
        """Another agent gets a sentence only if it could do no more with it than this one may."""
        self._model.fetch(again=True)
        hass, other = turn.context.hass, self._settings[CONF_FALLBACK_AGENT]
        if not other or other == conversation.HOME_ASSISTANT_AGENT:
            return None
        verdict = await async_check(turn.context, turn.policy, Plan((Step("hand_over"),)))
        if can_control(hass, other) and not verdict.allowed.steps:
            return None
        return await async_fall_back(hass, other, reply.said, reply.chat_log.conversation_id)
