"""Chooses a sentence's route, and turns what came of it into a conversation result."""

from dataclasses import replace

from homeassistant.components import conversation
from homeassistant.components.conversation import ChatLog, ConversationInput, ConversationResult
from homeassistant.const import CONF_LLM_HASS_API, CONF_PROMPT
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import llm
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..api import Json
from ..const import (
    CONF_CONFIRM_DOORS,
    CONF_FALLBACK_AGENT,
    CONF_MATCH_SENTENCES,
    CONF_QUICK_CONFIRMATIONS,
    DEFAULT_MODEL,
    DOMAIN,
    LOGGER,
    ROUTE_LOCAL,
)
from ..entity import SpecLLMSubentryEntity
from ..exceptions import SpecLLMError
from ..needs import Stage
from ..turns import TurnFigures
from . import excuses, history
from .errands.notes import obey
from .exchange import Exchange
from .fallback import async_fall_back
from .home import Home, async_read_home, async_room_of
from .interpreter import Waiting, interpret, left_open
from .keep.jobs import caller_of
from .keep.kept import KEPT
from .keep.memory import taught, with_names
from .listening import HeadStart
from .match import templates
from .match.plans import handed_over, is_reliable_query, to_plan
from .model.decisions import Decisions
from .model.engine import Engine, as_asked
from .model.instructions import Instructions, InstructionSorter
from .model.session import Session, prefixes
from .model.warmer import Warmer
from .outcome import Deed
from .recall.index import index_of
from .rehearsal import Rehearsal
from .say.phrasebook import Phrasebook, load_phrasebook
from .situation import Situation
from .toolbox import Toolbox
from .turn import Turn

GRACE_SECONDS = 0.3  # Enough to learn that the engine still has a prefix.
MOST_DEEDS = 5


