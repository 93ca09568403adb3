"""What an engine's agents share: the home, the reader's knowledge of it, and what is kept."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from homeassistant.core import CALLBACK_TYPE, Context, HomeAssistant, callback
from homeassistant.util.hass_dict import HassEntryKey

from ..const import DOMAIN
from ..coordinator import SpecLLMConfigEntry
from .act.ringer import Ringer
from .check.policy import Policy, async_policy
from .context import TurnContext
from .home.aliases import async_follow_names
from .home.entities import Home, async_area_id, async_read_home
from .home.watch import async_watch_home
from .link.reader import Reader
from .recent import TurnLog
from .say.phrasebook import load_phrasebook
from .store.formats import CORRECTIONS, MEMORY, SCHEDULE
from .store.records import RecordStore
from .types import Caller


class Household:
    """The schedule and the memory do not need the engine to be up."""

    def __init__(self, hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
        self.hass, self.entry, self.reader = hass, entry, Reader(hass, entry)
        self.jobs = RecordStore(hass, entry.entry_id, SCHEDULE)
        self.notes = RecordStore(hass, entry.entry_id, MEMORY)
        self.corrections = RecordStore(hass, entry.entry_id, CORRECTIONS)
        self.stores = self.jobs, self.notes, self.corrections
        self.ringer, self.turns = Ringer(), TurnLog(self.corrections)
        self._home: asyncio.Task[Home] | None = None
        self._listeners: list[Callable[[], None]] = []

    async def async_open(self) -> None:
        """Load what is stored, and follow the home until the entry is unloaded."""
        for stored in (*self.stores, self.reader):
            await stored.async_load()
        for undo in async_watch_home(self.hass, self._on_change):
            self.entry.async_on_unload(undo)
        self.entry.async_on_unload(async_follow_names(self.hass, self.notes))

    async def async_erase(self) -> None:
        for stored in (*self.stores, self.reader):
            await stored.async_erase()

    @callback
    def async_listen(self, listener: Callable[[], None]) -> CALLBACK_TYPE:
        """Call `listener` whenever the home may have changed."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def async_home(self) -> Home:
        if self._home is None:
            self._home = self.hass.async_create_task(async_read_home(self.hass), eager_start=False)
        return await asyncio.shield(self._home)

    async def async_brief_reader(self, patience: float | None = None) -> None:
        """Tell the reader of the home and its taught names. Raises SpecLLMError."""
        nicknames = defaultdict[str, list[str]](list)
        for note in self.notes.records.values():
            nicknames[note.entity_id] += [note.words] if note.entity_id else []
        nicknames.pop("", None)
        await self.reader.async_tell(await self.async_home(), dict(nicknames), patience)

    async def async_policy(self, caller: Caller) -> Policy:
        return await async_policy(self.hass, self.entry, caller)

    async def async_context(self, caller: Caller, origin: Context) -> TurnContext:
        hass, home = self.hass, await self.async_home()
        book = await hass.async_add_executor_job(load_phrasebook, caller.language)
        room = home.places.get(async_area_id(hass, caller.satellite_id, caller.device_id))
        stores = self.jobs, self.notes
        context = TurnContext(hass, origin, caller, home, self.reader.kinds, book, *stores, room)
        user = await hass.auth.async_get_user(caller.user_id or "")
        return replace(
            context, ringer=self.ringer, reader=self.reader, is_admin=bool(user and user.is_admin)
        )

    @callback
    def _on_change(self) -> None:
        self._home = None
        for listener in self._listeners:
            listener()


HOUSEHOLDS: HassEntryKey[Household] = HassEntryKey(f"{DOMAIN}_households")
