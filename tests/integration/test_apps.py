"""Other apps' load, read by Supervisor's real client from a stand-in on loopback."""

import pytest
from aiohasupervisor import SupervisorClient
from aiohttp import web
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.util.dt import utcnow
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.specllm.client import apps
from tests.integration.helpers import add_entry, field, submit, until, until_state
from tests.integration.stand_in import error

INSTALLED = {"plex": "started", "local_specllm": "started", "ssh": "stopped", "gone": "started"}


def ok(data):
    return lambda: web.json_response({"result": "ok", "data": data})


def failed():
    return web.json_response({"result": "error", "message": "Not running"}, status=400)


@pytest.fixture
async def supervisor(hass, start_engine, monkeypatch):
    server = await start_engine()
    flags = ["advanced", "available", "build", "detached", "icon", "logo", "update_available"]
    texts = ["description", "homeassistant", "repository", "url", "version", "version_latest"]
    common = dict.fromkeys(flags, False) | dict.fromkeys(texts, "1") | {"stage": "stable"}
    listed = [
        common | {"slug": slug, "name": slug.title(), "state": state}
        for slug, state in INSTALLED.items()
    ]
    idle = ["memory_limit", "memory_percent", "network_rx", "network_tx", "blk_read", "blk_write"]
    stats = dict.fromkeys(idle, 0) | {"cpu_percent": 41.5, "memory_usage": 300 * 2**20}
    server.answers = {f"/addons/{slug}/stats": ok(stats) for slug in INSTALLED}
    server.answers |= {"/addons": ok({"addons": listed}), "/addons/gone/stats": failed}
    client = SupervisorClient(server.url, "token", session=async_get_clientsession(hass))
    monkeypatch.setattr(apps, "get_supervisor_client", lambda hass: client)
    hass.config.components.add("hassio")
    return server


async def next_report(hass):
    async_fire_time_changed(hass, utcnow() + apps.INTERVAL)
    await hass.async_block_till_done()


async def test_other_running_apps_are_reported(hass, engine, supervisor):
    await add_entry(hass, engine, app="local_specllm")
    await next_report(hass)
    await until(lambda: engine.sent("/api/apps"))
    plex = {"slug": "plex", "name": "Plex", "cpu_percent": 41.5, "memory_mb": 300}
    assert engine.sent("/api/apps") == [{"apps": [plex]}]


async def test_an_engine_on_another_machine_hears_of_no_apps(hass, engine, supervisor):
    await add_entry(hass, engine)
    await next_report(hass)
    assert not supervisor.log


async def test_failures_on_either_side_are_survived(hass, engine, supervisor, caplog):
    await add_entry(hass, engine, app="local_specllm")
    supervisor.answers["/addons"] = failed
    engine.answers["/api/apps"] = lambda: error(400, "No.")
    await next_report(hass)
    await until(lambda: "took no report" in caplog.text)
    await engine.stop()
    await until_state(hass, "binary_sensor.specllm_ready", "unavailable")
    await next_report(hass)
    assert len(supervisor.log) == 1


async def test_the_options_offer_the_other_apps(hass, engine, supervisor):
    entry = await add_entry(hass, engine, app="local_specllm")
    flows = hass.config_entries.options
    result = await submit(
        flows, await flows.async_init(entry.entry_id), {"next_step_id": "sharing"}
    )
    assert field(result, "give_way_to")[1].config["options"] == ["Gone", "Plex", "Ssh"]
