"""The alarms that are ringing now. They are kept in memory alone."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from homeassistant.util import dt as dt_util

from ..home.entities import Entity
from ..types import Job

LONGEST_RING = timedelta(minutes=10)


@dataclass
class Ring:
    """It sounds as music on its `players`, or else on its `satellite`."""

    job: Job
    began: datetime
    players: tuple[Entity, ...] = ()
    satellite: Entity | None = None
    is_stopped: bool = False

    @property
    def is_recent(self) -> bool:
        """For this long it rings, and can be snoozed even if it was stopped."""
        return timedelta() <= dt_util.now() - self.began < LONGEST_RING


class Ringer:
    def __init__(self) -> None:
        self._rings: dict[str, Ring] = {}

    @property
    def recent(self) -> list[Ring]:
        """The latest is last."""
        return [ring for ring in self._rings.values() if ring.is_recent]

    @property
    def ringing(self) -> list[Ring]:
        return [ring for ring in self.recent if not ring.is_stopped]

    def begin(self, job: Job) -> Ring:
        self.stop(job.uid)
        self._rings = {ring.job.uid: ring for ring in self.recent if ring.job.uid != job.uid}
        ring = self._rings[job.uid] = Ring(job, dt_util.now().astimezone(dt_util.UTC))
        return ring

    def stop(self, uid: str) -> None:
        if ring := self._rings.get(uid):
            ring.is_stopped = True
