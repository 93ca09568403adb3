"""Actions: load and unload a model, generate text, run the benchmark, and check the home."""

import voluptuous as vol
from homeassistant.const import (
    ATTR_CONFIG_ENTRY_ID,
    CONF_LANGUAGE,
    CONF_MODE,
    CONF_MODEL,
    CONF_PROMPT,
)
from homeassistant.core import HomeAssistant, ServiceCall, SupportsResponse, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import service

from .checkup.commands import MOST_COMMANDS
from .checkup.runner import async_await_check, async_start_check
from .checkup.subject import async_find_subject
from .client.api import Json, SpecLLMClient
from .client.jobs import async_finish_benchmark, async_load_model
from .const import CONF_MAX_TOKENS, CONF_TEMPERATURE, DEFAULT_MODEL, DOMAIN, MODES
from .coordinator import SpecLLMConfigEntry

COUNT = vol.All(vol.Coerce(int), vol.Range(min=1))
TEXTS = vol.All(cv.ensure_list, [cv.string])

ENGINE = vol.Schema({vol.Optional(ATTR_CONFIG_ENTRY_ID): cv.string})
MODEL = ENGINE.extend({vol.Required(CONF_MODEL): cv.string})
UNLOAD = MODEL.extend({vol.Optional("temporary"): cv.boolean})
LOAD = MODEL.extend({vol.Optional("default", default=False): cv.boolean})
GENERATE = ENGINE.extend(
    {
        vol.Required(CONF_PROMPT): cv.string,
        vol.Optional("instructions"): cv.string,
        vol.Optional(CONF_MODEL, default=DEFAULT_MODEL): cv.string,
        vol.Optional(CONF_MAX_TOKENS, default=256): COUNT,
        vol.Optional(CONF_TEMPERATURE, default=0): vol.All(vol.Coerce(float), vol.Range(0, 2)),
        vol.Optional(CONF_MODE): vol.In(MODES),
    }
)
BENCHMARK = ENGINE.extend(
    {
        vol.Optional("workloads"): TEXTS,
        vol.Optional("prompts"): TEXTS,
        vol.Optional(CONF_MAX_TOKENS): COUNT,
        vol.Optional("repeats"): COUNT,
    }
)
CHECK_HOME = ENGINE.extend(
    {
        vol.Optional("agent"): cv.entity_id,
        vol.Optional(CONF_MODEL): cv.string,
        vol.Optional(CONF_LANGUAGE): cv.string,
        vol.Optional("count", default=MOST_COMMANDS): vol.All(COUNT, vol.Range(max=MOST_COMMANDS)),
    }
)


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register the actions. Those that can fill a disk or occupy the engine are for admins."""
    hass.services.async_register(DOMAIN, "generate", _generate, GENERATE, SupportsResponse.ONLY)
    for name, handler, schema in (
        ("load_model", _load_model, LOAD),
        ("unload_model", _unload_model, UNLOAD),
        ("benchmark", _benchmark, BENCHMARK),
        ("check_home", _check_home, CHECK_HOME),
    ):
        service.async_register_admin_service(
            hass, DOMAIN, name, handler, schema, SupportsResponse.OPTIONAL
        )


def _client(call: ServiceCall) -> SpecLLMClient:
    """The engine may go unnamed when there is only one."""
    entry: SpecLLMConfigEntry = service.async_get_config_entry(
        call.hass, DOMAIN, call.data.get(ATTR_CONFIG_ENTRY_ID)
    )
    return entry.runtime_data.client


async def _resident(client: SpecLLMClient) -> Json:
    status = await client.status()
    return {"default": status["model"], "models": status["models"], "memory": status["memory"]}


async def _load_model(call: ServiceCall) -> Json:
    client = _client(call)
    await async_load_model(client, call.data[CONF_MODEL], call.data["default"])
    return await _resident(client)


async def _unload_model(call: ServiceCall) -> Json:
    client = _client(call)
    body = {key: value for key, value in call.data.items() if key != ATTR_CONFIG_ENTRY_ID}
    await client.request("POST", "/api/models/unload", body)
    return await _resident(client)


async def _generate(call: ServiceCall) -> Json:
    request = {key: call.data[key] for key in (CONF_MODEL, CONF_MAX_TOKENS, CONF_TEMPERATURE)}
    request["messages"] = [
        {"role": role, "content": call.data[key]}
        for role, key in (("system", "instructions"), ("user", CONF_PROMPT))
        if key in call.data
    ]
    if CONF_MODE in call.data:
        request["specllm"] = {"mode": call.data[CONF_MODE]}
    text, figures = await _client(call).complete(request)
    return {"text": text, "figures": figures}


async def _benchmark(call: ServiceCall) -> Json:
    client = _client(call)
    plan = {key: value for key, value in call.data.items() if key != ATTR_CONFIG_ENTRY_ID}
    return await async_finish_benchmark(client, await client.request("POST", "/api/bench", plan))


async def _check_home(call: ServiceCall) -> Json:
    """An agent implies its engine. A caller that takes no response gets a notification."""
    hass, agent = call.hass, call.data.get("agent")
    entry_id = call.data.get(ATTR_CONFIG_ENTRY_ID)
    if (known := er.async_get(hass).async_get(agent or "")) and known.platform == DOMAIN:
        entry_id = entry_id or known.config_entry_id
    entry: SpecLLMConfigEntry = service.async_get_config_entry(hass, DOMAIN, entry_id)
    subject = await async_find_subject(
        hass, entry, agent, call.data.get(CONF_MODEL), call.data.get(CONF_LANGUAGE)
    )
    task = async_start_check(hass, entry, subject, call.data["count"], not call.return_response)
    return (await async_await_check(task)).as_response()
