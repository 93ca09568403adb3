"""Our short view of an LLM API's tools, and the one way in which they are called."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import voluptuous as vol
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import intent, llm

from ..api import Json
from ..const import LOGGER
from ..schemas import to_json_schema
from .english import FILLER
from .home import Home, Thing
from .verbs import TEXT, TIMER_INTENTS, VERBS, Verb
from .words import stems

GET_STATE, TIMER = "get_state", "timer"
LIVE_CONTEXT, LIST_ITEMS, EVENTS = "GetLiveContext", "todo_get_items", "calendar_get_events"
VOLUME_STEP = "HassSetVolumeRelative"
_CLEAN_AREA, _CAN_CLEAN_AREA = "HassVacuumCleanArea", 16384
_REPLACED = {
    *(name for verb in VERBS.values() for name in verb.intents.values()),
    *TIMER_INTENTS.values(),
    *(LIVE_CONTEXT, LIST_ITEMS, EVENTS, VOLUME_STEP),
}
# Home Assistant describes these at a length that a small model does not need.
_BRIEF = {
    "GetDateTime": "",
    "HassBroadcast": "announce on speakers",
    "assist_satellite_broadcast": "announce on speakers",
    _CLEAN_AREA: "vacuum just one area",
}
_SCHEDULE = "run a command after a delay"
_COUNT: Json = {"type": "integer"}
_TIMER_PARAMETERS: Json = {
    "action": {"type": "string", "enum": list(TIMER_INTENTS)},
    **dict.fromkeys(("hours", "minutes", "seconds"), _COUNT),
    "name": TEXT,
}
NO_MATCH = "nothing matches"


class ToolError(Exception):
    """A tool failed. The text is for the model."""


class Toolbox:
    """The same for every caller in a home, so that they all share one cached prefix."""

    def __init__(self, api: llm.APIInstance | None, home: Home) -> None:
        self._api = api
        self._home = home
        tools = sorted(api.tools if api else (), key=lambda tool: tool.name)
        self._by_role = {_role(tool): tool for tool in tools}
        self.sees_home = LIVE_CONTEXT in self._by_role
        self.verbs = {
            name: verb
            for name, verb in VERBS.items()
            if any(self.has(verb.does[domain]) for domain in home.domains & verb.does.keys())
            or (name in ("turn_on", "turn_off") and self.sees_home)
        }
        ours, hidden = {*VERBS, GET_STATE, TIMER}, set(_REPLACED)
        if not any(thing.features & _CAN_CLEAN_AREA for thing in home.of(("vacuum",))):
            hidden.add(_CLEAN_AREA)
        self.others = {
            f"run_{tool.name}" if tool.name.rpartition("__")[2] in ours else tool.name: tool
            for tool in tools
            if not (self.sees_home and _role(tool) in hidden)
        }

    def has(self, role: str) -> bool:
        return role in self._by_role

    def might_answer(self, words: frozenset[str]) -> bool:
        """Whether a question's words suggest a tool other than `get_state`."""
        ours = (tool for tool in self.others.values() if not is_scheduler(tool))
        about = (f"{t.name} {t.description or ''}" for t in ours if _role(t) not in _BRIEF)
        return bool(words & stems(" ".join([TIMER, "date time", *about])) - FILLER)

    def schemas(self, things: Sequence[Thing] = ()) -> list[Json]:
        """The tools in OpenAI's form. The names of `things` are suggested, and never forced."""
        tools = [self._verb(verb, things) for verb in self.verbs.values()]
        if self.sees_home:
            about = "read devices, sensors, weather, lists and calendars"
            tools.append(_function(GET_STATE, about, _object(self._target(things), ["name"])))
            tools.append(_function(TIMER, "", _object(_TIMER_PARAMETERS, ["action"])))
        return tools + [self._other(name, tool) for name, tool in self.others.items()]

    async def call(self, role: str, arguments: Json) -> Json:
        """Call one of the tools that our view replaces."""
        if role not in self._by_role:
            raise ToolError("this device cannot do that")
        return await self.call_tool(self._by_role[role], arguments)

    async def call_tool(self, tool: llm.Tool, arguments: Json) -> Json:
        """Give a tool's data. Raises ToolError."""
        assert self._api
        try:
            result: Any = await self._api.async_call_tool(llm.ToolInput(tool.name, dict(arguments)))
        except intent.MatchFailedError as err:
            unable = err.result.no_match_reason is intent.MatchFailedReason.FEATURE
            raise ToolError("it cannot do that" if unable else NO_MATCH) from err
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

    def _target(self, things: Iterable[Thing]) -> Json:
        things = list(things)
        names = {name for thing in things for name in thing.names}
        places = {name for thing in things for name in thing.areas + thing.floors}
        return {
            "name": TEXT | {"x-suggestions": sorted(names | {"lights"})},
            "area": TEXT | {"x-suggestions": sorted(places)},
        }

    def _verb(self, verb: Verb, things: Sequence[Thing]) -> Json:
        target = self._target(thing for thing in things if thing.domain in verb.does)
        parameters = {"name": target["name"], **verb.values}
        if "todo" not in verb.does:
            parameters["area"] = target["area"]
        required = ["name", *(() if verb.optional else verb.values)]
        return _function(verb.name, verb.about, _object(parameters, required))

    def _other(self, name: str, tool: llm.Tool) -> Json:
        assert self._api
        try:
            parameters = to_json_schema(tool.parameters, self._api.custom_serializer)
        except Exception:
            LOGGER.debug("The schema of %s cannot be converted, so it takes any arguments", name)
            parameters = {"type": "object", "additionalProperties": True}
        brief = _SCHEDULE if is_scheduler(tool) else _BRIEF.get(_role(tool))
        if brief is None:
            return _function(name, tool.description or "", parameters)
        for field in parameters.get("properties", {}).values():
            field.pop("description", None)
        return _function(name, brief, parameters)


def is_scheduler(tool: llm.Tool) -> bool:
    return type(tool).__name__ == "ScheduleCommandTool"


def to_text(data: object) -> str:
    """JSON of anything: local intents leave dates and times in their results."""
    return json.dumps(data, ensure_ascii=False, default=str)


def _role(tool: llm.Tool) -> str:
    """A name that is the same in every release, and whether or not APIs are merged."""
    while isinstance(tool, llm.NamespacedTool):
        tool = tool.tool
    if isinstance(tool, llm.ActionTool) or not type(tool).__module__.startswith("homeassistant."):
        return f"other {tool.name}"
    short = tool.name.rpartition("__")[2]
    return short if short[:1].isupper() else tool.name.replace("__", "_")


def _object(properties: Mapping[str, Json], required: list[str]) -> Json:
    return {"type": "object", "properties": dict(properties), "required": required}


def _function(name: str, about: str, parameters: Json) -> Json:
    function = {"name": name, "description": about, "parameters": parameters}
    return {"type": "function", "function": function}
