"""Something that is to happen later, and who asked for it."""

from dataclasses import dataclass, field
from datetime import datetime

from homeassistant.components.conversation import ConversationInput
from homeassistant.core import Context
from homeassistant.util import dt as dt_util

from ...api import Json
from .shelf import Record

MOST_JOBS = 50
ACTION, REMINDER, ALARM = "action", "reminder", "alarm"


@dataclass(frozen=True, kw_only=True)
class Job(Record):
    """It waits for `due`, or with `watch` for a state, which it gives up on at `due`.

    `watch` has `entity_ids` and the fields of a Condition. `when` is how it was read back.
    """

    kind: str
    caller: Json
    due: str
    weekdays: list[int] = field(default_factory=list)
    watch: Json | None = None
    when: str = ""

    @property
    def moment(self) -> datetime:
        return dt_util.as_local(datetime.fromisoformat(self.due))


def caller_of(said: ConversationInput, subentry_id: str) -> Json:
    keys = ("device_id", "satellite_id", "language", "agent_id")
    ids = {"user_id": said.context.user_id, "subentry_id": subentry_id}
    return {key: getattr(said, key) for key in keys} | ids


def as_input(caller: Json) -> ConversationInput:
    """As if the caller spoke again, with the same rights."""
    return ConversationInput(
        "",
        Context(user_id=caller["user_id"]),
        None,
        caller["device_id"],
        caller["satellite_id"],
        caller["language"],
        caller["agent_id"],
    )
