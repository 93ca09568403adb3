"""Sensors for the last reply's figures, and for the engine's state."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Any

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
    SensorStateClass,
)
from homeassistant.const import PERCENTAGE, EntityCategory, UnitOfInformation, UnitOfTime
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.typing import StateType

from .client.api import Json
from .coordinator import SpecLLMConfigEntry
from .entities.device_classes import ACCEPTANCE_RATE, THROUGHPUT
from .entities.household_entities import NextAlarm
from .entities.steady import says_little
from .entities.summaries import summary_sensors
from .entity import SpecLLMEntity
from .voice.household import HOUSEHOLDS

PARALLEL_UPDATES = 0

# Memory, and the numbers in the reason's sentence, drift all the time. Writing every wobble would
# flood the recorder, so memory has to move by this much, and a mere rewording has to wait.
MEMORY_STEP_MB = 32
REWORDING_SECONDS = 60
# These keep their value through a reply that says little.
OF_DECODING = (
    *("throughput", "acceptance_rate", "accepted_length", "speedup"),
    *("draft_time", "verify_time"),
)


@dataclass(frozen=True, kw_only=True)
class SpecLLMSensorDescription(SensorEntityDescription):
    """A sensor, read from the engine's status."""

    value_fn: Callable[[Json], StateType]
    explanation_fn: Callable[[Json], str | None] | None = None
    step: float = 0
    drifts: bool = False  # Whether the explanation's numbers change with no reply.


def _of_reply(field: str, scale: float = 1) -> Callable[[Json], float | None]:
    def value(status: Json) -> float | None:
        figure = (status["last_reply"] or {}).get(field)
        return None if figure is None else round(figure * scale, 2)

    return value


def _cache_hit_rate(status: Json) -> float | None:
    reply = status["last_reply"]
    if not reply or not reply["prompt_tokens"]:
        return None
    return round(100 * float(reply["cached_tokens"] / reply["prompt_tokens"]), 2)


def _served_by(status: Json) -> str | None:
    reply = status["last_reply"]
    return reply["served_by"] if reply else None


def _figure(
    key: str,
    value_fn: Callable[[Json], StateType],
    unit: str | None,
    digits: int = 0,
    enabled: bool = False,
    **more: Any,
) -> SpecLLMSensorDescription:
    """The handful that most people want are enabled; the rest are diagnostics."""
    return SpecLLMSensorDescription(
        key=key,
        value_fn=value_fn,
        native_unit_of_measurement=unit,
        suggested_display_precision=digits,
        entity_registry_enabled_default=enabled,
        entity_category=None if enabled else EntityCategory.DIAGNOSTIC,
        **{"state_class": SensorStateClass.MEASUREMENT, **more},
    )


def _duration(key: str, field: str) -> SpecLLMSensorDescription:
    unit, kind = UnitOfTime.MILLISECONDS, SensorDeviceClass.DURATION
    return _figure(key, _of_reply(field), unit, device_class=kind)


def _memory(key: str, field: str, enabled: bool = False) -> SpecLLMSensorDescription:
    return _figure(
        key,
        lambda status: status["memory"][field],
        UnitOfInformation.MEBIBYTES,
        enabled=enabled,
        device_class=SensorDeviceClass.DATA_SIZE,
        step=MEMORY_STEP_MB,
    )


def _total(key: str, field: str) -> SpecLLMSensorDescription:
    counter = SensorStateClass.TOTAL_INCREASING
    return _figure(key, lambda status: status["totals"][field], None, state_class=counter)


def _within(step: float, old: object, new: object) -> bool:
    return isinstance(old, int | float) and isinstance(new, int | float) and abs(new - old) < step


SENSORS = (
    _figure(
        "throughput",
        _of_reply("tokens_per_second"),
        "tok/s",
        1,
        enabled=True,
        device_class=THROUGHPUT,
    ),
    _figure(
        "acceptance_rate",
        _of_reply("acceptance_rate", 100),
        PERCENTAGE,
        enabled=True,
        device_class=ACCEPTANCE_RATE,
    ),
    _figure("accepted_length", _of_reply("accepted_length"), "tok", 2),
    _figure("speedup", _of_reply("speedup"), "×", 2, enabled=True),
    _figure("cache_hit_rate", _cache_hit_rate, PERCENTAGE),
    _figure("queue_length", lambda status: status["queue_length"], None),
    _duration("draft_time", "draft_ms"),
    _duration("verify_time", "verify_ms"),
    _memory("engine_memory", "engine_mb", enabled=True),
    _memory("peak_memory", "peak_mb"),
    _memory("free_memory", "free_mb"),
    _total("requests", "requests"),
    _total("prompt_tokens", "prompt_tokens"),
    _total("output_tokens", "output_tokens"),
    SpecLLMSensorDescription(
        key="model",
        value_fn=lambda status: status["model"],
        entity_category=EntityCategory.DIAGNOSTIC,
    ),
    SpecLLMSensorDescription(
        key="decoding_mode",
        value_fn=lambda status: status["mode"],
        device_class=SensorDeviceClass.ENUM,
        options=["speculative", "plain"],
    ),
    SpecLLMSensorDescription(
        key="served_by",
        value_fn=_served_by,
        explanation_fn=lambda status: (status["last_reply"] or {}).get("route_text"),
        device_class=SensorDeviceClass.ENUM,
        options=["local", "upstream"],
    ),
    # Not an enum, so that a newer engine may give a reason that is not translated yet.
    SpecLLMSensorDescription(
        key="reason",
        value_fn=lambda status: status["reason"],
        explanation_fn=lambda status: status["reason_text"],
        drifts=True,
    ),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: SpecLLMConfigEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add an engine's sensors."""
    add_entities(SpecLLMSensor(entry.runtime_data, description) for description in SENSORS)
    add_entities(summary_sensors(entry.runtime_data))
    add_entities([NextAlarm(hass.data[HOUSEHOLDS][entry.entry_id])])


class SpecLLMSensor(SpecLLMEntity, SensorEntity):
    """One figure. It is unknown, not zero, when it does not apply."""

    entity_description: SpecLLMSensorDescription
    _unrecorded_attributes = frozenset({"explanation"})
    _explained_at = 0.0

    async def async_added_to_hass(self) -> None:
        """Start from the status that is already there."""
        await super().async_added_to_hass()
        self._read_status()

    @callback
    def _handle_coordinator_update(self) -> None:
        self._read_status()
        super()._handle_coordinator_update()

    def _read_status(self) -> None:
        if not self.available:
            self._attr_native_value = None
            return
        description, status = self.entity_description, self.coordinator.data
        reply = status["last_reply"]
        if description.key in OF_DECODING and reply and says_little(reply):
            return
        old, new = self._attr_native_value, description.value_fn(status)
        if not _within(description.step, old, new):
            self._attr_native_value = new
        must_wait = description.drifts and monotonic() - self._explained_at < REWORDING_SECONDS
        if description.explanation_fn and (new != old or not must_wait):
            self._attr_extra_state_attributes = {"explanation": description.explanation_fn(status)}
            self._explained_at = monotonic()
