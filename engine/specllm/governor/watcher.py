"""Samples the host, and keeps the latest decision about it."""

import logging
import threading
import time
from dataclasses import dataclass

from specllm.governor.host import Host, HostMeter
from specllm.governor.policy import Decision, Holdings, Snapshot, decide
from specllm.settings import Preferences

SAMPLE_SECONDS = 0.5
_LOGGER = logging.getLogger(__name__)


@dataclass(frozen=True)
class HostReading:
    """One sample, and what follows from it."""

    host: Host
    decision: Decision


class Watcher:
    """Any thread may use it. It decides, and changes nothing."""

    def __init__(self, meter: HostMeter, preferences: Preferences) -> None:
        self.meter = meter
        host = meter.sample(preferences.memory_reserve)
        self.reading = HostReading(host, decide(Snapshot(host), Decision()))
        self._lock = threading.Lock()

    @property
    def seconds_to_next_sample(self) -> float:
        return self.reading.host.time + SAMPLE_SECONDS - time.monotonic()

    def sample(
        self, preferences: Preferences, holdings: Holdings, incoming: int = 0
    ) -> HostReading:
        """Decide afresh, as if `incoming` more bytes were in use.

        `holdings` must be from before the call. What it no longer counts then shows as free.
        """
        with self._lock:
            host = self.meter.sample(preferences.memory_reserve, preferences.give_way_to)
            last = self.reading.decision
            decision = decide(Snapshot(host.less(incoming), holdings.held, holdings.wanted), last)
            reading = self.reading = HostReading(host, decision)
        if decision.level != last.level:
            level = decision.level.name.lower().replace("_", " ")
            _LOGGER.info("Memory plan is now '%s': %s.", level, decision.memory_text)
        return reading
