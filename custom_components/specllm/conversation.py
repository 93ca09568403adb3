"""The conversation entity. It keeps the reader and the model ready for `voice`."""

from functools import partial
from typing import Literal

from homeassistant.components import conversation
from homeassistant.components.conversation import ChatLog, ConversationInput, ConversationResult
from homeassistant.config_entries import ConfigEntryState, ConfigSubentry
from homeassistant.const import CONF_LLM_HASS_API
from homeassistant.core import Context, CoreState, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .agents.llm_apis import without_admin_apis
from .agents.subentries import async_follow_subentries
from .client.exceptions import SpecLLMError
from .const import LOGGER, SIGNAL_WARM_UP, SUBENTRY_CONVERSATION
from .coordinator import SpecLLMConfigEntry
from .entity import SpecLLMSubentryEntity
from .flows.pipeline import async_retire_pipelines
from .voice.agent import Agent
from .voice.home.entities import async_area_id
from .voice.home.tools import async_toolbox, llm_context
from .voice.home.watch import async_on_listening
from .voice.household import HOUSEHOLDS
from .voice.model.session import LanguageModel
from .voice.types import Caller, Verdict

PARALLEL_UPDATES = 0
SETTLE_SECONDS = 2.0  # Changes to a home come in bursts.


async def async_setup_entry(
    hass: HomeAssistant,
    entry: SpecLLMConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add an agent for each conversation subentry."""
    make_agent = partial(SpecLLMAgent, hass, entry)
    await async_follow_subentries(hass, entry, SUBENTRY_CONVERSATION, make_agent)


class SpecLLMAgent(SpecLLMSubentryEntity, conversation.ConversationEntity):
    """Its `ready` attribute says whether the engine has read the home, and so can answer."""

    _attr_supports_streaming = True

    def __init__(
        self, hass: HomeAssistant, entry: SpecLLMConfigEntry, subentry: ConfigSubentry
    ) -> None:
        """Start out cold."""
        super().__init__(entry, subentry)
        ticked = self.settings[CONF_LLM_HASS_API] or ()
        self.settings[CONF_LLM_HASS_API] = without_admin_apis(hass, ticked)
        if self.settings[CONF_LLM_HASS_API]:
            self._attr_supported_features = conversation.ConversationEntityFeature.CONTROL
        self._household = hass.data[HOUSEHOLDS][entry.entry_id]
        self._model = LanguageModel(hass, self, self._on_progress)
        self._agent = Agent(self, self._household, self._model)
        self._is_briefed, self._briefings = False, 0
        self._engine: object = None
        self._is_in_use = False

    @property
    def supported_languages(self) -> Literal["*"]:
        """The model decides how well it speaks each."""
        return "*"

    @property
    def extra_state_attributes(self) -> dict[str, bool]:
        """Whether the reader knows the home as it is now, and the model has its prompts."""
        if not self.coordinator.compatible:
            return {"ready": False}
        is_alone = self._is_briefed and self.needs.goes_without_model(self.coordinator.data)
        return {
            "ready": self._knows_home and (is_alone or (self.has_model and self._model.warmer.warm))
        }

    @property
    def _knows_home(self) -> bool:
        """An engine whose reader is off or has failed has nothing to wait for."""
        state = self.coordinator.data["reader"]["state"] if self.coordinator.compatible else "off"
        return self._is_briefed or state in ("off", "error")

    async def async_added_to_hass(self) -> None:
        """Warm up now, and again whenever the engine or the home changes."""
        await super().async_added_to_hass()
        # One that is only cancelled sets its timer again if it is running just then.
        self._refresher = Debouncer(
            self.hass, LOGGER, cooldown=SETTLE_SECONDS, immediate=False, function=self._async_warm
        )
        signal = SIGNAL_WARM_UP.format(self.entry.entry_id)
        for undo in (
            self._refresher.async_shutdown,
            self._model.warmer.start(),
            self.coordinator.async_add_listener(self._on_status),
            async_dispatcher_connect(self.hass, signal, self._start_over),
            async_on_listening(self.hass, self._on_listening),
            self._household.async_listen(self._refresher.async_schedule_call),
            self._household.notes.async_listen(self._refresher.async_schedule_call),
        ):
            self.async_on_remove(undo)
        self._engine, self._is_in_use = None, True
        self._on_status()

    async def async_will_remove_from_hass(self) -> None:
        """An agent that is disabled or gone no longer counts in Status, nor in any repair."""
        self._is_in_use = False
        self.coordinator.readiness.async_forget(self.subentry.subentry_id)
        await super().async_will_remove_from_hass()

    async def async_removed_from_registry(self) -> None:
        """An assistant that is left with no agent would fail at every sentence."""
        await async_retire_pipelines(self.hass, self.entry, [self.entity_id])

    async def async_prepare(self, language: str | None = None) -> None:
        """Check the home and the prompts at once, without waiting for the home to settle."""
        await self._async_warm(language)

    async def async_rehearse(
        self, sentence: str, language: str, model: str | None = None
    ) -> Verdict:
        """Take a sentence as far as the gate, and change nothing. Raises SpecLLMError."""
        return await self._agent.async_rehearse(sentence, language, model)

    @callback
    def _on_listening(self, satellite_id: str) -> None:
        area = ar.async_get(self.hass).async_get_area(async_area_id(self.hass, satellite_id))
        prefill = self._model.async_prefill(area.name if area else "")
        self.entry.async_create_background_task(self.hass, prefill, "specllm head start")

    @callback
    def _on_status(self) -> None:
        status = self.coordinator.data
        upstream = self.needs.upstream_model(status) if self.coordinator.compatible else None
        self._model.decisions.follow(status, upstream)
        engine: tuple[object, ...] = (
            self.has_model,
            status.get("model"),
            status.get("models"),
            upstream,
        )
        engine += (self._household.reader.is_up, status.get("model_wanted"))
        if engine != self._engine:
            self._engine = engine
            self._rewarm()

    @callback
    def _on_progress(self) -> None:
        if not self._is_in_use:  # Work that it began may end after it has gone.
            return
        self.async_write_ha_state()
        share = self._model.warmer.share_read
        share = share if self.has_model or share is None else 1
        share = share if self._knows_home or share != 1 else 0
        self.coordinator.readiness.async_note_reading(self.subentry.subentry_id, share)

    @callback
    def _start_over(self) -> None:
        self._model.sorter.forget()
        self._rewarm()

    @callback
    def _rewarm(self) -> None:
        self._is_briefed = False
        self._household.reader.forget()
        self._model.warmer.forget()
        self.entry.async_create_background_task(self.hass, self._async_warm(), "specllm prefix")

    async def _async_warm(self, language: str | None = None) -> None:
        if self.hass.state is not CoreState.running:  # Until then, the home is still filling up.
            return
        caller = self._agent.caller(language or self.hass.config.language)
        await self._model.async_warm(caller)
        await self._async_check_settings(caller)
        await self._agent.async_load_language(caller)
        if self.entry.state in (ConfigEntryState.LOADED, ConfigEntryState.SETUP_IN_PROGRESS):
            self.entry.async_create_background_task(self.hass, self._async_brief(), "specllm home")

    async def _async_check_settings(self, caller: Caller) -> None:
        """Try the agent's APIs and its instructions, so that a repair can say which one fails."""
        context, fault = llm_context(caller, Context()), None
        try:
            toolbox = await async_toolbox(self.hass, self.settings[CONF_LLM_HASS_API], context)
            self._model.sorter.sort(toolbox.prompt, context, None)
        except HomeAssistantError as err:
            fault = str(err)
        if self._is_in_use:
            self.coordinator.readiness.async_note_fault(self.subentry.subentry_id, fault)

    async def _async_brief(self) -> None:
        if not self._household.reader.is_up:
            return
        self._briefings += 1
        self._is_briefed = False
        self._on_progress()
        try:
            await self._household.async_brief_reader()
        except SpecLLMError as err:
            LOGGER.warning("The reader could not take the home: %s", err.detail)
        finally:
            self._briefings -= 1
        self._is_briefed = not self._briefings and self._household.reader.is_up
        self._on_progress()

    async def _async_handle_message(
        self, user_input: ConversationInput, chat_log: ChatLog
    ) -> ConversationResult:
        """Answer a sentence. Nothing announces that a fault has passed, so a sentence checks."""
        if self.subentry.subentry_id in self.coordinator.readiness.faults:
            self._refresher.async_schedule_call()
        return await self._agent.async_answer(user_input, chat_log)
