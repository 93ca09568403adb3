"""An agent's language model: the prefixes that it keeps pinned, and its part in one turn."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from homeassistant.const import CONF_LLM_HASS_API, CONF_PROMPT
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import llm

from ...client.api import Json
from ...client.exceptions import SpecLLMError
from ...const import CONF_ALWAYS_ASK_MODEL, DEFAULT_MODEL, LOGGER, ROUTE_AUTO, ROUTE_LOCAL
from ...entity import SpecLLMSubentryEntity
from ...needs import Readiness, Stage
from ..home.tools import Toolbox, async_toolbox, llm_context
from ..types import Caller
from . import engine as asking
from .decisions import Decisions
from .engine import Engine, noted
from .instructions import Instructions, InstructionSorter
from .planner import planning_prefix
from .talk import talking_prefix
from .tools import tools_prefix
from .warmer import PLAN, TALK, TOOLS, Warmer, prefix_request

GRACE_SECONDS = 0.3  # Enough to learn that the engine still has a prefix.
PREFILL_SECONDS = 10.0  # By then the sentence has come, or never will.


@dataclass(frozen=True)
class Session:
    """The model as one turn has it."""

    engine: Engine
    toolbox: Toolbox
    instructions: Instructions
    prefixes: dict[str, Json]
    can_decide: bool = True  # Otherwise only an upstream is ready, and that is only for talk.


@dataclass
class Consultation:
    """One turn's dealings with the engine. The model is opened only once something needs it."""

    model: LanguageModel
    opener: Callable[[], Awaitable[Session | None]]
    session: Session | None = None
    error: HomeAssistantError | None = None  # After one, the engine is not asked again.

    @property
    def requests(self) -> int:
        return self.session.engine.requests if self.session else 0

    @property
    def readiness(self) -> Readiness:
        return self.model.readiness

    async def async_open(self) -> Session | None:
        """None while the model cannot answer at once."""
        if self.session is None and self.error is None:
            with self.noting_errors():
                self.session = await self.opener()
        return None if self.error else self.session

    async def async_open_to_decide(self) -> Session | None:
        session = await self.async_open()
        return session if session and session.can_decide else None

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        """The engine may fail, and so may the agent's instructions and its APIs."""
        try:
            yield
        except HomeAssistantError as err:
            cause = err.detail if isinstance(err, SpecLLMError) else err
            LOGGER.warning("%s got no answer from the engine: %s", self.model.agent_id, cause)
            self.error = err


class LanguageModel:
    """With `sees_all`, it is shown every order, and the instructions bear on what is done."""

    def __init__(
        self, hass: HomeAssistant, agent: SpecLLMSubentryEntity, on_change: Callable[[], None]
    ) -> None:
        self._hass, self._agent, self._coordinator = hass, agent, agent.coordinator
        self._apis = list(agent.settings[CONF_LLM_HASS_API] or ())
        self.sees_all: bool = agent.settings[CONF_ALWAYS_ASK_MODEL]
        self.sorter = InstructionSorter(hass, agent.settings[CONF_PROMPT] or "")
        self.warmer, self.decisions = Warmer(agent, on_change), Decisions()

    @property
    def agent_id(self) -> str:
        return self._agent.entity_id

    @property
    def readiness(self) -> Readiness:
        """It is ready with no model if the agent goes without one."""
        return self._coordinator.readiness.of_agent(
            self._agent.needs, self.warmer.share_read if self._agent.has_model else 1
        )

    def consulting(self, caller: Caller, origin: Context, user: str | None) -> Consultation:
        return Consultation(self, partial(self._async_open, caller, origin, user))

    def rehearsing(self, caller: Caller, model: str | None) -> Consultation:
        """It waits its turn, and moves no sensor. A `model` that is named is a local one."""
        return Consultation(self, partial(self._async_open_quietly, caller, model))

    async def async_warm(self, caller: Caller) -> None:
        """Have the engine read the prompts."""
        self.fetch()
        try:
            await self._async_session(caller, Context(), None, {})
        except HomeAssistantError as err:
            self.warmer.block(err)

    async def async_prefill(self, room: str) -> None:
        """A wrong guess costs a little of the engine's time, and changes no answer."""
        if self._agent.has_model and room and (prefix := self.warmer.planning_prefix):
            messages = [*prefix["messages"], noted("", room)]
            request = prefix_request(self._agent, "voice", PLAN) | prefix | {"messages": messages}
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

    async def _async_open(
        self, caller: Caller, origin: Context, user: str | None
    ) -> Session | None:
        agent = self._agent
        if not agent.has_model:
            return None
        session = await self._async_session(caller, origin, user, agent.base_request("voice"))
        status = self._coordinator.data
        can_decide = bool(
            agent.needs.upstream_model(status) or await self.warmer.wait(GRACE_SECONDS)
        )
        if not (can_decide or agent.needs.has_upstream(status)):
            return None
        deadline = asyncio.get_running_loop().time() + asking.DECISION_SECONDS
        engine = replace(session.engine, decisions=self.decisions, deadline=deadline)
        return replace(session, engine=engine, can_decide=can_decide)

    async def _async_open_quietly(self, caller: Caller, model: str | None) -> Session | None:
        agent, status = self._agent, await self._coordinator.async_status()
        if not (model or agent.has_model):
            return None
        base = agent.base_request("background", status)
        base["specllm"] |= {"counted": False}
        if model:
            base["model"] = model
            base["specllm"] |= {"route": ROUTE_LOCAL}
        return await self._async_session(caller, Context(), None, base)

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
        extras = base.get("specllm", {})
        if extras.get("route") == ROUTE_AUTO:
            extras = extras | self._agent.needs.fields(self._coordinator.data, decides=True)
        engine = Engine(self._coordinator.client, base, {"specllm": extras})
        return Session(engine, toolbox, instructions, prefixes)
