"""The demo home in this process, and an agent whose model says what each test scripts."""

from pathlib import Path

import pytest
from homeassistant.components import conversation
from homeassistant.core import Context
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util

import custom_components
import harness
from custom_components.specllm import conversation as agent_module
from custom_components.specllm.voice import actions, warmer
from harness.homes import read_home
from tests.integration.helpers import act, add_entry, until

AGENT = "conversation.specllm_agent"


class Voice:
    """Speaks to the agent, and shows what the engine was sent."""

    def __init__(self, hass, engine):
        self.hass, self.engine = hass, engine
        self.conversation_id = None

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

    async def say(self, text, *replies, room=None, language="en", agent=AGENT, **fields):
        """Each reply is one piece or a list of them. Notes the entities whose state changed."""
        for reply in replies:
            self.engine.reply(*(reply if isinstance(reply, list) else [reply]))
        before, asked = self._snapshot(), len(self.requests)
        device = self.devices[f"{room}_satellite"] if room else None
        self.result = await conversation.async_converse(
            self.hass, text, self.conversation_id, Context(), language, agent, device, **fields
        )
        self.conversation_id = self.result.conversation_id
        self.trips = len(self.requests) - asked
        after = self._snapshot()
        self.changed = {key: after[key][0] for key in after if after[key] != before.get(key)}
        self.engine.replies.clear()
        return self.result.response.speech["plain"]["speech"]

    @property
    def ready(self):
        return self.hass.states.get(AGENT).attributes["ready"]

    @property
    def requests(self):
        return self.engine.sent("/v1/chat/completions")

    @property
    def prefixes(self):
        return self.engine.sent("/api/prefixes", "POST")

    @property
    def told(self):
        """The last thing that the model was told."""
        return self.requests[-1]["messages"][-1]["content"]

    @property
    def facts(self):
        """The values that came with the last question."""
        asked = [m["content"] for m in self.requests[-1]["messages"] if m["role"] == "user"]
        return asked[-1].removeprefix("Right now:\n").rpartition("\n\n")[0]

    @property
    def tail(self):
        """The last request's messages after the pinned ones, having checked that it has those."""
        pinned, messages = self.prefixes[-1]["messages"], self.requests[-1]["messages"]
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
    monkeypatch.setattr(actions, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(actions, "SETTLE_SECONDS", 0.02)
    monkeypatch.setattr(warmer, "RETRY_SECONDS", 0.01)
    hass.data.pop("custom_components", None)
    assert await async_setup_component(hass, "synthetic_home", {})
    await hass.async_block_till_done()
    return Voice(hass, engine)


@pytest.fixture
async def voice(bare):
    return await bare.start()
