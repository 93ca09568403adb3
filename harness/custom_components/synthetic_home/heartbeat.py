"""Measures for how long the event loop is held."""

from time import perf_counter

from homeassistant.core import HomeAssistant

BEAT_SECONDS = 0.002


class Heartbeat:
    """It beats from its first reading on."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass, self._longest, self._last = hass, 0.0, 0.0

    def read(self) -> float:
        """The longest wait for a beat since the last reading, in milliseconds."""
        if not self._last:
            self._last = perf_counter()
            self._beat()
        longest, self._longest = self._longest, 0
        return round(1000 * longest, 1)

    def _beat(self) -> None:
        now = perf_counter()
        self._longest, self._last = max(self._longest, now - self._last), now
        self._hass.loop.call_later(BEAT_SECONDS, self._beat)
