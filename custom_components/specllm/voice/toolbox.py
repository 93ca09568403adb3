"""An LLM API's tools, and the one way in which they are called."""

import json
from typing import Any, Self

import voluptuous as vol
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import intent, llm
from homeassistant.util import slugify

from ..api import Json
from ..const import LOGGER
from ..schemas import to_json_schema
from .actions import INTENTS, ON
from .home import Home

LIVE_CONTEXT, LIST_ITEMS, EVENTS = "GetLiveContext", "todo_get_items", "calendar_get_events"
SEARCH_MEDIA, PLAY_MEDIA = "media_player_search_media", "media_player_play_media"
LONGEST_NAME = 48
_CLEAN_AREA, _CAN_CLEAN_AREA = "HassVacuumCleanArea", 16384
_BROADCASTS = ("HassBroadcast", "assist_satellite_broadcast")
# A Plan stands for these. Assist's delayed command is left out because it would run unchecked.
_REPLACED = {*INTENTS, LIVE_CONTEXT, LIST_ITEMS, EVENTS, "GetDateTime", "intent_schedule_command"}
_REPLACED |= {SEARCH_MEDIA, PLAY_MEDIA, "HassMediaSearchAndPlay"}
# Home Assistant describes these at a length that a small model does not need.
_BRIEF = {
    **dict.fromkeys(_BROADCASTS, "announce on speakers"),
    _CLEAN_AREA: "vacuum just one area",
}


class ToolError(Exception):
    """A tool failed. The text is for the debug view, and `problem` is a phrase's key."""

    def __init__(self, detail: str, problem: str = "failed") -> None:
        super().__init__(detail)
        self.problem = problem


class Toolbox:
    """`others` are the tools that a Plan has no words for, by the names that the model sees."""

    def __init__(self, api: llm.APIInstance | None, home: Home) -> None:
        self._api, self.home = api, home
        tools = sorted(api.tools if api else (), key=lambda tool: tool.name)
        self._by_role = {_role(tool): tool for tool in tools}
        self.sees_home = LIVE_CONTEXT in self._by_role
        hidden = set(_REPLACED)
        if not any(entity.features & _CAN_CLEAN_AREA for entity in home.of(("vacuum",))):
            hidden.add(_CLEAN_AREA)
        if not api or not api.api.hass.states.async_entity_ids_count("assist_satellite"):
            hidden.update(_BROADCASTS)
        # With a verb in front, no tool's name can be taken for one of a Plan's own calls.
        self.others = {
            f"run_{name}": tool
            for name, tool in _by_short_name(tools, home).items()
            if not (self.sees_home and _role(tool) in hidden)
        }

    @classmethod
    @callback
    def async_of_intents(cls, hass: HomeAssistant, context: llm.LLMContext, home: Home) -> Self:
        """Assist's intents alone. Its API would first describe the whole home, which is slow."""
        assist = next(api for api in llm.async_get_apis(hass) if api.id == llm.LLM_API_ASSIST)
        tools: list[llm.Tool] = []
        for handler in intent.async_get(hass):
            if handler.intent_type in INTENTS:
                tools.append(llm.IntentTool(handler.intent_type, handler))
                tools[-1].integration = "intent"
        return cls(llm.APIInstance(assist, "", context, tools), home)

    def has(self, role: str) -> bool:
        return role in self._by_role

    def name_of(self, script: str) -> str:
        """The name under which the model calls a script. Empty if it has no tool."""
        return next((name for name, t in self.others.items() if script_of(t) == script), "")

    def tool_for(self, name: str, entity_id: str) -> llm.Tool | None:
        """A script is found by its entity, since it may be renamed while a job waits for it."""
        return self.others.get(self.name_of(entity_id) if entity_id.startswith("script.") else name)

    async def call(self, role: str, arguments: Json) -> Json:
        """Call one of the tools that a Plan stands for."""
        if role not in self._by_role:
            raise ToolError(f"this caller has no tool for {role}")
        return await self.call_tool(self._by_role[role], arguments)

    async def call_action(
        self, action: str, entity_id: str, data: Json, answers: bool = False
    ) -> Any:
        """For what Assist has no tool for. Gives the entity's answer, if the action `answers`."""
        if not self._api or not self.has(ON):
            raise ToolError("this agent may not control the home")
        if entity_id not in self.home.by_id:
            raise ToolError(f"{entity_id} is not exposed")
        domain, _, service = action.partition(".")
        services, context = self._api.api.hass.services, self._api.llm_context.context
        try:
            response = await services.async_call(
                domain, service, dict(data), True, context, {"entity_id": entity_id}, answers
            )
        except (HomeAssistantError, vol.Invalid) as err:
            raise ToolError(str(err) or type(err).__name__) from err
        except Exception as err:
            LOGGER.exception("The action %s failed", action)
            raise ToolError("an unexpected error") from err
        return (response or {}).get(entity_id)

    async def call_tool(self, tool: llm.Tool, arguments: Json) -> Json:
        """Give a tool's data. Raises ToolError."""
        assert self._api
        try:
            result: Any = await self._api.async_call_tool(llm.ToolInput(tool.name, dict(arguments)))
        except intent.MatchFailedError as err:
            raise ToolError(f"no match: {err.result.no_match_reason}") from err
        except (HomeAssistantError, vol.Invalid) as err:
            raise ToolError(str(err) or type(err).__name__) from err
        except Exception as err:
            LOGGER.exception("The tool %s failed", tool.name)
            raise ToolError("an unexpected error") from err
        # Before Home Assistant 2026.10 a result was the bare data.
        data: Json = getattr(result, "data", result)
        if getattr(result, "error", False) or data.get("success") is False:
            raise ToolError(str(data.get("error") or to_text(data)))
        return data

    def describe(self, tool: llm.Tool) -> tuple[str, Json]:
        """What the model is told of a tool, and the schema of its arguments."""
        assert self._api
        try:
            parameters = to_json_schema(tool.parameters, self._api.custom_serializer)
        except Exception:
            LOGGER.debug("%s has a schema that cannot be converted, so it takes any", tool.name)
            parameters = {"type": "object", "additionalProperties": True}
        if _role(tool) not in _BRIEF:
            return tool.description or "", parameters
        for field in parameters.get("properties", {}).values():
            field.pop("description", None)
        return _BRIEF[_role(tool)], parameters


