"""What every synthetic entity shares: an inventory's attributes become its `_attr_` values."""

import re
from functools import reduce
from operator import or_
from sys import modules
from typing import Any, ClassVar

from homeassistant.components import persistent_notification
from homeassistant.helpers.device_registry import DeviceInfo
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.script import script_stack_cv
from homeassistant.util import dt as dt_util

from .journal import JOURNAL

DOMAIN = "synthetic_home"
CONSTANT = re.compile(r"([a-z_]+)\.([A-Z]\w+)\.([A-Z0-9_]+)")

type Spec = dict[str, Any]

CLASSES: dict[str, type[Synthetic]] = {}


class Synthetic(Entity):
    """Subclass with `domain=`, and turn the inventory's state into attributes in `begin`."""

    _attr_should_poll = False
    exposed: ClassVar[bool] = True
    defaults: ClassVar[Spec] = {}
    # Test cases use the names of state attributes, where an entity's own names may differ.
    renamed: ClassVar[dict[str, str]] = {}

    def __init_subclass__(cls, domain: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        CLASSES[domain] = cls

    def __init__(self, spec: Spec, setup: Spec) -> None:
        super().__init__()
        self.spec = spec
        self.entity_id = self._attr_unique_id = spec["id"]
        self._attr_name = spec.get("name")
        self._attr_has_entity_name = not spec.get("name")
        if device := spec.get("device"):
            self._attr_device_info = DeviceInfo(identifiers={(DOMAIN, device)})
        self.assign(**self.defaults)
        self.apply(spec)
        self.apply(setup)

    def apply(self, layer: Spec) -> None:
        """Lay a `state` and `attributes` over the present ones."""
        given = {
            self.renamed.get(key, key): _constant(key, value)
            for key, value in (layer.get("attributes") or {}).items()
        }
        self.assign(**given)
        state = layer.get("state", given.get("state"))
        self._attr_available = self._attr_available if state is None else state != "unavailable"
        self.begin(state if self._attr_available else None, given)

    def begin(self, state: Any, given: Spec) -> None:
        """Take the state, if any, of the inventory and then of a test's set-up."""
        if state is not None:
            self.assign(state=state)

    def assign(self, **values: Any) -> None:
        """Set `_attr_` values."""
        for key, value in values.items():
            setattr(self, f"_attr_{key}", value)

    def change(self, **values: Any) -> None:
        """Obey a call. One that changes nothing is noted, unless it is a script's own step."""
        before = self.hass.states.get(self.entity_id)
        idle = all(getattr(self, f"_attr_{key}", None) == value for key, value in values.items())
        self.assign(**values)
        self.async_write_ha_state()
        if idle and self.hass.states.get(self.entity_id) is before and not script_stack_cv.get():
            self.hass.data[JOURNAL].idle_calls.append(
                {"entity_id": self.entity_id, "state": self.state}
            )

    def show(self, message: str) -> None:
        """For the demo, where nothing can be heard."""
        if self.spec["shows_announcements"]:
            title = self.device_entry.name if self.device_entry else self.entity_id
            text = f"{dt_util.now():%X} {message}"
            persistent_notification.async_create(self.hass, text, title, self.entity_id)

    def support(self, features: int) -> None:
        """Add features that the format takes for granted."""
        self.assign(supported_features=features | (self.supported_features or 0))


class OnOff(Synthetic):
    """An entity whose state is on or off."""

    defaults: ClassVar[Spec] = {"is_on": False}

    def begin(self, state: Any, given: Spec) -> None:
        if state is not None:
            self.assign(is_on=is_on(state))

    async def async_turn_on(self, **kwargs: Any) -> None:
        self.change(is_on=True)

    async def async_turn_off(self, **kwargs: Any) -> None:
        self.change(is_on=False)


def is_on(state: Any) -> bool:
    """The format writes states as booleans or as words."""
    return str(state).lower() in ("true", "on", "open", "1")


def _constant(key: str, value: Any) -> Any:
    """Look up values such as `cover.CoverEntityFeature.OPEN`."""
    if key == "supported_features" and isinstance(value, list):
        return reduce(or_, [_constant("", feature) for feature in value] or [0])
    if isinstance(value, str) and (match := CONSTANT.fullmatch(value)):
        return getattr(modules[f"homeassistant.components.{match[1]}"], match[2])[match[3]]
    return value
