"""Lists that show what is scheduled and what is remembered, where either can be deleted."""

from collections.abc import Iterator
from contextlib import contextmanager

from homeassistant.components.todo import (
    TodoItem,
    TodoItemStatus,
    TodoListEntity,
    TodoListEntityFeature,
)
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.entity import EntityDescription
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import dt as dt_util

from .const import DOMAIN
from .coordinator import SpecLLMConfigEntry, SpecLLMCoordinator
from .entity import SpecLLMEntity
from .voice.home.entities import one_line
from .voice.household import HOUSEHOLDS
from .voice.store.formats import LONGEST_NOTE
from .voice.store.records import RecordStore, StoreError
from .voice.types import Job, Note

PARALLEL_UPDATES = 1


async def async_setup_entry(
    hass: HomeAssistant, entry: SpecLLMConfigEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add an engine's two lists."""
    kept, coordinator = hass.data[HOUSEHOLDS][entry.entry_id], entry.runtime_data
    add_entities(
        [Scheduled(coordinator, "scheduled", kept.jobs), Memory(coordinator, "memory", kept.notes)]
    )


class KeptList[R: Job | Note](SpecLLMEntity, TodoListEntity):
    """Its category keeps it from being exposed to Assist as one more shopping list."""

    _attr_entity_category = EntityCategory.CONFIG
    _attr_supported_features = TodoListEntityFeature.DELETE_TODO_ITEM

    def __init__(self, coordinator: SpecLLMCoordinator, key: str, store: RecordStore[R]) -> None:
        """Show a store."""
        super().__init__(coordinator, EntityDescription(key=key))
        self._store = store

    @property
    def available(self) -> bool:
        """It does not need the engine."""
        return True

    async def async_added_to_hass(self) -> None:
        """Follow the store."""
        await super().async_added_to_hass()
        self.async_on_remove(self._store.async_listen(self.async_write_ha_state))

    def _handle_coordinator_update(self) -> None:
        """The engine's status changes nothing here."""

    async def async_delete_todo_items(self, uids: list[str]) -> None:
        """Delete them for good."""
        with _explained():
            await self._store.async_remove(uids)


class Scheduled(KeptList[Job]):
    """Later actions, reminders and alarms."""

    @property
    def todo_items(self) -> list[TodoItem]:
        """The soonest first. One that was missed is crossed out."""
        return [
            TodoItem(
                ("✗ " * job.is_missed + job.text)
                + (f", {job.when.spoken}" if job.when.watch or job.when.weekdays else ""),
                job.uid,
                TodoItemStatus.COMPLETED if job.is_missed else TodoItemStatus.NEEDS_ACTION,
                None if job.when.watch else dt_util.as_local(job.when.due),
            )
            for job in sorted(self._store.records.values(), key=lambda job: job.when.due)
        ]


class Memory(KeptList[Note]):
    """Facts, taught phrases and names. What is typed in here is a fact."""

    _attr_supported_features = (
        TodoListEntityFeature.CREATE_TODO_ITEM | TodoListEntityFeature.DELETE_TODO_ITEM
    )

    @property
    def todo_items(self) -> list[TodoItem]:
        """The oldest first."""
        notes = self._store.records.values()
        return [TodoItem(note.text, note.uid, TodoItemStatus.NEEDS_ACTION) for note in notes]

    async def async_create_todo_item(self, item: TodoItem) -> None:
        """Remember a fact."""
        if len(text := one_line(item.summary or "")) > LONGEST_NOTE:
            raise ServiceValidationError(
                translation_domain=DOMAIN,
                translation_key="memory_too_long",
                translation_placeholders={"limit": str(LONGEST_NOTE)},
            )
        with _explained():
            await self._store.async_put(Note(text=text))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except StoreError as err:
        key = "memory_full" if err.problem == "full" else err.problem
        raise ServiceValidationError(translation_domain=DOMAIN, translation_key=key) from err
