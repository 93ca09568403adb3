"""An agent's language model: the prefixes that it keeps pinned, and its part in one turn."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from homeassistant.const import CONF_LLM_HASS_API, CONF_PROMPT
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import llm

from ...api import Json
from ...const import CONF_ALWAYS_ASK_MODEL, DEFAULT_MODEL, ROUTE_LOCAL
from ...entity import SpecLLMSubentryEntity
from ...exceptions import SpecLLMError
from ...needs import Stage
from ..home.tools import Toolbox, async_toolbox, llm_context
from ..types import Caller
from . import engine as asking
from .decisions import Decisions
from .engine import Engine, noted
from .instructions import Instructions, InstructionSorter
from .planner import planning_prefix
from .talk import talking_prefix
from .tools import tools_prefix
from .warmer import PLAN, TALK, TOOLS, Warmer

GRACE_SECONDS = 0.3  # Enough to learn that the engine still has a prefix.
PREFILL_SECONDS = 10.0  # By then the sentence has come, or never will.


@dataclass(frozen=True)
class Session:
    """The model as one turn has it. With `sees_all`, the instructions bear on what is done."""

    engine: Engine
    toolbox: Toolbox
    instructions: Instructions
    prefixes: dict[str, Json]
    sees_all: bool


class LanguageModel:
    def __init__(
        self, hass: HomeAssistant, agent: SpecLLMSubentryEntity, on_change: Callable[[], None]
    ) -> None:
        self._hass, self._agent, self._coordinator = hass, agent, agent.coordinator
        self._apis = list(agent.settings[CONF_LLM_HASS_API] or ())
        self.sees_all: bool = agent.settings[CONF_ALWAYS_ASK_MODEL]
        self.sorter = InstructionSorter(hass, agent.settings[CONF_PROMPT] or "")
        self.warmer, self.decisions = Warmer(agent, on_change), Decisions()

    async def async_warm(self, caller: Caller) -> None:
        """Have the engine read the prompts."""
        self.fetch()
        try:
            await self._async_session(caller, Context(), None, {})
        except HomeAssistantError as err:
            self.warmer.block(err)

    async def async_session(
        self, caller: Caller, origin: Context, user: str | None
    ) -> Session | None:
        """None while it cannot answer at once. Raises HomeAssistantError."""
        agent = self._agent
        if not agent.has_model:
            return None
        session = await self._async_session(caller, origin, user, agent.base_request("voice"))
        is_remote = agent.needs.upstream_model(self._coordinator.data)
        if not (is_remote or await self.warmer.wait(GRACE_SECONDS)):
            return None
        deadline = asyncio.get_running_loop().time() + asking.DECISION_SECONDS
        return replace(
            session, engine=replace(session.engine, decisions=self.decisions, deadline=deadline)
        )

    async def async_rehearsal(self, caller: Caller, model: str | None) -> Session | None:
        """A session that waits its turn and moves no sensor. A `model` that is named is local."""
        agent, status = self._agent, await self._coordinator.async_status()
        if not (model or agent.has_model):
            return None
        base = agent.base_request("background", status)
        base["specllm"] |= {"counted": False} if "model_wanted" in status else {}
        if model:
            base["model"] = model
            base["specllm"] |= replace(agent.needs, route=ROUTE_LOCAL).fields(status)
        return await self._async_session(caller, Context(), None, base)

    async def async_prefill(self, room: str) -> None:
        """A wrong guess costs a little of the engine's time, and changes no answer."""
        if self._agent.has_model and room and (prefix := self.warmer.planning_prefix):
            messages = [*prefix["messages"], noted("", room)]
            request = self._agent.base_request("voice") | prefix | {"messages": messages}
            with suppress(SpecLLMError):
                await self._coordinator.client.request(
                    "POST", "/api/prefixes", request, PREFILL_SECONDS
                )

    def fetch(self, again: bool = False) -> None:
        """Have the agent's own model fetched if it is gone. Only a sentence retries a failure."""
        coordinator, model = self._coordinator, self._agent.needs.model
        is_gone = coordinator.readiness.of(self._agent.needs).stage is Stage.NO_MODEL
        if (
            is_gone
            and model != DEFAULT_MODEL
            and (again or model not in coordinator.own_models.failures)
        ):
            coordinator.own_models.async_fetch(model)

    async def _async_session(
        self, caller: Caller, origin: Context, user: str | None, base: Json
    ) -> Session:
        context = llm_context(caller, origin)
        toolbox = await async_toolbox(self._hass, self._apis, context)
        instructions = self.sorter.sort(toolbox.prompt, context, user)
        has_control = llm.LLM_API_ASSIST in self._apis
        prefixes = {TALK: talking_prefix(has_control, instructions.steady)}
        if has_control:
            prefixes[PLAN] = planning_prefix(instructions.steady if self.sees_all else ())
        if toolbox.tools:
            prefixes[TOOLS] = tools_prefix(toolbox, instructions.steady)
        self.warmer.want(prefixes)
        engine = Engine(self._coordinator.client, base)
        return Session(engine, toolbox, instructions, prefixes, self.sees_all)
