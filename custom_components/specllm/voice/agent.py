"""A sentence's way through the stages. No other file knows their order.

match ───────────────────────┐
  └─ read ─ link ─┬──────────┴─ Plan ─ check ─ act ─ Outcome ─ say
                  └─ model ─┘
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from time import monotonic

from hassil import RecognizeResult
from homeassistant.components import conversation
from homeassistant.components.conversation import ChatLog, ConversationInput, ConversationResult
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..const import CONF_FALLBACK_AGENT, CONF_MATCH_SENTENCES, CONF_QUICK_CONFIRMATIONS, LOGGER
from ..entity import SpecLLMSubentryEntity
from ..exceptions import SpecLLMError
from ..turns import TurnFigures
from .abilities import async_plan
from .abilities.memory import facts_for
from .abilities.undo import corrected
from .act.handover import async_fall_back, can_control
from .act.steps import async_act
from .check.gate import async_check
from .check.policy import Policy
from .context import Dialogue, TurnContext
from .home.entities import Home
from .household import Household
from .link import followups
from .link.reader import LONGEST_SENTENCE, PATIENCE_SECONDS
from .match import readings, templates
from .match.phrases import taught
from .model.opinion import Opinion, async_reconsider, async_take_up
from .model.session import LanguageModel, Session
from .model.talk import talk, tool_answers
from .model.warmer import TALK
from .say.chat_log import PastTurn, Reply, each_of, past_turns
from .say.outcomes import account_of, apology_for, excuse_for, words_for
from .thresholds import SURE, SURE_ENOUGH
from .types import Caller, Outcome, Plan, Reading, Refusal, Route, Step, Verdict


@dataclass
class _Turn:
    """`session` is opened only once something needs the model."""

    context: TurnContext
    policy: Policy
    opener: Callable[[], Awaitable[Session | None]]
    past: Sequence[PastTurn] = ()
    session: Session | None = None
    error: SpecLLMError | None = None

    async def open_session(self) -> Session | None:
        if self.session is None and self.error is None:
            self.session = await self.opener()
        return None if self.error else self.session

    @property
    def model_requests(self) -> int:
        return self.session.engine.requests if self.session else 0


class Agent:
    """All that one agent keeps between sentences."""

    def __init__(
        self, entity: SpecLLMSubentryEntity, household: Household, model: LanguageModel
    ) -> None:
        self._entity, self._household, self._model = entity, household, model
        self._hass: HomeAssistant = household.hass
        self._dialogues: LimitedSizeDict[str, Dialogue] = LimitedSizeDict(size_limit=32)

    def caller(self, language: str, said: ConversationInput | None = None) -> Caller:
        caller = Caller(self._entity.entity_id, self._entity.subentry.subentry_id, language)
        if said is None:
            return caller
        return replace(
            caller,
            user_id=said.context.user_id,
            device_id=said.device_id,
            satellite_id=said.satellite_id,
        )

    async def async_load_language(self, caller: Caller) -> None:
        """Load its phrases and templates, so that the first sentence need not wait for them."""
        context = await self._household.async_context(caller, Context())
        await templates.async_recognize(context, "")

    async def async_rehearse(self, sentence: str, language: str, model: str | None) -> Verdict:
        """The way of a spoken sentence up to the gate, with no templates. Raises SpecLLMError."""
        caller = self.caller(language)
        turn = await self._begin(
            caller, Context(), lambda: self._model.async_rehearsal(caller, model)
        )
        await self._household.async_brief_reader()
        _, plan = await self._understand(turn, await self._read(turn, sentence))
        if turn.error:
            raise turn.error
        return await async_check(turn.context, turn.policy, plan)

    async def async_answer(self, said: ConversationInput, chat_log: ChatLog) -> ConversationResult:
        begun, caller = monotonic(), self.caller(said.language, said)

        async def open_session() -> Session | None:
            name = turn.policy.user.name if turn.policy.user else None
            return await self._model.async_session(caller, said.context, name)

        turn = await self._begin(caller, said.context, open_session)
        self._resume(turn, said, chat_log)
        reply = Reply(said, chat_log, self._entity.entity_id)
        try:
            result = await self._answer(turn, said, chat_log, reply)
        except HomeAssistantError as err:  # The instructions or an API are broken.
            LOGGER.warning("%s cannot make its prompts: %s", self._entity.entity_id, err)
            await reply.async_say(each_of(turn.context.phrasebook.statement("silent")))
            result = reply.result({}, failed=True)
        account = result.response.speech.get("plain", {}).get("extra_data") or {}
        seconds, first = monotonic() - begun, (reply.first_words_at or monotonic()) - begun
        figures = TurnFigures(
            account.get("route") == Route.MATCH, turn.model_requests, seconds, first
        )
        self._entity.coordinator.async_note_turn(figures)
        return result

    async def _begin(
        self, caller: Caller, origin: Context, opener: Callable[[], Awaitable[Session | None]]
    ) -> _Turn:
        """An agent that may not control the home is shown none of it."""
        policy = await self._household.async_policy(caller)
        context = await self._household.async_context(caller, origin)
        return _Turn(
            context if policy.has_control else replace(context, home=Home(())), policy, opener
        )

    def _resume(self, turn: _Turn, said: ConversationInput, chat_log: ChatLog) -> None:
        """What the last turn left open counts only if no other has come between."""
        turn.past = past_turns(chat_log.content)
        last = turn.past[-1] if turn.past else PastTurn()
        dialogue = self._dialogues.get(chat_log.conversation_id, Dialogue())
        dialogue = replace(dialogue, notes=said.extra_system_prompt or dialogue.notes)
        if dialogue.turn_id != last.turn_id:
            dialogue = replace(dialogue, last=None)
        recent = (dialogue.last and dialogue.last.entities) or turn.context.home.find(
            last.entity_ids
        )
        turn.context = replace(turn.context, recent=tuple(recent), dialogue=dialogue)

    async def _answer(
        self, turn: _Turn, said: ConversationInput, chat_log: ChatLog, reply: Reply
    ) -> ConversationResult:
        context, sentence = turn.context, said.text
        if len(sentence) > LONGEST_SENTENCE:
            too_long = Refusal("too_long", f"it has over {LONGEST_SENTENCE} characters")
            opinion = Reading("", "ignore"), Plan(refusals=(too_long,))
        elif note := self._taught(turn, sentence):
            opinion = Reading(sentence, "device", route=Route.MATCH), Plan(note, indirect=True)
        else:
            match, reading = await asyncio.gather(
                self._match(turn, sentence), self._read(turn, sentence)
            )
            context = turn.context
            if match and (readings.is_firm(context, sentence, match) or reading.confidence < SURE):
                if result := await self._hand_over(turn, said, chat_log, reply, match):
                    return result
                matched = await self._planned(turn, sentence, match)
            else:
                matched = None
            opinion = matched or await self._understand(turn, reading)
        reading, plan = opinion
        verdict = await async_check(context, turn.policy, plan)
        outcome = Outcome(
            reading,
            verdict,
            await async_act(context, verdict),
            plan == Plan(confidence=plan.confidence),
        )
        self._dialogues[chat_log.conversation_id] = context.dialogue.after(reply.turn_id, outcome)
        return await self._say(turn, said, chat_log, reply, outcome)

    def _taught(self, turn: _Turn, sentence: str) -> tuple[Step, ...]:
        context = turn.context
        note = taught(context.notes.records.values(), sentence, context.phrasebook.skip_words)
        return context.revived(note.steps) if note and turn.policy.has_control else ()

    async def _match(self, turn: _Turn, sentence: str) -> RecognizeResult | None:
        settings, is_up = self._entity.settings, self._household.reader.is_up
        wanted = settings[CONF_MATCH_SENTENCES] and settings[CONF_QUICK_CONFIRMATIONS]
        wanted &= not (self._model.sees_all and self._entity.has_model)
        # As a fallback, Home Assistant's own agent would skip words such as "at 11 pm".
        wanted |= not is_up and settings[CONF_FALLBACK_AGENT] == conversation.HOME_ASSISTANT_AGENT
        return (
            await templates.async_recognize(turn.context, sentence)
            if wanted and turn.policy.has_control
            else None
        )

    async def _planned(self, turn: _Turn, sentence: str, match: RecognizeResult) -> Opinion | None:
        """With nothing to act on, the reader may still see what was meant."""
        reading = readings.to_reading(turn.context, sentence, match)
        if reading is None or readings.may_be_question(turn.context, sentence):
            return None
        plan = await async_plan(turn.context, reading)
        return (reading, plan) if plan.steps or plan.question else None

    async def _read(self, turn: _Turn, sentence: str) -> Reading:
        """Its kind is `unknown` if the reader cannot be asked."""
        household, last = self._household, turn.context.dialogue.last
        question = last and last.verdict.allowed.question
        is_asked = (last and last.offered) or (turn.past and turn.past[-1].question and not last)
        asked = question.span if question else "yes_or_no" if is_asked else None
        if household.reader.is_up:
            try:
                await household.async_brief_reader(PATIENCE_SECONDS)
                turn.context = replace(turn.context, kinds=household.reader.kinds)
                return await household.reader.async_read(
                    sentence, turn.context.caller.language, asked
                )
            except SpecLLMError as err:
                self._note_error(turn, err)
        return Reading(sentence, "unknown", confidence=0, words_confidence=0)

    async def _understand(self, turn: _Turn, reading: Reading) -> Opinion:
        """The reader's opinion, with what came before it, and the model's where that is needed."""
        context, reader, last = turn.context, self._household.reader, turn.context.dialogue.last
        if not turn.policy.has_control and reading.topic not in ("chat", "online", "unknown"):
            first = (
                reading,
                Plan(refusals=(Refusal("no_control", "this agent may not control the home"),)),
            )
        elif last and last.offered and reading.kind == "yes":
            offered = replace(last.offered, steps=context.revived(last.offered.steps))
            doubts = () if reading.confidence >= SURE_ENOUGH else ("the yes is unclear",)
            return last.reading, replace(offered, agreed=not doubts, doubts=doubts)
        elif whole := followups.resolved(context, reading):
            first = whole, await async_plan(context, whole)
            if not (last and last.verdict.allowed.question):
                return whole, corrected(context, first[1]) if reading.kind == "instead" else first[
                    1
                ]
        else:
            first = reading, await async_plan(context, reading)
        try:
            if reading.kind == "yes" and not last and turn.past and turn.past[-1].question:
                return await async_take_up(
                    context, turn.past[-1].question, reader, turn.open_session
                )
            return await async_reconsider(
                context, first, reader, turn.open_session, self._model.sees_all
            )
        except SpecLLMError as err:
            self._note_error(turn, err)
            return first

    async def _hand_over(
        self,
        turn: _Turn,
        said: ConversationInput,
        chat_log: ChatLog,
        reply: Reply,
        match: RecognizeResult,
    ) -> ConversationResult | None:
        """For a template that Home Assistant itself must carry out, such as the household's own."""
        if not readings.may_be_handed_over(match):
            return None
        step = Step("read" if readings.only_asks(match) else "intent", value=match.intent.name)
        verdict = await async_check(turn.context, turn.policy, Plan((step,)))
        outcome = Outcome(Reading(said.text, match.intent.name, route=Route.MATCH), verdict)
        if not verdict.allowed.steps:
            return await self._say(turn, said, chat_log, reply, outcome)
        if not (response := await templates.async_hand_over(self._hass, said, chat_log, match)):
            return None
        states = response.matched_states or response.unmatched_states
        account = {
            "route": Route.MATCH.value,
            "intent": match.intent.name,
            "entities": [e.entity_id for e in states],
        }
        done = readings.handed_over(match) if response.error_code is None else ()
        dialogue = turn.context.dialogue.after(reply.turn_id, replace(outcome, results=done))
        self._dialogues[chat_log.conversation_id] = dialogue
        await reply.async_record(account, response.error_code is not None)
        await reply.async_say(each_of(response.speech.get("plain", {}).get("speech", "")))
        return reply.passing_on(response, account, chat_log.continue_conversation)

    async def _say(
        self,
        turn: _Turn,
        said: ConversationInput,
        chat_log: ChatLog,
        reply: Reply,
        outcome: Outcome,
    ) -> ConversationResult:
        context, book = turn.context, turn.context.phrasebook
        is_stranded = outcome.talks and not await turn.open_session()
        if is_stranded and (result := await self._fall_back(turn, said, chat_log)):
            return result
        await reply.async_record(account_of(context, outcome, turn.model_requests), outcome.failed)
        async with aclosing(self._speech(turn, outcome)) as words:
            await reply.async_say(words)
        is_mute = not reply.spoken.strip()
        if is_mute or (outcome.talks and turn.error):
            await reply.async_say(
                each_of(f"{'' if is_mute else ' '}{self._excuse(turn) or book.statement('silent')}")
            )
        account = account_of(context, outcome, turn.model_requests)
        return reply.result(
            account, outcome.results, is_mute or (outcome.talks and bool(turn.error))
        )

    async def _speech(self, turn: _Turn, outcome: Outcome) -> AsyncGenerator[str]:
        """The model may word a reply only when nothing failed and nothing is asked."""
        context, verdict, own = turn.context, outcome.verdict, words_for(turn.context, outcome)
        is_plain = not (
            outcome.offered or verdict.refusals or outcome.failed or verdict.allowed.question
        )
        quick, answers = (
            self._entity.settings[CONF_QUICK_CONFIRMATIONS],
            tool_answers(outcome.results),
        )
        wants_model = outcome.talks or (
            is_plain and bool(answers or (outcome.results and not quick))
        )
        session = await turn.open_session() if wants_model else None
        spoke = False
        if session and session.engine.has_budget:
            sentence = outcome.reading.sentence
            facts = (
                facts_for(context, sentence) if outcome.talks and turn.policy.has_control else []
            )
            notes = [*session.instructions.changing, context.dialogue.notes, answers]
            notes += (f"You were told to remember: {fact}" for fact in facts)
            if own and quick:  # The model only adds what a tool answered.
                spoke = True
                yield f"{own} "
            elif own:
                notes.append(f"Done just now: {own}")
            words = talk(
                session.engine, context, session.prefixes[TALK], turn.past, sentence, notes
            )
            try:
                async with aclosing(words):
                    async for text in words:
                        spoke = True
                        yield text
            except SpecLLMError as err:
                self._note_error(turn, err)
        if own and not spoke:
            yield own

    async def _fall_back(
        self, turn: _Turn, said: ConversationInput, chat_log: ChatLog
    ) -> ConversationResult | None:
        """Another agent gets a sentence only if it could do no more with it than this one may."""
        self._model.fetch(again=True)
        other = self._entity.settings[CONF_FALLBACK_AGENT]
        if not other or other == conversation.HOME_ASSISTANT_AGENT:
            return None
        if can_control(self._hass, other):
            verdict = await async_check(turn.context, turn.policy, Plan((Step("hand_over"),)))
            if not verdict.allowed.steps:
                return None
        return await async_fall_back(self._hass, other, said, chat_log.conversation_id)

    def _excuse(self, turn: _Turn) -> str:
        """Why the model did not answer. Empty if it did."""
        book, entity = turn.context.phrasebook, self._entity
        if turn.error:
            return apology_for(book, turn.error)
        if turn.session:
            return ""
        if self._household.reader.is_up and entity.needs.goes_without_model(
            entity.coordinator.data
        ):
            return book.statement("needs_model")
        readiness = entity.coordinator.readiness.of_agent(
            entity.needs, self._model.warmer.share_read
        )
        return excuse_for(book, readiness)

    def _note_error(self, turn: _Turn, err: SpecLLMError) -> None:
        LOGGER.warning("%s got no answer from the engine: %s", self._entity.entity_id, err.detail)
        turn.error = err
