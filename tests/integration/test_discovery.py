"""Engines that Supervisor or zeroconf announces."""

from ipaddress import ip_address

import pytest
from homeassistant.helpers.service_info.hassio import HassioServiceInfo
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo

from tests.integration.helpers import add_entry, submit, until_state
from tests.integration.stand_in import TOKEN

READY = "binary_sensor.specllm_ready"


async def from_supervisor(hass, engine):
    config = {"host": "127.0.0.1", "port": engine.port, "token": engine.token}
    info = HassioServiceInfo(config, "SpecLLM", "local_specllm", "1234")
    return await hass.config_entries.flow.async_init(
        "specllm", context={"source": "hassio"}, data=info
    )


async def from_zeroconf(hass, engine, properties=None):
    address = ip_address("127.0.0.1")
    properties = {"id": engine.status["engine_id"]} if properties is None else properties
    kind = "_specllm._tcp.local."
    info = ZeroconfServiceInfo(
        ip_address=address,
        ip_addresses=[address],
        port=engine.port,
        hostname="nas.local.",
        type=kind,
        name=f"nas.{kind}",
        properties=properties,
    )
    return await hass.config_entries.flow.async_init(
        "specllm", context={"source": "zeroconf"}, data=info
    )


async def test_the_app_needs_no_typing_even_if_it_announces_before_it_listens(hass, engine):
    flows = hass.config_entries.flow
    await engine.stop()
    result = await from_supervisor(hass, engine)
    assert (result["step_id"], result["errors"]) == ("hassio_confirm", None)
    assert (await submit(flows, result))["errors"] == {"base": "cannot_connect"}
    await engine.start()
    entry = (await submit(flows, await submit(flows, result)))["result"]
    assert entry.unique_id == "engine-one"
    assert entry.data == {"url": engine.url, "token": TOKEN, "app": "local_specllm"}


@pytest.mark.parametrize(("app", "engine_id"), [("local_specllm", "fresh"), (None, "engine-one")])
async def test_a_known_app_updates_its_entry(hass, engine, start_engine, app, engine_id):
    entry = await add_entry(hass, engine, **({"app": app} if app else {}))
    again = await start_engine(engine_id)
    again.token = "another"
    again.status["state"] = "loading"
    assert (await from_supervisor(hass, again))["reason"] == "already_configured"
    await until_state(hass, READY, "off")
    assert entry.unique_id == engine_id
    assert entry.data == {"url": again.url, "token": "another", "app": "local_specllm"}


async def test_zeroconf_asks_only_for_the_token(hass, engine):
    flows = hass.config_entries.flow
    result = await from_zeroconf(hass, engine)
    assert (await from_zeroconf(hass, engine))["reason"] == "already_in_progress"
    assert (await submit(flows, result))["errors"] == {"base": "invalid_auth"}
    result = await submit(flows, await submit(flows, result, {"token": TOKEN}))
    assert result["data"] == {"url": engine.url, "token": TOKEN}


async def test_an_announcement_without_an_id_is_dropped(hass, engine):
    assert (await from_zeroconf(hass, engine, {}))["reason"] == "not_an_engine"


async def test_an_address_is_followed_only_once_the_old_one_is_dead(
    hass, engine, entry, start_engine
):
    moved = await start_engine()
    assert (await from_zeroconf(hass, moved))["reason"] == "already_configured"
    assert entry.data["url"] == engine.url
    await engine.stop()
    await until_state(hass, READY, "unavailable")
    assert (await from_zeroconf(hass, moved))["reason"] == "already_configured"
    await until_state(hass, READY, "on")
    assert entry.data["url"] == moved.url
