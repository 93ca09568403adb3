"""Sensors for what the integration works out itself, from many replies or from the agents."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
    SensorStateClass,
)
from homeassistant.const import PERCENTAGE
from homeassistant.helpers.typing import StateType

from .coordinator import SpecLLMCoordinator
from .entity import SpecLLMEntity
from .needs import Stage

# A class of our own, since a blueprint's picker can single out a sensor by nothing else.
STEADY_THROUGHPUT = cast(SensorDeviceClass, "steady_throughput")


@dataclass(frozen=True, kw_only=True)
class SummaryDescription(SensorEntityDescription):
    """A sensor, worked out from all that the coordinator knows."""

    value_fn: Callable[[SpecLLMCoordinator], StateType]
    needs_engine: bool = True
    attributes_fn: Callable[[SpecLLMCoordinator], dict[str, str | None]] | None = None


def _share_matched(coordinator: SpecLLMCoordinator) -> float | None:
    matched = coordinator.matched
    return round(100 * sum(matched) / len(matched), 2) if matched else None


def _reader(coordinator: SpecLLMCoordinator) -> dict[str, str | None]:
    reader = (coordinator.connected and coordinator.data.get("reader")) or {}
    return {"reader": reader.get("state"), "reader_error": reader.get("error")}


SUMMARIES = (
    SummaryDescription(
        key="steady_throughput",
        value_fn=lambda coordinator: coordinator.recent.throughput,
        # This changes at each reply, even if the figure does not, so automations can count them.
        attributes_fn=lambda coordinator: {"last_reply": coordinator.recent.latest_id},
        device_class=STEADY_THROUGHPUT,
        native_unit_of_measurement="tok/s",
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=1,
    ),
    SummaryDescription(
        key="steady_acceptance_rate",
        value_fn=lambda coordinator: coordinator.recent.acceptance_rate,
        native_unit_of_measurement=PERCENTAGE,
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=0,
    ),
    SummaryDescription(
        key="sentences_matched",
        value_fn=_share_matched,
        needs_engine=False,
        native_unit_of_measurement=PERCENTAGE,
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=0,
    ),
    SummaryDescription(
        key="status",
        value_fn=lambda coordinator: coordinator.readiness.overall.stage.value,
        attributes_fn=_reader,
        needs_engine=False,
        device_class=SensorDeviceClass.ENUM,
        options=[stage.value for stage in Stage],
    ),
    SummaryDescription(
        key="progress",
        value_fn=lambda coordinator: coordinator.readiness.overall.percent,
        native_unit_of_measurement=PERCENTAGE,
    ),
)


class SummarySensor(SpecLLMEntity, SensorEntity):
    """One figure. It is unknown until there is something to work it out from."""

    entity_description: SummaryDescription
    _unrecorded_attributes = frozenset({"last_reply"})

    @property
    def available(self) -> bool:
        """Some have something to say while the engine is away too."""
        return super().available or not self.entity_description.needs_engine

    @property
    def native_value(self) -> StateType:
        """Work it out."""
        return self.entity_description.value_fn(self.coordinator)

    @property
    def extra_state_attributes(self) -> dict[str, str | None] | None:
        """Give what goes with the figure."""
        attributes_fn = self.entity_description.attributes_fn
        return attributes_fn(self.coordinator) if attributes_fn else None


def summary_sensors(coordinator: SpecLLMCoordinator) -> list[SummarySensor]:
    """Give one of each."""
    return [SummarySensor(coordinator, description) for description in SUMMARIES]
