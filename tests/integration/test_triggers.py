"""Automations on throughput and acceptance rate, with the engine's device as their target."""

import pytest
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_capture_events

from tests.integration.helpers import until
from tests.integration.stand_in import FIGURES

POOR = {"tokens_per_second": 1.0, "accepted": 0, "acceptance_rate": 0.0, "drafted": 80}


@pytest.mark.parametrize(
    "figure", ["throughput", "steady_throughput", "acceptance_rate", "steady_acceptance_rate"]
)
@pytest.mark.parametrize("good_replies", [0, 1])
async def test_it_fires_once_when_its_own_figure_falls(hass, engine, entry, figure, good_replies):
    sensor = f"sensor.specllm_{figure}"
    automation = {
        "triggers": {
            "trigger": f"specllm.{figure}_crossed_threshold",
            "target": {"device_id": er.async_get(hass).async_get(sensor).device_id},
            "options": {"threshold": {"type": "below", "value": {"number": 20}}},
        },
        "actions": {"event": "fell", "event_data": {"sensor": "{{ trigger.entity_id }}"}},
    }
    assert await async_setup_component(hass, "automation", {"automation": automation})
    fell, replies = (async_capture_events(hass, name) for name in ("fell", "specllm_reply"))
    for number, figures in enumerate([{}] * good_replies + [POOR] * 2, 1):
        engine.finish(FIGURES | figures | {"id": str(number)})
        await until(lambda: len(replies) == number)  # noqa: B023
        await hass.async_block_till_done()
        assert [each.data["sensor"] for each in fell] == [sensor] * (number > good_replies)
