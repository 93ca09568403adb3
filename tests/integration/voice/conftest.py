"""The demo home in this process, and an agent whose reader and model say what each test scripts."""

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
from custom_components.specllm.voice.act import sharing, steps
from custom_components.specllm.voice.model import tools, warmer
from custom_components.specllm.voice.store import performing
from harness.homes import HOUSEHOLD, demo_home, read_home
from tests.integration.helpers import act, add_entry, notifications, until
from tests.integration.readings import read
from tests.integration.scripted import call

AGENT = "conversation.specllm_agent"


def is_planning(request):
    return "set" in [tool["function"]["name"] for tool in request.get("tools", ())]


class Voice:
    """Speaks to the agent, and shows what the engine was sent."""

    def __init__(self, hass, engine):
        self.hass, self.engine = hass, engine
        self.conversation_id = None
        self._replies = {}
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

    async def setup(self, setup, now=None, zone=None):
        await act(self.hass, "synthetic_home.reset", setup=setup, now=now, time_zone=zone)

    async def say(self, text, reading=None, *, room=None, language="en", agent=AGENT, **more):
        """Gives the reply, and notes whose state changed.

        The model answers with `opinion` if it is asked for a plan, with `calls` if it is offered
        tools, and otherwise with `speech`. Each is one piece or a list. `user` is who speaks.
        """
        self.engine.readings[text] = reading or read("chat")
        self._replies = {key: more.pop(key, None) for key in ("opinion", "calls", "speech")}
        context = Context(user_id=user.id if (user := more.pop("user", None)) else None)
        before, asked = self._snapshot(), len(self.requests)
        device = self.devices[f"{room}_satellite"] if room else None
        self.result = await conversation.async_converse(
            self.hass, text, self.conversation_id, context, language, agent, device, **more
        )
        self.conversation_id = self.result.conversation_id
        self.trips = len(self.requests) - asked
        assert self.trips <= 2
        after = self._snapshot()
        self.changed = {key: after[key][0] for key in after if after[key] != before.get(key)}
        self.account = self.result.response.speech["plain"]["extra_data"] or {}
        return self.result.response.speech["plain"]["speech"]

    async def afresh(self, *said, **more):
        self.conversation_id = None
        return await self.say(*said, **more)

    async def agree(self, **more):
        return await self.say("Yes", read("yes"), **more)

    async def observe(self, what):
        """The home's timers, announcements, scripts, events, schedules or memory."""
        await self.hass.async_block_till_done()
        return (await act(self.hass, "synthetic_home.observe", response=True))[what]

    async def summaries(self, what):
        return [item["summary"] for item in await self.observe(what)]

    async def dues(self):
        return [item["due"] for item in await self.observe("schedules")]

    async def change(self, **what):
        """Move the clock to `now`, or set `states`, and let what is then due happen."""
        await act(self.hass, "synthetic_home.change", **what)
        await self.hass.async_block_till_done()

    async def restart(self, now, states=None):
        await self.hass.config_entries.async_unload(self.entry.entry_id)
        await self.change(now=now, states=states or {})
        await self.hass.config_entries.async_setup(self.entry.entry_id)
        await self.hass.async_block_till_done()

    async def stop_engine(self):
        await self.engine.stop()
        await until(lambda: not self.entry.runtime_data.connected)

    async def update_engine(self, **status):
        self.engine.update(**status)
        await until(lambda: self.entry.runtime_data.data == self.engine.status)

    def state(self, entity_id):
        return self.hass.states.get(entity_id).state

    def attribute(self, entity_id, name):
        return self.hass.states.get(entity_id).attributes.get(name)

    def entity(self, entity_id):
        return self.hass.data["entity_components"][entity_id.split(".")[0]].get_entity(entity_id)

    def start_conversation(self, question):
        """What a satellite leaves in the chat log when an automation has it ask something."""
        with (
            chat_session.async_get_chat_session(self.hass) as session,
            conversation.async_get_chat_log(self.hass, session) as log,
        ):
            asked = conversation.AssistantContent("assist_satellite.hall", question)
            log.async_add_assistant_content_without_tools(asked)
        self.conversation_id = session.conversation_id

    @property
    def notifications(self):
        return [each.replace("\\", "") for each in notifications(self.hass)]

    @property
    def ready(self):
        return self.hass.states.get(AGENT).attributes["ready"]

    @property
    def requests(self):
        return self.engine.sent("/v1/chat/completions")

    @property
    def pins(self):
        return [each for each in self.engine.sent("/api/prefixes", "POST") if "name" in each]

    @property
    def told(self):
        """The last thing that the model was told."""
        return self.requests[-1]["messages"][-1]["content"]

    def _respond(self, request):
        if is_planning(request):
            reply = self._replies.get("opinion") or call("chat")
        elif "tools" in request:
            reply = self._replies.get("calls") or call(tools.NONE)
        else:
            reply = "Hello." if self._replies.get("speech") is None else self._replies["speech"]
        return reply if isinstance(reply, list) else [reply]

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
    monkeypatch.setattr(steps, "CALL_SECONDS", 20)
    monkeypatch.setattr(warmer, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(performing, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(performing, "RETURN_SECONDS", 0.05)
    monkeypatch.setattr(performing, "MUSIC_SECONDS", 0.02)
    monkeypatch.setattr(sharing, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(sharing, "START_SECONDS", 0.02)
    hass.data.pop("custom_components", None)
    assert await async_setup_component(hass, "synthetic_home", {})
    await hass.async_block_till_done()
    return Voice(hass, engine)


@pytest.fixture
async def voice(bare):
    """Every sentence goes to the reader."""
    return await bare.start(match_sentences=False)


@pytest.fixture
async def matching(bare):
    """As a new agent is set up."""
    return await bare.start()


@pytest.fixture
async def household(bare):
    """A home with satellites, scripts and a past, at 14:00 on Wednesday 13 May 2026."""
    return await bare.start(read_home(HOUSEHOLD / "en"), match_sentences=False)


@pytest.fixture
async def demo(bare):
    """The home of `scripts/demo`, at 14:00 on Wednesday 13 May 2026."""
    home = demo_home() | {"now": "2026-05-13 14:00", "time_zone": "US/Pacific"}
    return await bare.start(home | {"shows_announcements": False}, match_sentences=False)


@pytest.fixture
async def scripts(bare):
    """Exposes scripts, given as their configuration by ID. Call it before the agent starts."""

    async def expose(**config):
        assert await async_setup_component(bare.hass, "script", {"script": config})
        for name in config:
            async_expose_entity(bare.hass, "conversation", f"script.{name}", True)

    return expose
