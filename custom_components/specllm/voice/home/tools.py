"""The tools of other integrations. Assist's own are left out, since a Plan stands for them."""

from dataclasses import dataclass

from homeassistant.components import conversation
from homeassistant.components.llm import DATA_PLATFORMS
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers import llm

from ...const import DOMAIN, LOGGER
from ..types import Caller


@dataclass(frozen=True)
class Tool:
    api: llm.APIInstance
    tool: llm.Tool

    @property
    def name(self) -> str:
        return f"{self.api.api.id}__{self.tool.name}"

    @property
    def title(self) -> str:
        short = self.tool.name.rpartition("__")[2]
        return getattr(self.tool, "title", None) or short.replace("_", " ")

    @property
    def only_reads(self) -> bool:
        """Whether it declares that it changes nothing, which older releases cannot do."""
        return bool(getattr(getattr(self.tool, "annotations", None), "read_only", False))


@dataclass(frozen=True)
class Toolbox:
    tools: dict[str, Tool]
    prompt: str


def llm_context(caller: Caller, context: Context) -> llm.LLMContext:
    return llm.LLMContext(DOMAIN, context, caller.language, conversation.DOMAIN, caller.device_id)


async def async_toolbox(hass: HomeAssistant, apis: list[str], context: llm.LLMContext) -> Toolbox:
    """Raises HomeAssistantError for an API that is missing."""
    instances = [
        await _async_additions(hass, context)
        if each == llm.LLM_API_ASSIST
        else await llm.async_get_api(hass, each, context)
        for each in apis
    ]
    tools = [Tool(api, tool) for api in instances for tool in api.tools]
    prompt = "\n".join(api.api_prompt for api in instances)
    return Toolbox({each.name: each for each in sorted(tools, key=lambda each: each.name)}, prompt)


async def _async_additions(hass: HomeAssistant, context: llm.LLMContext) -> llm.APIInstance:
    """What the household and custom integrations add to Assist.

    Assist's whole API would first describe every entity, which holds the event loop for seconds.
    """
    tools, prompts = [], []
    for domain, platform in (await hass.data[DATA_PLATFORMS].async_get_platforms()).items():
        is_built_in = getattr(platform, "__name__", "").startswith("homeassistant.")
        if domain == "intent_script" or not is_built_in:
            try:
                if added := platform.async_get_tools(hass, context, llm.LLM_API_ASSIST):
                    tools += added.tools
                    prompts.append(added.prompt or "")
            except Exception:
                LOGGER.exception("%s could not give its tools", domain)
    assist = next(api for api in llm.async_get_apis(hass) if api.id == llm.LLM_API_ASSIST)
    return llm.APIInstance(assist, "\n".join(prompts), context, tools, llm.selector_serializer)
