"""Notices changes that may alter the description of the home, and satellites that listen."""

from collections.abc import Callable

from homeassistant.components import conversation
from homeassistant.components.homeassistant.exposed_entities import async_listen_entity_updates
from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import CALLBACK_TYPE, Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers.start import async_at_started

from .entities import OPTIONS

_DESCRIBING = (
    "friendly_name",
    "device_class",
    "supported_features",
    "unit_of_measurement",
    "supported_color_modes",
)


@callback
def async_watch_home(hass: HomeAssistant, changed: Callable[[], None]) -> list[CALLBACK_TYPE]:
    """Call `changed` once Home Assistant has started, and after each change. Gives the undoers."""

    @callback
    def notify(_: object) -> None:
        changed()

    listen = hass.bus.async_listen
    return [
        async_at_started(hass, notify),
        async_listen_entity_updates(hass, conversation.DOMAIN, changed),
        listen(ar.EVENT_AREA_REGISTRY_UPDATED, notify),
        listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, notify),
        listen(er.EVENT_ENTITY_REGISTRY_UPDATED, notify),
        listen(fr.EVENT_FLOOR_REGISTRY_UPDATED, notify),
        listen(EVENT_STATE_CHANGED, notify, _came_went_or_was_altered),
    ]


@callback
def async_on_listening(hass: HomeAssistant, began: Callable[[str], None]) -> CALLBACK_TYPE:
    """Call `began` with the entity ID of each satellite that starts to listen."""

    @callback
    def is_start(data: EventStateChangedData) -> bool:
        states = [state and state.state for state in (data["old_state"], data["new_state"])]
        is_satellite = data["entity_id"].startswith("assist_satellite.")
        return is_satellite and states[0] != states[1] == "listening"

    @callback
    def notify(event: Event[EventStateChangedData]) -> None:
        began(event.data["entity_id"])

    return hass.bus.async_listen(EVENT_STATE_CHANGED, notify, is_start)


@callback
def _came_went_or_was_altered(data: EventStateChangedData) -> bool:
    old, new = data["old_state"], data["new_state"]
    if old is None or new is None:
        return True
    keys = (*_DESCRIBING, *OPTIONS.get(new.domain, ()))
    return any(old.attributes.get(key) != new.attributes.get(key) for key in keys)
