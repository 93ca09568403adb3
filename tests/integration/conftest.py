"""A Home Assistant in this process, and a stand-in engine on loopback."""

import logging
from functools import cache

import pytest
from hassil import intents
from homeassistant.setup import async_setup_component

from custom_components.specllm import coordinator
from custom_components.specllm.client import jobs
from tests.integration.helpers import add_entry
from tests.integration.stand_in import StandIn

logging.getLogger("sqlalchemy.engine").setLevel(logging.WARNING)  # The plugin logs each query.
# Every test's Home Assistant would parse the same thousand sentence templates again.
intents.parse_sentence = cache(intents.parse_sentence)


@pytest.fixture(autouse=True)
def enable_event_loop_debug():
    """In the place of the plugin's, with which recording stacks takes half of a test's time."""


@pytest.fixture(autouse=True)
async def core(hass, enable_custom_integrations, monkeypatch):
    """What every real Home Assistant has loaded, and waits short enough for tests."""
    monkeypatch.setattr(coordinator, "RETRY_SECONDS", (0.02,))
    monkeypatch.setattr(jobs, "BENCH_POLL_SECONDS", 0.01)
    assert await async_setup_component(hass, "homeassistant", {})


@pytest.fixture
async def start_engine(hass, socket_enabled):
    """Starts stand-ins, and stops them after the entries that use them."""
    engines = []

    async def start(*args):
        engines.append(StandIn(*args))
        await engines[-1].start()
        return engines[-1]

    yield start
    await hass.async_block_till_done()
    for entry in hass.config_entries.async_loaded_entries("specllm"):
        await hass.config_entries.async_unload(entry.entry_id)
    for engine in engines:
        engine.thawed.set()
        await engine.stop()
    assert not [reason for engine in engines for reason in engine.impossible]


@pytest.fixture
async def engine(start_engine):
    return await start_engine()


@pytest.fixture
async def entry(hass, engine):
    """A loaded entry with `ai_task.specllm_task` and no agent."""
    return await add_entry(hass, engine, task={})