class Assistant:
    """All that one agent keeps between sentences."""

    def __init__(self, hass: HomeAssistant, agent: SpecLLMSubentryEntity, warmer: Warmer) -> None:
        self._hass, self._agent, self._warmer = hass, agent, warmer
        self._settings, self._coordinator = agent.settings, agent.coordinator
        self._apis = agent.settings[CONF_LLM_HASS_API] or None
        self._sorter = InstructionSorter(hass, agent.settings[CONF_PROMPT] or "")
        self._home: Home | None = None
        self.decisions = Decisions()
        self._head_start = HeadStart(hass, agent.coordinator.client)
        self._kept = hass.data[KEPT][agent.entry.entry_id]
        # What waits for a reply, by the ID of the turn that asked.
        self._waiting: LimitedSizeDict[str, Waiting] = LimitedSizeDict(size_limit=32)
        # What can be undone, by the ID of the conversation.
        self._deeds: LimitedSizeDict[str, list[Deed]] = LimitedSizeDict(size_limit=32)

    def forget_home(self) -> None:
        self._home = None

    def forget_instructions(self) -> None:
        self._sorter.forget()

    async def async_load_language(self, language: str) -> Phrasebook:
        return await self._hass.async_add_executor_job(load_phrasebook, language)

    async def async_warm(self) -> None:
        """Have the engine read the prompts for the home as it is now."""
        self._ask_for_model()
        try:
            toolbox, instructions = await self._async_tools(
                self._nobody(self._hass.config.language)
            )
        except HomeAssistantError as err:
            self._warmer.block(err)
            return
        self._warmer.want(prefixes(toolbox.home, toolbox, instructions.steady))

    async def async_listen(self, satellite_id: str) -> None:
        """A satellite has begun to listen, and its sentence may be for this agent."""
        if self._agent.has_model and (prefix := self._warmer.planning_prefix):
            request = self._agent.base_request("voice") | as_asked(prefix, self._coordinator.data)
            await self._head_start.async_prefill(satellite_id, request, self._read_home())

    async def async_rehearse(self, sentence: str, language: str, model: str | None) -> Rehearsal:
        """A `model` that is named is a local one, and answers itself. Raises SpecLLMError."""
        said, book = self._nobody(language), await self.async_load_language(language)
        toolbox, instructions = await self._async_tools(said)
        status = await self._coordinator.async_status()
        base = self._agent.base_request("background", status)
        if model:
            base["model"] = model
            base["specllm"] |= replace(self._agent.needs, route=ROUTE_LOCAL).fields(status)
        engine = replace(self._engine(base), is_awaited=False)
        at = Situation(toolbox.home, sentence)
        wanted = prefixes(at.home, toolbox, instructions.steady)
        session = Session(engine, toolbox, instructions, wanted, at, ())
        turn = await self._turn(said, at, book, toolbox, session).hearing(sentence, timeless=True)
        turn.rehearsed = []
        await interpret(turn, Waiting())
        return Rehearsal(turn.rehearsed, turn.outcome.verdict.confirm, turn.outcome.verdict.which)

    async def async_answer(self, said: ConversationInput, chat_log: ChatLog) -> ConversationResult:
        settings = self._settings
        book = await self.async_load_language(said.language)
        exchange = Exchange(said, chat_log, book, self._agent.entity_id)
        matches = settings[CONF_MATCH_SENTENCES] and settings[CONF_QUICK_CONFIRMATIONS]
        matches &= llm.LLM_API_ASSIST in (self._apis or ())
        result = await self._async_obey(exchange)
        result = result or (await self._async_match(exchange) if matches else None)
        self._coordinator.async_note_turn(TurnFigures(result is not None, int(not result), 0, 0))
        result = result or await self._async_ask_model(exchange)
        self._head_start.note(said, chat_log)
        return result

    def _ask_for_model(self, again: bool = False) -> None:
        """Have the agent's own model fetched if it is gone. Only a sentence retries a failure."""
        coordinator, model = self._coordinator, self._agent.needs.model
        is_gone = coordinator.readiness.of(self._agent.needs).stage is Stage.NO_MODEL
        if (
            is_gone
            and model != DEFAULT_MODEL
            and (again or model not in coordinator.own_models.failures)
        ):
            coordinator.own_models.async_fetch(model)

    def _nobody(self, language: str) -> ConversationInput:
        return ConversationInput("", Context(), None, None, None, language, self._agent.entity_id)

    async def _async_tools(self, said: ConversationInput) -> tuple[Toolbox, Instructions]:
        """Outside a chat log. Raises HomeAssistantError."""
        context = said.as_llm_context(DOMAIN)
        api = await llm.async_get_api(self._hass, self._apis, context) if self._apis else None
        instructions = self._sorter.sort(api.api_prompt if api else "", context, None)
        return Toolbox(api, self._read_home()), instructions

    def _engine(self, base: Json) -> Engine:
        coordinator = self._coordinator
        return Engine(coordinator.client, base, bool(coordinator.data.get("logprobs")))

    def _turn(
        self,
        said: ConversationInput,
        at: Situation,
        book: Phrasebook,
        toolbox: Toolbox,
        session: Session | None = None,
    ) -> Turn:
        caller = caller_of(said, self._agent.subentry.subentry_id)
        guards, quick = (self._settings[k] for k in (CONF_CONFIRM_DOORS, CONF_QUICK_CONFIRMATIONS))
        return Turn(self._hass, at, book, toolbox, self._kept, caller, guards, quick, session)

    def _read_home(self) -> Home:
        self._home = self._home or async_read_home(self._hass, conversation.DOMAIN)
        return self._home

    def _situation(self, exchange: Exchange) -> Situation:
        said, home = exchange.said, self._read_home()
        last = exchange.past[-1] if exchange.past else history.PastTurn()
        recent = tuple(home.by_id[each] for each in last.entity_ids if each in home.by_id)
        room = async_room_of(self._hass, said.device_id, said.satellite_id)
        notes = said.extra_system_prompt or exchange.chat_log.extra_system_prompt or ""
        return Situation(home, said.text, room, recent, last.question, notes)

    async def _async_obey(self, exchange: Exchange) -> ConversationResult | None:
        """For a phrase that the household has taught."""
        said, book = exchange.said, exchange.book
        note = taught(self._kept.notes.records.values(), said.text, book.skip_words)
        if note is None or llm.LLM_API_ASSIST not in (self._apis or ()):
            return None
        toolbox, _ = await self._async_tools(said)
        turn = self._turn(said, self._situation(exchange), book, toolbox)
        await obey(turn, note)
        return await self._async_finish(exchange, turn)

    async def _async_match(self, exchange: Exchange) -> ConversationResult | None:
        hass, said, chat_log = self._hass, exchange.said, exchange.chat_log
        if not (match := await templates.async_recognize(hass, said, chat_log)):
            return None
        at = self._situation(exchange)
        toolbox = Toolbox.async_of_intents(hass, said.as_llm_context(DOMAIN), at.home)
        turn = self._turn(said, at, exchange.book, toolbox)
        turn.outcome.sentence = said.text
        if plan := to_plan(match):
            if templates.may_be_question(said.text, exchange.book):
                return None
            await turn.follow(plan)
            # With nothing to act on, the model may still see what was meant.
            settled = turn.outcome.results or turn.outcome.asks
            return await self._async_finish(exchange, turn) if settled else None
        if is_reliable_query(match) and (
            response := await templates.async_hand_over(hass, said, chat_log, match)
        ):
            self._note_deed(exchange, handed_over(said.text, match, response))
            return await exchange.pass_on(response, {"route": "match", "intent": match.intent.name})
        return None

    async def _async_ask_model(self, exchange: Exchange) -> ConversationResult:
        if not self._agent.has_model:
            self._ask_for_model(again=True)
            return await self._async_excuse(exchange)
        try:
            turn = await self._async_begin(exchange)
        except conversation.ConverseError as err:
            return err.as_conversation_result()
        if not (
            self._agent.needs.upstream_model(self._coordinator.data)
            or self._warmer.has(turn.model.prefixes)
            or await self._warmer.wait(GRACE_SECONDS)
        ):
            return await self._async_excuse(exchange)
        last = exchange.past[-1].record_id if exchange.past else ""
        try:
            await interpret(turn, self._waiting.pop(last, Waiting()))
            return await self._async_finish(exchange, turn)
        except SpecLLMError as err:
            return await self._async_recover(exchange, turn, err)

    async def _async_begin(self, exchange: Exchange) -> Turn:
        hass, said, chat_log = self._hass, exchange.said, exchange.chat_log
        context = said.as_llm_context(DOMAIN)
        await chat_log.async_provide_llm_data(
            context, self._apis, self._settings[CONF_PROMPT], said.extra_system_prompt
        )
        api, at = chat_log.llm_api, self._situation(exchange)
        user = await hass.auth.async_get_user(said.context.user_id or "")
        name = user.name if user else None
        instructions = self._sorter.sort(api.api_prompt if api else "", context, name)
        toolbox = Toolbox(api, at.home)
        wanted = prefixes(at.home, toolbox, instructions.steady)
        self._warmer.want(wanted)
        wanted = self._warmer.stand_ins(wanted) or wanted
        if toolbox.sees_home:
            recalled = await hass.async_add_executor_job(lambda: index_of(at.home).recall(at.heard))
            at = replace(at, recalled=recalled)
        engine = replace(self._engine(self._agent.base_request("voice")), decisions=self.decisions)
        session = Session(engine, toolbox, instructions, wanted, at, exchange.past)
        turn = self._turn(said, at, exchange.book, toolbox, session)
        turn.deeds = self._deeds.get(chat_log.conversation_id, [])
        named = with_names(self._kept.notes.records.values(), at.sentence, at.home, at.recalled)
        if named == at.sentence or not toolbox.sees_home:
            return turn
        # The speaker did not say which door, if it is one.
        return await replace(turn, guards_doors=True).hearing(named)

    async def _async_finish(self, exchange: Exchange, turn: Turn) -> ConversationResult:
        outcome = turn.outcome
        if outcome.asks:
            self._waiting[turn.record.id] = left_open(turn)
        if outcome.undid in turn.deeds:
            turn.deeds.remove(outcome.undid)
        self._note_deed(exchange, outcome.deed, turn.record.id)
        return await exchange.finish(turn)

    def _note_deed(self, exchange: Exchange, deed: Deed | None, record_id: str = "") -> None:
        if deed:
            key = exchange.chat_log.conversation_id
            earlier = self._deeds.pop(key, [])
            self._deeds[key] = [*earlier[1 - MOST_DEEDS :], replace(deed, record_id=record_id)]

    async def _async_recover(
        self, exchange: Exchange, turn: Turn, err: SpecLLMError
    ) -> ConversationResult:
        """Hand over only if nothing was done or said yet, so that no action runs twice."""
        LOGGER.warning("%s got no answer from the engine: %s", self._agent.entity_id, err.detail)
        text = excuses.for_error(exchange.book, err)
        if not turn.outcome.results and not turn.spoken:
            return await self._async_excuse(exchange, text)
        unsaid = "" if turn.report in turn.spoken else turn.report
        return await exchange.fail(f"{unsaid} {text}".strip())

    async def _async_excuse(self, exchange: Exchange, text: str = "") -> ConversationResult:
        """Let the fallback agent answer, or else say `text`, or else what is missing."""
        readiness = self._coordinator.readiness.of(self._agent.needs, self._warmer.share_read)
        text = text or excuses.for_readiness(exchange.book, readiness)
        agent, said = self._settings[CONF_FALLBACK_AGENT], exchange.said
        if agent == conversation.HOME_ASSISTANT_AGENT:
            # Left to itself, that agent skips the words that it does not know, such as "at 11 pm".
            result = await self._async_match(exchange)
        else:
            result = await async_fall_back(
                self._hass, agent, said, exchange.chat_log.conversation_id
            )
        return result or await exchange.fail(text)
