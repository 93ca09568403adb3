"""Lists that show what is scheduled and what is remembered."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from homeassistant.components.todo import (
    TodoItem,
    TodoItemStatus,
    TodoListEntity,
    TodoListEntityFeature,
)
from homeassistant.const import EntityCategory
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.entity import EntityDescription
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import dt as dt_util

from .const import DOMAIN
from .coordinator import SpecLLMConfigEntry
from .entities.household_entities import HouseholdEntity
from .voice.home.entities import one_line
from .voice.household import HOUSEHOLDS, Household
from .voice.link.text import joined
from .voice.store.formats import LONGEST_NOTE
from .voice.store.records import RecordStore, StoreError
from .voice.typed import TypedError, async_note_for
from .voice.types import Job, Note

PARALLEL_UPDATES = 1


async def async_setup_entry(
    hass: HomeAssistant, entry: SpecLLMConfigEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add an engine's two lists."""
    kept = hass.data[HOUSEHOLDS][entry.entry_id]
    add_entities([Scheduled(kept, "scheduled", kept.jobs), Memory(kept, "memory", kept.notes)])


class KeptList[R: Job | Note](HouseholdEntity, TodoListEntity):
    """Its category keeps it from being exposed to Assist as one more shopping list."""

    _attr_entity_category = EntityCategory.CONFIG
    _attr_supported_features = TodoListEntityFeature.DELETE_TODO_ITEM

    def __init__(self, household: Household, key: str, store: RecordStore[R]) -> None:
        """Show a store."""
        super().__init__(household, EntityDescription(key=key))
        self._store = store

    async def async_added_to_hass(self) -> None:
        """Follow the store."""
        await super().async_added_to_hass()
        self.async_on_remove(self._store.async_listen(self.async_write_ha_state))

    async def async_delete_todo_items(self, uids: list[str]) -> None:
        """Delete them for good."""
        with _explained():
            await self._store.async_remove(uids)


class Scheduled(KeptList[Job]):
    """Later actions, reminders and alarms."""

    @property
    def todo_items(self) -> list[TodoItem]:
        """The soonest first. One that was missed, or is paused, is crossed out."""
        return [
            TodoItem(
                ("✗ " * job.is_missed + "⏸ " * job.is_paused + job.text)
                + f", {job.when.spoken}"
                * ((job.when.repeats or bool(job.when.watch)) and not job.is_bare),
                job.uid,
                TodoItemStatus.NEEDS_ACTION if job.is_pending else TodoItemStatus.COMPLETED,
                None if job.when.watch else dt_util.as_local(job.when.due),
            )
            for job in sorted(self._store.records.values(), key=lambda job: job.when.due)
        ]


class Memory(KeptList[Note]):
    """Facts, routines and names."""

    _attr_supported_features = (
        TodoListEntityFeature.CREATE_TODO_ITEM
        | TodoListEntityFeature.UPDATE_TODO_ITEM
        | TodoListEntityFeature.DELETE_TODO_ITEM
    )

    @property
    def todo_items(self) -> list[TodoItem]:
        """The oldest first."""
        notes = self._store.records.values()
        return [TodoItem(note.text, note.uid, TodoItemStatus.NEEDS_ACTION) for note in notes]

    async def async_create_todo_item(self, item: TodoItem) -> None:
        """Remember a fact, or learn a routine or a name."""
        await self._async_keep(one_line(item.summary or ""), None)

    async def async_update_todo_item(self, item: TodoItem) -> None:
        """Put what the new text says in the old one's place."""
        if item.status == TodoItemStatus.COMPLETED:
            raise _error("memory_ticked")
        old, text = self._store.records[item.uid or ""], one_line(item.summary or "")
        if text != old.text:
            await self._async_keep(text, old)

    async def _async_keep(self, text: str, old: Note | None) -> None:
        try:
            note = await async_note_for(self.household, text, old, self._context or Context())
        except TypedError as err:
            raise _error(err.key, detail=str(err)) from err
        if len(note.words or note.text) > LONGEST_NOTE:
            raise _error("memory_too_long", limit=str(LONGEST_NOTE))
        words, notes = joined(note.words), self._store.records.values()
        if old and words and any(e is not old and joined(e.words) == words for e in notes):
            raise _error("memory_taken", words=note.words)
        with _explained():
            await self._store.async_put(replace(note, uid=old.uid) if old else note)


def _error(key: str, **values: str) -> ServiceValidationError:
    return ServiceValidationError(
        translation_domain=DOMAIN, translation_key=key, translation_placeholders=values
    )


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except StoreError as err:
        raise _error("memory_full" if err.problem == "full" else err.problem) from err
