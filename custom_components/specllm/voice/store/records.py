"""A bounded list of records. A change counts only once it is on the disk."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import voluptuous as vol
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.storage import Store
from homeassistant.util.ulid import ulid_now

from ...client.api import Json
from ...const import DOMAIN
from ..types import Correction, Job, Note

_DAMAGE = (vol.Invalid, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class StoreError(Exception):
    """`problem` is a key of the phrase files: `full` or `not_saved`."""

    def __init__(self, detail: str, problem: str) -> None:
        super().__init__(detail)
        self.problem = problem


@dataclass(frozen=True)
class Format[R]:
    """How records are written and read, and how one of version 1 becomes one of today's."""

    name: str
    version: int
    limit: int
    write: Callable[[R], Json]
    read: Callable[[Json], R]
    upgrade: Callable[[Json], Json] = dict
    takes_room: Callable[[R], bool] = bool


class _File(Store[Json]):
    upgrade: Callable[[Json], Json]

    async def _async_migrate_func(self, major: int, minor: int, data: Any) -> Json:
        given, damaged = _parts(data, "notes")
        records = []
        for each in given["records"]:
            try:
                records.append(self.upgrade(each))
            except _DAMAGE:
                damaged.append(each)
        return {"records": records, "extras": given["notes"], "damaged": damaged}


def _parts(data: Any, extras: str) -> tuple[Json, list[Any]]:
    """A file's records and extras, and whatever stands in the place of either."""
    empty: Json = {"records": [], "damaged": [], extras: {}}
    if not isinstance(data, dict):
        return empty, [data]
    sound = {k: data[k] for k, each in empty.items() if isinstance(data.get(k), type(each))}
    odd = [data[key] for key in empty if key in data and key not in sound]
    return empty | sound, [*sound.get("damaged", ()), *odd]


class RecordStore[R: Job | Note | Correction]:
    """`extras` are saved beside the records, and so are the `damaged` ones, just as they were."""

    def __init__(self, hass: HomeAssistant, entry_id: str, form: Format[R]) -> None:
        key = f"{DOMAIN}.{entry_id}.{form.name}"
        self._file = _File(hass, form.version, key, private=True, atomic_writes=True)
        self._file.upgrade, self._format = form.upgrade, form
        self._listeners: list[Callable[[], None]] = []
        self._lock = asyncio.Lock()
        self.records: dict[str, R] = {}
        self.extras: Json = {}
        self.damaged: list[Any] = []
        self.is_saved = True

    async def async_load(self) -> None:
        given, self.damaged = _parts(await self._file.async_load() or {}, "extras")
        self.records, self.extras = {}, given["extras"]
        for each in given["records"]:
            try:
                record = self._format.read(each)
            except _DAMAGE:
                record = None
            if record is None or self.records.setdefault(record.uid, record) is not record:
                self.damaged.append(each)

    @property
    def is_full(self) -> bool:
        return self._count(self.records) >= self._format.limit

    async def async_put(self, record: R) -> None:
        """Add it, or replace the one with its ID. Raises StoreError."""

        def change(records: dict[str, R]) -> None:
            records[record.uid] = record
            if self._count(records) > max(self._format.limit, self._count(self.records)):
                raise StoreError(f"there are {self._format.limit} already", "full")

        await self.async_change(change)

    async def async_remove(self, uids: Collection[str]) -> None:
        """Raises StoreError."""
        await self.async_change(lambda records: _drop(records, uids))

    async def async_change(
        self, change: Callable[[dict[str, R]], Json | None], regardless: bool = False
    ) -> None:
        """`change` edits a copy of the records, and may give new extras. Raises StoreError.

        A change that is made `regardless` holds even if it cannot be saved until later.
        """
        async with self._lock:
            records = dict(self.records)
            extras = self.extras if (given := change(records)) is None else given
            is_new = (records, extras) != (self.records, self.extras)
            if not is_new and self.is_saved:
                return
            is_saved = await self._async_write(records, extras, self.damaged)
            if not (is_saved or regardless):
                raise StoreError("its file could not be written", "not_saved")
            self.records, self.extras, self.is_saved = records, extras, is_saved
        for listener in self._listeners if is_new else ():
            listener()

    async def async_discard_damaged(self) -> None:
        async with self._lock:
            if await self._async_write(self.records, self.extras, []):
                self.damaged = []

    async def async_erase(self) -> None:
        await self._file.async_remove()

    @callback
    def async_listen(self, listener: Callable[[], None]) -> CALLBACK_TYPE:
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def _async_write(self, records: dict[str, R], extras: Json, damaged: list[Any]) -> bool:
        """Home Assistant only logs a write that fails, so the file is read back."""
        written, stamp = list(map(self._format.write, records.values())), ulid_now()
        data = {"records": written, "extras": extras, "damaged": damaged, "stamp": stamp}
        try:
            await self._file.async_save(data)
            found = await self._file.async_load()
        except HomeAssistantError, OSError:
            return False
        return isinstance(found, dict) and found.get("stamp") == stamp

    def _count(self, records: dict[str, R]) -> int:
        return sum(map(self._format.takes_room, records.values()))


def _drop[R](records: dict[str, R], uids: Collection[str]) -> None:
    for uid in uids:
        records.pop(uid, None)
