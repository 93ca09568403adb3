"""A bounded list of records that is saved at each change."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.storage import Store

from ...api import Json
from ...const import DOMAIN
from ..types import Job, Note

VERSION = 2


class StoreError(Exception):
    """`problem` is a key of the phrase files."""

    def __init__(self, detail: str, problem: str) -> None:
        super().__init__(detail)
        self.problem = problem


@dataclass(frozen=True)
class Format[R]:
    """How records are written and read, and how one of version 1 becomes one of today's."""

    name: str
    limit: int
    write: Callable[[R], Json]
    read: Callable[[Json], R]
    upgrade: Callable[[Json], Json]


class _File(Store[Json]):
    upgrade: Callable[[Json], Json]

    async def _async_migrate_func(self, major: int, minor: int, data: Any) -> Json:
        records = [self.upgrade(each) for each in data.get("records", ())]
        return {"records": records, "extras": data.get("notes", {})}


class RecordStore[R: Job | Note]:
    """`extras` are saved beside the records."""

    def __init__(self, hass: HomeAssistant, entry_id: str, form: Format[R]) -> None:
        key = f"{DOMAIN}.{entry_id}.{form.name}"
        self._file, self._format = _File(hass, VERSION, key, private=True, atomic_writes=True), form
        self._file.upgrade = form.upgrade
        self._listeners: list[Callable[[], None]] = []
        self.records: dict[str, R] = {}
        self.extras: Json = {}

    async def async_load(self) -> None:
        data = await self._file.async_load() or {}
        self.records = {each["uid"]: self._format.read(each) for each in data.get("records", ())}
        self.extras = data.get("extras", {})

    async def async_put(self, record: R, instead_of: Collection[str] = ()) -> None:
        """Add it, or replace the one with its ID. Raises StoreError if there is no room."""
        records = self._without(instead_of) | {record.uid: record}
        if len(records) > max(self._format.limit, len(self.records)):
            raise StoreError(f"there are {self._format.limit} already", "full")
        self.records = records
        await self.async_save()

    async def async_remove(self, uids: Collection[str]) -> None:
        self.records = self._without(uids)
        await self.async_save()

    async def async_save(self) -> None:
        records = [self._format.write(record) for record in self.records.values()]
        await self._file.async_save({"records": records, "extras": self.extras})
        for listener in self._listeners:
            listener()

    async def async_erase(self) -> None:
        await self._file.async_remove()

    @callback
    def async_listen(self, listener: Callable[[], None]) -> CALLBACK_TYPE:
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def _without(self, uids: Collection[str]) -> dict[str, R]:
        return {uid: each for uid, each in self.records.items() if uid not in uids}
