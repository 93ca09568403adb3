"""Sensor classes of our own. A trigger or a blueprint can single out a sensor by nothing else."""

from typing import cast

from homeassistant.components.sensor import SensorDeviceClass

THROUGHPUT = cast(SensorDeviceClass, "throughput")
STEADY_THROUGHPUT = cast(SensorDeviceClass, "steady_throughput")
ACCEPTANCE_RATE = cast(SensorDeviceClass, "acceptance_rate")
STEADY_ACCEPTANCE_RATE = cast(SensorDeviceClass, "steady_acceptance_rate")
