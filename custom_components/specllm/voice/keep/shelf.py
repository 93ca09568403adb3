"""A bounded list of records that is saved at each change."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, fields
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.storage import Store
from homeassistant.util.ulid import ulid_now

from ...api import Json
from ...const import DOMAIN
from ..actions import Action
from ..home import Entity, Home
from ..plan import Call
from ..step import Step
from ..toolbox import ToolError

VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Record:
    """Its fields are all that JSON can hold. `text` is how it is listed, in its own language."""

    text: str
    steps: list[Json] = field(default_factory=list)
    uid: str = field(default_factory=ulid_now)


class Shelf[R: Record]:
    """`notes` are saved beside the records."""

    def __init__(self, hass: HomeAssistant, name: str, kind: type[R], limit: int) -> None:
        self._store: Store[Json] = Store(
            hass, VERSION, f"{DOMAIN}.{name}", private=True, atomic_writes=True
        )
        self._kind, self._limit = kind, limit
        self._listeners: list[Callable[[], None]] = []
        self.records: dict[str, R] = {}
        self.notes: Json = {}

    async def async_load(self) -> None:
        data = await self._store.async_load() or {}
        self.records = {each["uid"]: self._kind(**each) for each in data.get("records", ())}
        self.notes = data.get("notes", {})

    async def async_put(self, record: R) -> None:
        """Add it, or replace the one with its ID. Raises ToolError if there is no room."""
        if record.uid not in self.records and len(self.records) >= self._limit:
            raise ToolError(f"there are {self._limit} already", "full")
        self.records[record.uid] = record
        await self.async_save()

    async def async_remove(self, uids: Collection[str]) -> None:
        self.records = {uid: each for uid, each in self.records.items() if uid not in uids}
        await self.async_save()

    async def async_save(self) -> None:
        records = [_as_json(record) for record in self.records.values()]
        await self._store.async_save({"records": records, "notes": self.notes})
        for listener in self._listeners:
            listener()

    async def async_erase(self) -> None:
        await self._store.async_remove()

    @callback
    def async_listen(self, listener: Callable[[], None]) -> CALLBACK_TYPE:
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)


def stored(step: Step) -> Json:
    assert not step.task
    return _as_json(step) | {
        "action": _as_json(step.action),
        "entity": step.entity and [step.entity.entity_id, step.entity.name],
        "call": step.call and [step.call.name, step.call.arguments],
    }


def revived(data: Json, home: Home) -> Step:
    """An entity that is no longer exposed keeps only its name, and `act` will not touch it."""
    entity = None
    if data["entity"]:
        entity_id, name = data["entity"]
        entity = home.by_id.get(entity_id) or Entity(entity_id, (name,))
    action = {key: tuple(v) if isinstance(v, list) else v for key, v in data["action"].items()}
    call = data["call"] and Call(*data["call"])
    return Step(**data | {"action": Action(**action), "entity": entity, "call": call})  # type: ignore[arg-type]


def _as_json(value: Any) -> Json:
    return {each.name: getattr(value, each.name) for each in fields(value)}
