"""The demo home in this process, and an agent whose model says what each test scripts."""

from dataclasses import replace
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
from custom_components.specllm.voice.keep import performing
from custom_components.specllm.voice.model import details, judge, routines, topics, warmer
from harness.homes import HOUSEHOLD, read_home
from tests.integration.helpers import act, add_entry, until
from tests.integration.scripted import Label, Opinion, call

AGENT = "conversation.specllm_agent"
# The kind of request that the model takes a sentence for, by its plan, unless a test says which.
USUAL = {"question": "state", "chat": "chat", "ignore": "ignore", "later": "later"}
USUAL |= {hint: hint for hint in ("timer", "remind", "remember", "undo")}
QUESTIONS = {part.name.lower(): part.value for part in details.Part}
QUESTIONS |= {"time": "Time?", "timer": "Timer?", "cancel": "Cancel what?"}
QUESTIONS |= {"state": "Wait for which?", "medium": "Artist, album, track or playlist?"}


def is_tool(piece):
    return getattr(piece, "name", "").startswith("run_")


def is_planning(request):
    return "chat" in [tool["function"]["name"] for tool in request.get("tools", ())]


class Voice:
    """Speaks to the agent, and shows what the engine was sent."""

    def __init__(self, hass, engine):
        self.hass, self.engine = hass, engine
        self.conversation_id = None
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
        is how much it takes the sentence for a yes. `topic` is a kind of request or the odds of
        several, `routine` the script that the model would choose, and each key of QUESTIONS the
        answer to that question. A script's call has its arguments, in a plan or in `fills`.
        """
        replies = [reply if isinstance(reply, list) else [reply] for reply in replies]
        self._plans = [reply for reply in replies if not isinstance(reply[0], str)]
        self._speeches = [reply for reply in replies if isinstance(reply[0], str)]
        self._wants, self._yes = wants, yes
        first = getattr(self._plans[0][0], "name", "") if self._plans else "chat"
        self._topic = fields.pop("topic", USUAL.get(first, "device"))
        self._routine = fields.pop("routine", "none")
        self._details = {
            QUESTIONS[key]: fields.pop(key) for key in QUESTIONS.keys() & fields.keys()
        }
        self._calls = {each.name: each for plan in self._plans for each in plan if is_tool(each)}
        self._calls |= {each.name: each for each in fields.pop("fills", ())}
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

    async def observe(self, what):
        """The home's timers, announcements, scripts, events, schedules or memory."""
        await self.hass.async_block_till_done()
        return (await act(self.hass, "synthetic_home.observe", response=True))[what]

    async def change(self, **what):
        """Move the clock to `now`, or set `states`, and let what is then due happen."""
        await act(self.hass, "synthetic_home.change", **what)
        await self.hass.async_block_till_done()

    def state(self, entity_id):
        return self.hass.states.get(entity_id).state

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
        if first == topics.TOPIC_PREFIX["messages"][0]:
            odds = self._topic if isinstance(self._topic, dict) else {self._topic: 0.95}
            return [Label({topics.LABELS[key][0].split()[0]: p for key, p in odds.items()})]
        if first == details.DETAILS_PREFIX["messages"][0]:
            answer = self._details.get(last.rpartition("\n")[2].partition("?")[0] + "?", "none")
            return [call("answer", is_=answer) if isinstance(answer, str) else answer]
        if first["content"].startswith(routines.RULES):
            return [call("choose", name=self._routine)]
        if first == judge.JUDGING_PREFIX["messages"][0]:
            question = last.rpartition("\n")[2]
            return [Opinion(self._wants(question) if callable(self._wants) else self._wants)]
        if is_planning(request):
            plan = self._plans.pop(0) if self._plans else [call("chat")]
            return [replace(each, arguments={}) if is_tool(each) else each for each in plan]
        if "tools" in request:
            name = request["tools"][0]["function"]["name"]
            return [self._calls.get(name) or call(name)]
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
        return [request for request in self.requests if is_planning(request)]

    @property
    def prefixes(self):
        """Those of the planning prompt."""
        return [each for each in self.engine.sent("/api/prefixes", "POST") if is_planning(each)]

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
    monkeypatch.setattr(performing, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(performing, "RETURN_SECONDS", 0.05)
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
async def household(bare):
    """A home with satellites, scripts and a past, at 14:00 on Wednesday 13 May 2026."""
    return await bare.start(read_home(HOUSEHOLD / "en"), match_sentences=False)


@pytest.fixture
async def scripts(bare):
    """Exposes scripts, given as their configuration by ID. Call it before the agent starts."""

    async def expose(**config):
        assert await async_setup_component(bare.hass, "script", {"script": config})
        for name in config:
            async_expose_entity(bare.hass, "conversation", f"script.{name}", True)

    return expose
