"""The conversation agent. It keeps the prompts warm, and leaves each sentence to `voice`."""

from typing import Literal

from homeassistant.components import conversation
from homeassistant.components.conversation import ChatLog, ConversationInput, ConversationResult
from homeassistant.config_entries import ConfigSubentry
from homeassistant.const import CONF_LLM_HASS_API
from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .const import LOGGER, SIGNAL_WARM_UP, SUBENTRY_CONVERSATION
from .coordinator import SpecLLMConfigEntry
from .entity import SpecLLMSubentryEntity
from .voice.assistant import Assistant
from .voice.listening import async_on_listening
from .voice.model.warmer import Warmer
from .voice.rehearsal import Rehearsal
from .voice.watch import async_watch_home

PARALLEL_UPDATES = 0
SETTLE_SECONDS = 2.0  # Changes to a home come in bursts.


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
        if self.settings[CONF_LLM_HASS_API]:
            self._attr_supported_features = conversation.ConversationEntityFeature.CONTROL
        owner, base = subentry.subentry_id, self.base_request("normal")
        self._warmer = Warmer(self.coordinator, owner, base, self.async_write_ha_state)
        self._assistant = Assistant(hass, self, self._warmer)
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
        """Whether the engine has the prompts for the home as it is now."""
        return {"ready": self.coordinator.ready and self._warmer.warm}

    async def async_added_to_hass(self) -> None:
        """Warm up now, and again whenever the engine or the home changes."""
        await super().async_added_to_hass()
        signal = SIGNAL_WARM_UP.format(self.entry.entry_id)
        for undo in (
            self._refresher.async_shutdown,
            self.coordinator.async_add_listener(self._on_status),
            async_dispatcher_connect(self.hass, signal, self._start_over),
            async_on_listening(self.hass, self._on_listening),
            *async_watch_home(self.hass, self._on_home_changed),
        ):
            self.async_on_remove(undo)
        self._on_status()

    async def async_prepare(self, language: str | None = None) -> None:
        """Check the prefix at once, without waiting for the home to settle."""
        await self._assistant.async_load_language(language or self.hass.config.language)
        await self._async_warm()

    async def async_rehearse(
        self, sentence: str, language: str, model: str | None = None
    ) -> Rehearsal:
        """Plan a sentence with the model and change nothing. Raises SpecLLMError."""
        return await self._assistant.async_rehearse(sentence, language, model)

    @callback
    def _on_home_changed(self) -> None:
        self._assistant.forget_home()
        self._refresher.async_schedule_call()

    @callback
    def _on_listening(self, satellite_id: str) -> None:
        prefill = self._assistant.async_listen(satellite_id)
        self.entry.async_create_background_task(self.hass, prefill, "specllm head start")

    @callback
    def _on_status(self) -> None:
        status = self.coordinator.data
        self._assistant.decisions.follow(status)
        engine = (self.coordinator.ready, status.get("model"), status.get("models"))
        if engine != self._engine:
            self._engine = engine
            self._rewarm()

    @callback
    def _start_over(self) -> None:
        self._assistant.forget_instructions()
        self._rewarm()

    @callback
    def _rewarm(self) -> None:
        self._warmer.forget()
        self.async_write_ha_state()
        self.entry.async_create_background_task(self.hass, self._async_warm(), "specllm prefix")

    async def _async_warm(self) -> None:
        if self.hass.state is CoreState.running:  # Until then, the home is still filling up.
            await self._assistant.async_warm()

    async def _async_handle_message(
        self, user_input: ConversationInput, chat_log: ChatLog
    ) -> ConversationResult:
        """Answer a sentence."""
        return await self._assistant.async_answer(user_input, chat_log)
