"""The demo home in this process, and an agent whose model says what each test scripts."""

from pathlib import Path

import pytest
from homeassistant.components import conversation
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.helpers import chat_session
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util

import custom_components
import harness
from custom_components.specllm import conversation as agent_module
from custom_components.specllm.voice.act import steps
from custom_components.specllm.voice.model import judge, warmer
from harness.homes import read_home
from tests.integration.helpers import act, add_entry, until
from tests.integration.scripted import Opinion, call

AGENT = "conversation.specllm_agent"


class Voice:
    """Speaks to the agent, and shows what the engine was sent."""

    def __init__(self, hass, engine):
        self.hass, self.engine = hass, engine
        self.conversation_id = None
        self.needs_lookup = 0.0
        self.engine.responder = self._respond

    async def start(self, home=None, **settings):
        home = {"home": home or read_home()}
        self.devices = await act(self.hass, "synthetic_home.load", response=True, **home)
        self.entry = await add_entry(self.hass, self.engine, agent=settings)
        await self.warm()
        return self

    async def warm(self):
        await conversation.async_prepare_agent(self.hass, AGENT, "en")
        await until(lambda: self.ready)

    async def setup(self, setup, now=None):
        await act(self.hass, "synthetic_home.reset", setup=setup, now=now)

    async def say(
        self, text, *replies, room=None, language="en", agent=AGENT, wants=0.95, yes=0.0, **fields
    ):
        """Each reply is a plan or speech, as one piece or a list. Notes whose state changed.

        `wants` is the model's second opinion, or a function from its question to that, and `yes`
        is how much it takes the sentence for a yes.
        """
        replies = [reply if isinstance(reply, list) else [reply] for reply in replies]
        self._plans = [reply for reply in replies if not isinstance(reply[0], str)]
        self._speeches = [reply for reply in replies if isinstance(reply[0], str)]
        self._wants, self._yes = wants, yes
        before, asked = self._snapshot(), len(self.requests)
        device = self.devices[f"{room}_satellite"] if room else None
        self.result = await conversation.async_converse(
            self.hass, text, self.conversation_id, Context(), language, agent, device, **fields
        )
        self.conversation_id = self.result.conversation_id
        self.trips = len(self.requests) - asked
        after = self._snapshot()
        self.changed = {key: after[key][0] for key in after if after[key] != before.get(key)}
        self.account = self.result.response.speech["plain"]["extra_data"] or {}
        return self.result.response.speech["plain"]["speech"]

    def start_conversation(self, question):
        """What a satellite leaves in the chat log when an automation has it ask something."""
        with (
            chat_session.async_get_chat_session(self.hass) as session,
            conversation.async_get_chat_log(self.hass, session) as log,
        ):
            asked = conversation.AssistantContent("assist_satellite.hall", question)
            log.async_add_assistant_content_without_tools(asked)
        self.conversation_id = session.conversation_id

    def _respond(self, request):
        first, last = request["messages"][0], request["messages"][-1]["content"]
        if first == judge.CONSENT_PREFIX["messages"][0]:
            return [Opinion(self._yes)]
        if first == judge.LOOKUP_PREFIX["messages"][0]:
            return [Opinion(self.needs_lookup)]
        if first == judge.JUDGING_PREFIX["messages"][0]:
            question = last.rpartition("\n")[2]
            return [Opinion(self._wants(question) if callable(self._wants) else self._wants)]
        if "tools" in request:
            return self._plans.pop(0) if self._plans else [call("chat")]
        return self._speeches.pop(0) if self._speeches else ["Hello."]

    @property
    def ready(self):
        return self.hass.states.get(AGENT).attributes["ready"]

    @property
    def requests(self):
        return self.engine.sent("/v1/chat/completions")

    @property
    def planning(self):
        """The requests for a plan."""
        return [request for request in self.requests if "tools" in request]

    @property
    def prefixes(self):
        """Those of the planning prompt."""
        return [each for each in self.engine.sent("/api/prefixes", "POST") if "tools" in each]

    @property
    def told(self):
        """The last thing that the model was told."""
        return self.requests[-1]["messages"][-1]["content"]

    @property
    def facts(self):
        """The values that came with the last question."""
        head, _, facts = self.told.partition("\n\n")[0].partition("\n")
        return facts if head == "Readings:" else ""

    @property
    def tail(self):
        """The last planning request's messages after the pinned ones, which it must have."""
        pinned, messages = self.prefixes[-1]["messages"], self.planning[-1]["messages"]
        assert messages[: len(pinned)] == pinned
        return messages[len(pinned) :]

    def attribute(self, entity_id, name):
        return self.hass.states.get(entity_id).attributes.get(name)

    def entity(self, entity_id):
        return self.hass.data["entity_components"][entity_id.split(".")[0]].get_entity(entity_id)

    def _snapshot(self):
        states = self.hass.states.async_all()
        return {
            s.entity_id: (s.state, s.attributes)
            for s in states
            if "specllm" not in s.entity_id and s.domain != "conversation"
        }


@pytest.fixture
async def bare(hass, core, engine, monkeypatch):
    """A `Voice` to start with a home and settings of the test's own."""
    ours = str(Path(harness.__file__).parent / "custom_components")
    monkeypatch.setattr(custom_components, "__path__", [*custom_components.__path__, ours])
    monkeypatch.setattr(dt_util, "now", dt_util.now)  # The home can hold the clock.
    monkeypatch.setattr(agent_module, "SETTLE_SECONDS", 0.01)
    monkeypatch.setattr(steps, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(steps, "SETTLE_SECONDS", 0.02)
    monkeypatch.setattr(warmer, "RETRY_SECONDS", 0.01)
    hass.data.pop("custom_components", None)
    assert await async_setup_component(hass, "synthetic_home", {})
    await hass.async_block_till_done()
    return Voice(hass, engine)


@pytest.fixture
async def voice(bare):
    """Every sentence goes to the model."""
    return await bare.start(match_sentences=False)


@pytest.fixture
async def matching(bare):
    """As a new agent is set up."""
    return await bare.start()


@pytest.fixture
async def scripts(bare):
    """Exposes scripts, given as their configuration by ID. Call it before the agent starts."""

    async def expose(**config):
        assert await async_setup_component(bare.hass, "script", {"script": config})
        for name in config:
            async_expose_entity(bare.hass, "conversation", f"script.{name}", True)

    return expose