def is_assists_own(tool: llm.Tool) -> bool:
    """Whether Home Assistant itself defines it, so that its name is nobody's choice of words."""
    role = _role(tool)
    return role in _BRIEF or role.startswith("Hass")


def only_reads(tool: llm.Tool) -> bool:
    """Whether the tool declares that it changes nothing, which older releases cannot do."""
    return bool(getattr(getattr(_unwrapped(tool), "annotations", None), "read_only", False))


def script_of(tool: llm.Tool) -> str | None:
    """The entity ID of the script that a tool runs."""
    tool = _unwrapped(tool)
    return f"script.{tool.name.rpartition('__')[2]}" if isinstance(tool, llm.ActionTool) else None


def title_of(tool: llm.Tool) -> str:
    return getattr(tool, "title", None) or tool.name.rpartition("__")[2].replace("_", " ")


def to_text(data: object) -> str:
    """JSON of anything: local intents leave dates and times in their results."""
    return json.dumps(data, ensure_ascii=False, default=str)


def _by_short_name(tools: list[llm.Tool], home: Home) -> dict[str, llm.Tool]:
    """Without namespaces, but for tools that would then share a name.

    A script goes by the name that people know, since its ID may be a mere number.
    """
    scripts = (home.by_id.get(script_of(tool) or "") for tool in tools)
    short = [
        (script and slugify(script.name)[:LONGEST_NAME]) or tool.name.rpartition("__")[2]
        for tool, script in zip(tools, scripts, strict=True)
    ]
    return {
        name if short.count(name) == 1 else tool.name.replace("__", "_"): tool
        for name, tool in zip(short, tools, strict=True)
    }


def _unwrapped(tool: llm.Tool) -> llm.Tool:
    while isinstance(tool, llm.NamespacedTool):
        tool = tool.tool
    return tool


def _role(tool: llm.Tool) -> str:
    """A name that is the same in every release, and whether or not APIs are merged."""
    tool = _unwrapped(tool)
    if isinstance(tool, llm.ActionTool) or not type(tool).__module__.startswith("homeassistant."):
        return f"other {tool.name}"
    short = tool.name.rpartition("__")[2]
    return short if short[:1].isupper() else tool.name.replace("__", "_")
