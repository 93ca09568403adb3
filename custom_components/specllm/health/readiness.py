"""The one answer to whether Assist works now, which the agents and the sensors share."""

from collections.abc import Callable
from datetime import datetime

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later

from ..client.api import Json
from ..needs import READY, Needs, Readiness, Stage, reader_readiness

# An agent checks its prefixes after many a change. A check this short is not shown as a stage.
CHECK_SECONDS = 2.0


class ReadinessWatch:
    """`overall` is that of the agent that is furthest from an answer.

    `faults` says, by the subentry, why an agent cannot make its prompts.
    """

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, on_change: Callable[[], None]
    ) -> None:
        """Start with the engine away."""
        self._hass, self._entry, self._on_change = hass, entry, on_change
        self._status: Json | None = None
        self._shares_read: dict[str, float | None] = {}  # By each enabled agent's subentry.
        self._seen: set[str] = set()
        self.faults: dict[str, str] = {}
        self._cancel_delay: CALLBACK_TYPE | None = None
        self.overall = Readiness(Stage.DOWN)
        entry.async_on_unload(self._end_delay)

    def of(self, needs: Needs, share_read: float | None = 1) -> Readiness:
        """An upstream answers without the local model having read the home."""
        if self._status is None:
            return Readiness(Stage.DOWN)
        readiness = needs.readiness(self._status)
        if readiness != READY:
            return readiness
        if share_read is None:
            return Readiness(Stage.AGENT_ERROR)
        if share_read < 1 and not needs.upstream_model(self._status):
            return Readiness(Stage.READING_HOME, int(100 * share_read))
        return readiness

    def of_agent(self, needs: Needs, share_read: float | None = 1) -> Readiness:
        """Like `of`, but an agent that goes without a language model waits only for the reader."""
        if self._status is None or not needs.goes_without_model(self._status):
            return self.of(needs, share_read)
        if share_read is None:
            return Readiness(Stage.AGENT_ERROR)
        return reader_readiness(self._status)

    @callback
    def async_note_status(self, status: Json | None) -> None:
        """None stands for an engine that is away. The caller tells the listeners."""
        self._status = status
        self._update()

    @callback
    def async_note_reading(self, subentry_id: str, share: float | None) -> None:
        """Note how much of an agent's prompts the engine has read. None: it cannot make them."""
        is_known = subentry_id in self._seen  # A new agent's first reading is no mere check.
        self._seen.add(subentry_id)
        self._shares_read[subentry_id] = share
        self._refresh(may_delay=is_known)

    @callback
    def async_note_fault(self, subentry_id: str, cause: str | None) -> None:
        """None stands for an agent that is sound."""
        before = self.faults.pop(subentry_id, None)
        if cause is not None:
            self.faults[subentry_id] = cause
        if cause != before:
            self._on_change()

    @callback
    def async_forget(self, subentry_id: str) -> None:
        """An agent was disabled or deleted, or makes way for one with new settings."""
        self._shares_read.pop(subentry_id, None)
        self._refresh(may_delay=True)
        self.async_note_fault(subentry_id, None)

    @callback
    def _on_delay_ended(self, now: datetime) -> None:
        self._refresh(may_delay=False)

    def _refresh(self, may_delay: bool) -> None:
        before = self.overall
        self._update(may_delay)
        if self.overall != before:
            self._on_change()

    def _update(self, may_delay: bool = True) -> None:
        agents = [
            self.of_agent(Needs.of(subentry), self._shares_read[key])
            for key, subentry in self._entry.subentries.items()
            if key in self._shares_read
        ]
        latest = min(agents, key=_nearness, default=self.of_agent(Needs()))
        if may_delay and self.overall == READY and latest.stage is Stage.READING_HOME:
            self._cancel_delay = self._cancel_delay or async_call_later(
                self._hass, CHECK_SECONDS, self._on_delay_ended
            )
            return
        self._end_delay()
        self.overall = latest

    @callback
    def _end_delay(self) -> None:
        if self._cancel_delay:
            self._cancel_delay()
            self._cancel_delay = None


def _nearness(readiness: Readiness) -> tuple[int, int]:
    return list(Stage).index(readiness.stage), readiness.percent or 0
