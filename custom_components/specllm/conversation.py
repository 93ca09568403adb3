"""The conversation agent. It prepares each turn, and leaves the turn itself to `voice`."""

from collections.abc import AsyncGenerator
from typing import Any, Literal

from homeassistant.components import conversation
from homeassistant.components.conversation import ChatLog, ConversationInput, ConversationResult
from homeassistant.config_entries import ConfigSubentry
from homeassistant.const import CONF_LLM_HASS_API, CONF_PROMPT
from homeassistant.core import Context, CoreState, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import intent, llm
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import dt as dt_util

from .const import (
    CONF_FALLBACK_AGENT,
    CONF_QUICK_CONFIRMATIONS,
    DOMAIN,
    LOGGER,
    SIGNAL_WARM_UP,
    SUBENTRY_CONVERSATION,
)
from .coordinator import SpecLLMConfigEntry
from .entity import SpecLLMSubentryEntity
from .exceptions import SpecLLMBusyError, SpecLLMConnectionError, SpecLLMError
from .voice import history
from .voice.confirm import async_confirm, is_english
from .voice.fallback import async_fall_back, phrase
from .voice.home import async_read_home, async_room_of
from .voice.instructions import InstructionSorter
from .voice.prompt import Prompt
from .voice.sentence import Sentence
from .voice.targets import Situation
from .voice.toolbox import Toolbox
from .voice.turn import Turn
from .voice.warmer import Warmer
from .voice.watch import async_watch_home

PARALLEL_UPDATES = 0
SETTLE_SECONDS = 2.0  # Changes to a home come in bursts.
GRACE_SECONDS = 0.3  # Enough to learn that the engine still has a prefix.


