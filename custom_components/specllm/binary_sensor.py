"""Binary sensors for readiness, the draft model and memory pressure."""

from collections.abc import Callable
from dataclasses import dataclass

from homeassistant.components.binary_sensor import (
    BinarySensorDeviceClass,
    BinarySensorEntity,
    BinarySensorEntityDescription,
)
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .client.api import Json
from .coordinator import SpecLLMConfigEntry
from .entity import SpecLLMEntity
from .needs import READY

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class SpecLLMBinarySensorDescription(BinarySensorEntityDescription):
    """A yes or no, read from the engine's status."""

    value_fn: Callable[[Json], bool]


BINARY_SENSORS = (
    SpecLLMBinarySensorDescription(
        key="draft_loaded",
        value_fn=lambda status: status["draft_loaded"],
        entity_category=EntityCategory.DIAGNOSTIC,
    ),
    SpecLLMBinarySensorDescription(
        key="memory_pressure",
        value_fn=lambda status: status["memory_pressure"],
        device_class=BinarySensorDeviceClass.PROBLEM,
        entity_category=EntityCategory.DIAGNOSTIC,
    ),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: SpecLLMConfigEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add an engine's binary sensors."""
    add_entities([ReadySensor(entry.runtime_data, BinarySensorEntityDescription(key="ready"))])
    add_entities(SpecLLMBinarySensor(entry.runtime_data, each) for each in BINARY_SENSORS)


class ReadySensor(SpecLLMEntity, BinarySensorEntity):
    """Whether every agent can answer now. The status sensor says why not."""

    @property
    def is_on(self) -> bool:
        """Read what the agents have reported."""
        return self.coordinator.readiness.overall == READY


class SpecLLMBinarySensor(SpecLLMEntity, BinarySensorEntity):
    """One yes or no."""

    entity_description: SpecLLMBinarySensorDescription

    @property
    def is_on(self) -> bool:
        """Read the latest status."""
        return self.entity_description.value_fn(self.coordinator.data)
