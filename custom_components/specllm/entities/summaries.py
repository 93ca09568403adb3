"""Sensors for what the integration works out itself, from many replies or from the agents."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
    SensorStateClass,
)
from homeassistant.const import PERCENTAGE, EntityCategory, UnitOfTime
from homeassistant.helpers.typing import StateType

from ..coordinator import SpecLLMCoordinator
from ..entity import SpecLLMEntity
from ..needs import Stage
from .device_classes import STEADY_ACCEPTANCE_RATE, STEADY_THROUGHPUT
from .turns import TurnFigures


@dataclass(frozen=True, kw_only=True)
class SummaryDescription(SensorEntityDescription):
    """A sensor, worked out from all that the coordinator knows."""

    value_fn: Callable[[SpecLLMCoordinator], StateType]
    needs_engine: bool = True
    attributes_fn: Callable[[SpecLLMCoordinator], dict[str, str | None]] | None = None


def _share_of_turns(key: str, applies: Callable[[TurnFigures], bool]) -> SummaryDescription:
    return SummaryDescription(
        key=key,
        value_fn=lambda coordinator: coordinator.turns.percent(applies),
        needs_engine=False,
        native_unit_of_measurement=PERCENTAGE,
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=0,
    )


def _duration(
    key: str, value_fn: Callable[[SpecLLMCoordinator], StateType], **more: Any
) -> SummaryDescription:
    return SummaryDescription(
        key=key,
        value_fn=value_fn,
        device_class=SensorDeviceClass.DURATION,
        native_unit_of_measurement=UnitOfTime.MILLISECONDS,
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=0,
        **more,
    )


def _reader(coordinator: SpecLLMCoordinator) -> dict[str, str | None]:
    reader = coordinator.data["reader"] if coordinator.compatible else {}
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
        device_class=STEADY_ACCEPTANCE_RATE,
        native_unit_of_measurement=PERCENTAGE,
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=0,
    ),
    _duration("response_time", lambda coordinator: coordinator.turns.response_ms),
    _duration(
        "time_to_first_token",
        lambda coordinator: coordinator.turns.first_words_ms,
        entity_registry_enabled_default=False,
        entity_category=EntityCategory.DIAGNOSTIC,
    ),
    _share_of_turns("sentences_matched", lambda turn: turn.matched),
    _share_of_turns("no_model_needed", lambda turn: not turn.model_requests),
    SummaryDescription(
        key="turns",
        value_fn=lambda coordinator: coordinator.turns.total,
        needs_engine=False,
        state_class=SensorStateClass.TOTAL_INCREASING,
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
