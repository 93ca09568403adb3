"""What is on a to-do list."""

from homeassistant.components.todo import DATA_COMPONENT, TodoItem, TodoItemStatus
from homeassistant.core import HomeAssistant

from .entities import Entity


def items_of(hass: HomeAssistant, entity: Entity, done: bool = False) -> list[TodoItem]:
    """Those that are still open, or else those that are `done`."""
    todo = hass.data[DATA_COMPONENT].get_entity(entity.entity_id)
    items = (todo.todo_items if todo else None) or ()
    return [item for item in items if (item.status == TodoItemStatus.COMPLETED) == done]
