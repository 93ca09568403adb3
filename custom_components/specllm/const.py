"""Names and defaults shared across the integration."""

import logging
from typing import Any, Final

from homeassistant.const import CONF_LLM_HASS_API, CONF_MODEL, CONF_PROMPT
from homeassistant.helpers import llm
from homeassistant.util.signal_type import SignalTypeFormat

DOMAIN: Final = "specllm"
NAME: Final = "SpecLLM"
LOGGER: Final = logging.getLogger(__package__)

API_VERSION: Final = 1
DEFAULT_PORT: Final = 8765
MODES: Final = ["auto", "speculative", "plain"]
ROUTE_AUTO, ROUTE_LOCAL, ROUTE_UPSTREAM = ROUTES = ("auto", "local", "upstream")

EVENT_REPLY: Final = "specllm_reply"
EVENT_REMINDER: Final = "specllm_reminder"
# Formatted with the config entry's ID. Each agent answers it by warming its prefix again.
SIGNAL_WARM_UP: Final[SignalTypeFormat[()]] = SignalTypeFormat("specllm_warm_up_{}")

# Entry key, beside CONF_URL and CONF_TOKEN: the slug of the app that runs the engine, if one does.
CONF_APP: Final = "app"

SUBENTRY_CONVERSATION: Final = "conversation"
SUBENTRY_AI_TASK: Final = "ai_task_data"

# Subentry keys, beside Home Assistant's CONF_MODEL, CONF_PROMPT and CONF_LLM_HASS_API.
CONF_ROUTE: Final = "route"
CONF_TEMPERATURE: Final = "temperature"
CONF_TOP_P: Final = "top_p"
CONF_MAX_TOKENS: Final = "max_tokens"
CONF_QUICK_CONFIRMATIONS: Final = "quick_confirmations"
CONF_MATCH_SENTENCES: Final = "match_sentences"
CONF_CONFIRM_DOORS: Final = "confirm_doors"
CONF_ALWAYS_ASK_MODEL: Final = "always_ask_model"
CONF_FALLBACK_AGENT: Final = "fallback_agent"

# The engine's name for whichever model is its default.
DEFAULT_MODEL: Final = "default"
# The engine's name for having no language model, as its default or as its recommendation.
NO_MODEL: Final = "none"

SUBENTRY_DEFAULTS: Final[dict[str, dict[str, Any]]] = {
    SUBENTRY_CONVERSATION: {
        CONF_MODEL: DEFAULT_MODEL,
        CONF_PROMPT: "",
        CONF_LLM_HASS_API: [llm.LLM_API_ASSIST],
        CONF_TEMPERATURE: 0.0,
        CONF_TOP_P: 1.0,
        CONF_MAX_TOKENS: 256,
        CONF_QUICK_CONFIRMATIONS: True,
        CONF_MATCH_SENTENCES: True,
        CONF_CONFIRM_DOORS: True,
        CONF_ALWAYS_ASK_MODEL: False,
        CONF_FALLBACK_AGENT: "conversation.home_assistant",
    },
    SUBENTRY_AI_TASK: {
        CONF_MODEL: DEFAULT_MODEL,
        CONF_TEMPERATURE: 0.3,
        CONF_TOP_P: 1.0,
        CONF_MAX_TOKENS: 1024,
    },
}