async def async_setup_entry(
    hass: HomeAssistant,
    entry: SpecLLMConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add an agent for each conversation subentry."""
    for subentry in entry.subentries.values():
        if subentry.subentry_type == SUBENTRY_CONVERSATION:
            agent = SpecLLMAgent(hass, entry, subentry)
            async_add_entities([agent], config_subentry_id=subentry.subentry_id)


class SpecLLMAgent(SpecLLMSubentryEntity, conversation.ConversationEntity):
    """Its `ready` attribute says whether the engine has read the home, and so can answer."""

    _attr_supports_streaming = True

    def __init__(
        self, hass: HomeAssistant, entry: SpecLLMConfigEntry, subentry: ConfigSubentry
    ) -> None:
        """Start out cold."""
        super().__init__(entry, subentry)
        self._apis = self.settings[CONF_LLM_HASS_API] or None
        if self._apis:
            self._attr_supported_features = conversation.ConversationEntityFeature.CONTROL
        self._sorter = InstructionSorter(hass, self.settings[CONF_PROMPT] or "")
        name, base = f"ha-{subentry.subentry_id}", self.base_request("normal")
        self._warmer = Warmer(self.coordinator, name, base, self.async_write_ha_state)
        self._engine: object = None
        self._refresher = Debouncer(
            hass, LOGGER, cooldown=SETTLE_SECONDS, immediate=False, function=self._async_warm
        )

    @property
    def supported_languages(self) -> Literal["*"]:
        """The model decides how well it speaks each."""
        return "*"

    @property
    def extra_state_attributes(self) -> dict[str, bool]:
        """Whether a sentence would reach the model now."""
        return {"ready": self.coordinator.ready and self._warmer.warm}

    async def async_added_to_hass(self) -> None:
        """Warm up now, and again whenever the engine or the home changes."""
        await super().async_added_to_hass()
        signal = SIGNAL_WARM_UP.format(self.entry.entry_id)
        for undo in (
            self._refresher.async_shutdown,
            self.coordinator.async_add_listener(self._on_status),
            async_dispatcher_connect(self.hass, signal, self._start_over),
            *async_watch_home(self.hass, self._refresher.async_schedule_call),
        ):
            self.async_on_remove(undo)
        self._on_status()

    async def async_prepare(self, language: str | None = None) -> None:
        """Check the prefix at once, without waiting for the home to settle."""
        await self._async_warm()

    @callback
    def _on_status(self) -> None:
        status = self.coordinator.data
        engine = (self.coordinator.ready, status.get("model"), status.get("models"))
        if engine != self._engine:
            self._engine = engine
            self._rewarm()

    @callback
    def _start_over(self) -> None:
        self._sorter.forget()
        self._rewarm()

    @callback
    def _rewarm(self) -> None:
        self._warmer.forget()
        self.async_write_ha_state()
        self.entry.async_create_background_task(self.hass, self._async_warm(), "specllm prefix")

    async def _async_warm(self) -> None:
        if self.hass.state is not CoreState.running:
            return  # The home is still filling up.
        language = self.hass.config.language
        nobody = ConversationInput("", Context(), None, None, None, language, self.entity_id)
        context = nobody.as_llm_context(DOMAIN)
        try:
            api = await llm.async_get_api(self.hass, self._apis, context) if self._apis else None
            steady = self._sorter.sort(api.api_prompt if api else "", context, None).steady
        except HomeAssistantError as err:
            LOGGER.debug("%s will warm up at its first request: %s", self.entity_id, err)
            return
        home = async_read_home(self.hass, context.assistant)
        self._warmer.want(Prompt(home, Toolbox(api, home), steady).prefix)

    async def _async_handle_message(
        self, user_input: ConversationInput, chat_log: ChatLog
    ) -> ConversationResult:
        """Answer with the model if it is ready, and otherwise at once without it."""
        if not self.coordinator.ready:
            loading = self.coordinator.compatible and self.coordinator.data["state"] == "loading"
            return await self._async_excuse(user_input, chat_log, "warming" if loading else "down")
        try:
            turn = await self._async_begin(user_input, chat_log)
        except conversation.ConverseError as err:
            return err.as_conversation_result()
        if not await self._warmer.wait(GRACE_SECONDS):
            return await self._async_excuse(user_input, chat_log, "warming")
        try:
            async for _ in chat_log.async_add_delta_content_stream(self.entity_id, turn.deltas()):
                pass
        except SpecLLMError as err:
            return await self._async_recover(user_input, chat_log, turn, err)
        if not turn.spoken:
            return await self._async_fail(user_input, chat_log, phrase("silent", turn.language))
        return self._result(user_input, chat_log, turn)

    async def _async_begin(self, said: ConversationInput, chat_log: ChatLog) -> Turn:
        context = said.as_llm_context(DOMAIN)
        await chat_log.async_provide_llm_data(
            context, self._apis, self.settings[CONF_PROMPT], said.extra_system_prompt
        )
        api = chat_log.llm_api
        user = await self.hass.auth.async_get_user(said.context.user_id or "")
        name = user.name if user else None
        instructions = self._sorter.sort(api.api_prompt if api else "", context, name)
        home = async_read_home(self.hass, context.assistant)
        toolbox = Toolbox(api, home)
        prompt = Prompt(home, toolbox, instructions.steady)
        self._warmer.want(prompt.prefix)

        in_english = is_english(said.language)
        room = async_room_of(self.hass, said.device_id, said.satellite_id)
        recent = history.recent_entities(chat_log.content)
        at = Situation(home, Sentence(said.text, in_english), room, recent)
        notes = [*instructions.changing, chat_log.extra_system_prompt, *prompt.relevant(at)]
        if not toolbox.has("GetDateTime") or at.sentence.asks_the_time:
            notes.append(f"It is {dt_util.now():%A %Y-%m-%d %H:%M}.")
        where = f"(In the {room}) " if room else ""
        sentence = "".join(f"({note})\n" for note in notes if note) + where + said.text
        request = self.base_request("voice")
        request["messages"] = [
            *prompt.messages,
            *history.past_messages(chat_log.content, where),
            {"role": "user", "content": sentence},
        ]
        if tools := toolbox.schemas(prompt.suggested(at)):
            request["tools"] = tools
        spoken = [*history.earlier_sentences(chat_log.content), said.text]
        whole = (
            s for text in reversed(spoken) if not (s := Sentence(text, in_english)).is_follow_up
        )
        asking = next(whole, at.sentence).is_question or at.sentence.is_question
        quick = self.settings[CONF_QUICK_CONFIRMATIONS]
        client = self.coordinator.client
        return Turn(self.hass, client, request, toolbox, at, said.language, asking, quick)

    async def _async_recover(
        self, said: ConversationInput, chat_log: ChatLog, turn: Turn, err: SpecLLMError
    ) -> ConversationResult:
        """Hand over only if nothing was done or said yet, so that no action runs twice."""
        LOGGER.warning("%s got no answer from the engine: %s", self.entity_id, err.detail)
        gone = isinstance(err, SpecLLMConnectionError | SpecLLMBusyError)
        text = phrase("down", said.language) if gone else err.detail
        if not turn.runner.acted and not turn.spoken:
            return await self._async_excuse(said, chat_log, "down", text)
        steps = [step for outcome in turn.outcomes for step in outcome.steps if not step.error]
        done = await async_confirm(self.hass, steps, said.language)
        return await self._async_fail(said, chat_log, f"{done or ''} {text}".strip())

    async def _async_excuse(
        self, said: ConversationInput, chat_log: ChatLog, why: str, text: str = ""
    ) -> ConversationResult:
        agent = self.settings[CONF_FALLBACK_AGENT]
        result = await async_fall_back(self.hass, agent, said, chat_log.conversation_id)
        return result or await self._async_fail(said, chat_log, text or phrase(why, said.language))

    async def _async_fail(
        self, said: ConversationInput, chat_log: ChatLog, text: str
    ) -> ConversationResult:
        """Say an error as a delta too: a pipeline that is streaming speaks nothing else."""

        async def deltas() -> AsyncGenerator[Any]:
            yield {"role": "assistant", "content": text}

        async for _ in chat_log.async_add_delta_content_stream(self.entity_id, deltas()):
            pass
        response = intent.IntentResponse(said.language)
        response.async_set_error(intent.IntentResponseErrorCode.FAILED_TO_HANDLE, text)
        return ConversationResult(response, chat_log.conversation_id)

    def _result(self, said: ConversationInput, chat_log: ChatLog, turn: Turn) -> ConversationResult:
        response = intent.IntentResponse(said.language)
        response.async_set_speech(turn.spoken)
        targets: tuple[list[intent.IntentResponseTarget], ...] = ([], [])
        for step in (step for outcome in turn.outcomes for step in outcome.steps):
            if thing := step.thing:
                kind = intent.IntentResponseTargetType.ENTITY
                target = intent.IntentResponseTarget(thing.name, kind, thing.entity_id)
                targets[bool(step.error)].append(target)
        response.async_set_results(*targets)
        return ConversationResult(
            response, chat_log.conversation_id, chat_log.continue_conversation
        )
