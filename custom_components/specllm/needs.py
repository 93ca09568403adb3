"""What an agent or a task needs of the engine, and whether a status provides it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from homeassistant.config_entries import ConfigSubentry
from homeassistant.const import CONF_MODEL

from .client.api import Json
from .client.jobs import ENDED, stage_of
from .const import (
    CONF_ROUTE,
    DEFAULT_MODEL,
    ROUTE_AUTO,
    ROUTE_LOCAL,
    ROUTE_UPSTREAM,
    SUBENTRY_AI_TASK,
)


class Stage(StrEnum):
    """In order, from the furthest from an answer to the nearest."""

    DOWN = "down"
    NO_MODEL = "no_model"
    UPSTREAM_DOWN = "upstream_down"
    AGENT_ERROR = "agent_error"
    DOWNLOADING = "downloading"
    CONVERTING = "converting"
    LOADING = "loading"
    READING_HOME = "reading_home"
    READY = "ready"


@dataclass(frozen=True)
class Readiness:
    """`percent` is the share of the stage that is done, where that is known."""

    stage: Stage
    percent: int | None = None


READY = Readiness(Stage.READY, 100)


def reader_readiness(status: Json) -> Readiness:
    """Say how far the reader is. One that is off or has failed leaves no model of any kind."""
    reader = status["reader"]
    if reader["state"] in (Stage.DOWNLOADING, Stage.CONVERTING, Stage.LOADING):
        return Readiness(Stage(reader["state"]), int(100 * (reader["progress"] or 0)))
    return READY if reader["state"] == "ready" else Readiness(Stage.NO_MODEL)


@dataclass(frozen=True)
class Needs:
    """The methods follow the engine's rules for who may answer a request."""

    model: str = DEFAULT_MODEL
    route: str = ROUTE_AUTO
    heavy: bool = False

    @classmethod
    def of(cls, subentry: ConfigSubentry) -> Self:
        """Read a subentry's settings."""
        data, heavy = subentry.data, subentry.subentry_type == SUBENTRY_AI_TASK
        return cls(data.get(CONF_MODEL, DEFAULT_MODEL), data.get(CONF_ROUTE, ROUTE_AUTO), heavy)

    def fields(self, status: Json, decides: bool = False) -> Json:
        """Give a request's `specllm` fields. It `decides` if it asks for a plan or a call."""
        route = ROUTE_LOCAL if decides and self._decides_locally(status) else self.route
        return {"route": route} | ({"heavy": True} if self.heavy else {})

    def upstream(self, status: Json) -> Json | None:
        """Give the status of the upstream, if these requests may go to one."""
        upstream: Json | None = status["upstream"]
        if upstream is None or self.route != ROUTE_AUTO:
            return upstream if self.route == ROUTE_UPSTREAM else None
        allowed = upstream["use"] == "all" or (upstream["use"] == "heavy" and self.heavy)
        return upstream if allowed and self.model in (DEFAULT_MODEL, status["model"]) else None

    def has_upstream(self, status: Json) -> bool:
        """Whether an upstream is there to answer at least talk."""
        upstream = self.upstream(status)
        return upstream is not None and upstream["state"] == "up"

    def upstream_model(self, status: Json) -> str | None:
        """Give the upstream's model, while that is the one that makes an agent's decisions."""
        is_deciding = self.has_upstream(status) and not self._decides_locally(status)
        return status["upstream"]["model"] if is_deciding else None

    def goes_without_model(self, status: Json) -> bool:
        """Whether these requests have no language model on purpose, and may go to no upstream."""
        return self._is_declined(status) and self.upstream(status) is None

    def readiness(self, status: Json) -> Readiness:
        """Say whether a language model on either side can answer, or else what is awaited."""
        local, upstream = self._local(status), self.upstream(status)
        if upstream and upstream["state"] == "up":
            return READY
        if upstream and local.stage is Stage.NO_MODEL:
            return Readiness(Stage.UPSTREAM_DOWN if upstream["state"] == "down" else Stage.LOADING)
        return local

    def _decides_locally(self, status: Json) -> bool:
        """The agent's prompts are made for the local models, and a bigger one may be less right."""
        return self.route == ROUTE_AUTO and self._local(status) == READY

    def _is_declined(self, status: Json) -> bool:
        return self.model == DEFAULT_MODEL and not status["model_wanted"]

    def _local(self, status: Json) -> Readiness:
        if self._is_declined(status):
            return Readiness(Stage.NO_MODEL)
        is_default = self.model == DEFAULT_MODEL
        has_default = status["state"] == "ready" and status["model"]
        if has_default if is_default else self.model in status["models"]:
            return READY
        for job in status["jobs"]:
            is_running_load = job["kind"] == "load" and job["stage"] not in ENDED
            if is_running_load and (is_default or job["model"] == self.model):
                return Readiness(Stage(stage_of(job)), int(100 * (job["progress"] or 0)))
        return Readiness(Stage.LOADING if status["state"] == "loading" else Stage.NO_MODEL)
