"""The triggers that the automation editor offers for an engine's device and its sensors."""

from homeassistant.components.sensor import SensorDeviceClass
from homeassistant.const import STATE_UNAVAILABLE, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.automation import DomainSpec
from homeassistant.helpers.trigger import EntityNumericalStateCrossedThresholdTriggerBase, Trigger

from .entities.device_classes import (
    ACCEPTANCE_RATE,
    STEADY_ACCEPTANCE_RATE,
    STEADY_THROUGHPUT,
    THROUGHPUT,
)


def _crossing(device_class: SensorDeviceClass) -> type[Trigger]:
    specs = {Platform.SENSOR.value: DomainSpec(device_class=device_class)}

    class Crossing(EntityNumericalStateCrossedThresholdTriggerBase):
        """A figure is unknown until a reply has it, and one that starts out low must fire too."""

        _domain_specs = specs
        _excluded_from_states = frozenset({STATE_UNAVAILABLE})

    return Crossing


TRIGGERS = {
    f"{device_class}_crossed_threshold": _crossing(device_class)
    for device_class in (THROUGHPUT, STEADY_THROUGHPUT, ACCEPTANCE_RATE, STEADY_ACCEPTANCE_RATE)
}


async def async_get_triggers(hass: HomeAssistant) -> dict[str, type[Trigger]]:
    """Give the triggers by name."""
    return TRIGGERS
