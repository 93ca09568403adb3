"""Things that switch, dim, open and lock."""

from typing import Any, ClassVar

from homeassistant.components import (
    alarm_control_panel,
    button,
    camera,
    cover,
    fan,
    light,
    lock,
    number,
    scene,
    select,
    siren,
    switch,
    text,
    valve,
)
from homeassistant.core import State
from homeassistant.helpers.state import async_reproduce_state

from .base import OnOff, Spec, Synthetic, is_on


class Switch(OnOff, switch.SwitchEntity, domain="switch"):
    pass


class Siren(OnOff, siren.SirenEntity, domain="siren"):
    def begin(self, state: Any, given: Spec) -> None:
        super().begin(state, given)
        self.support(siren.SirenEntityFeature.TURN_ON | siren.SirenEntityFeature.TURN_OFF)


class Camera(OnOff, camera.Camera, domain="camera"):
    defaults: ClassVar[Spec] = {"is_on": True}

    def begin(self, state: Any, given: Spec) -> None:
        self.assign(supported_features=camera.CameraEntityFeature.ON_OFF)  # It has no picture.


class Light(OnOff, light.LightEntity, domain="light"):
    defaults: ClassVar[Spec] = {"is_on": False, "supported_color_modes": ["onoff"]}

    def begin(self, state: Any, given: Spec) -> None:
        modes = [light.ColorMode(mode) for mode in self.supported_color_modes or ()]
        self.assign(supported_color_modes=set(modes), color_mode=modes[0])
        if "brightness" in given or "rgbw_color" in given:
            self.assign(is_on=bool(given.get("brightness") or any(given.get("rgbw_color") or ())))
        super().begin(state, given)
        self.assign(brightness=int(self.brightness or 255))

    async def async_turn_on(self, **kwargs: Any) -> None:
        self.change(is_on=True, **kwargs)


class Fan(OnOff, fan.FanEntity, domain="fan"):
    defaults: ClassVar[Spec] = {"percentage": 0}

    def begin(self, state: Any, given: Spec) -> None:
        self.support(fan.FanEntityFeature.TURN_ON | fan.FanEntityFeature.TURN_OFF)
        if state is not None:
            self.assign(percentage=(self.percentage or 100) if is_on(state) else 0)

    async def async_turn_on(
        self, percentage: int | None = None, preset_mode: str | None = None, **kwargs: Any
    ) -> None:
        self.assign(preset_mode=preset_mode or self.preset_mode)
        self.change(percentage=(self.percentage or 100) if percentage is None else percentage)

    async def async_turn_off(self, **kwargs: Any) -> None:
        self.change(percentage=0, preset_mode=None)

    async def async_set_percentage(self, percentage: int) -> None:
        self.change(percentage=percentage, preset_mode=self.preset_mode if percentage else None)

    async def async_set_preset_mode(self, preset_mode: str) -> None:
        await self.async_turn_on(preset_mode=preset_mode)

    async def async_oscillate(self, oscillating: bool) -> None:
        self.change(oscillating=oscillating)


class Opening(Synthetic):
    """A cover or a valve, which arrives at once."""

    defaults: ClassVar[Spec] = {"is_closed": True}
    position: ClassVar[str]

    def begin(self, state: Any, given: Spec) -> None:
        if not self.supported_features:
            self.support(cover.CoverEntityFeature.OPEN | cover.CoverEntityFeature.CLOSE)
        position = given.get(self.position)
        if state is not None:
            position = (position or 100) if is_on(state) else 0
        if position is not None:
            self.assign(**self.at(int(position)))

    def at(self, position: int) -> Spec:
        """The attributes for a position. Only what can be positioned reports one."""
        settable = (self.supported_features or 0) & cover.CoverEntityFeature.SET_POSITION
        reports = settable or getattr(self, "_attr_reports_position", False)
        return {"is_closed": position == 0, self.position: position if reports else None}


class Cover(Opening, cover.CoverEntity, domain="cover"):
    position = "current_cover_position"
    renamed: ClassVar[dict[str, str]] = {"current_position": position}

    async def async_open_cover(self, **kwargs: Any) -> None:
        self.change(**self.at(100))

    async def async_close_cover(self, **kwargs: Any) -> None:
        self.change(**self.at(0))

    async def async_set_cover_position(self, **kwargs: Any) -> None:
        self.change(**self.at(kwargs["position"]))


class Valve(Opening, valve.ValveEntity, domain="valve"):
    position = "current_valve_position"
    renamed: ClassVar[dict[str, str]] = {"current_position": position}
    defaults: ClassVar[Spec] = {"is_closed": True, "reports_position": False, position: 0}

    async def async_open_valve(self) -> None:
        self.change(**self.at(100))

    async def async_close_valve(self) -> None:
        self.change(**self.at(0))

    async def async_set_valve_position(self, position: int) -> None:
        self.change(**self.at(position))


class Lock(Synthetic, lock.LockEntity, domain="lock"):
    defaults: ClassVar[Spec] = {"is_locked": True}

    def begin(self, state: Any, given: Spec) -> None:
        if state is not None:
            self.assign(is_locked=state == "locked" or state is True)

    async def async_lock(self, **kwargs: Any) -> None:
        self.change(is_locked=True)

    async def async_unlock(self, **kwargs: Any) -> None:
        self.change(is_locked=False)


class Alarm(Synthetic, alarm_control_panel.AlarmControlPanelEntity, domain="alarm_control_panel"):
    defaults: ClassVar[Spec] = {"alarm_state": "disarmed", "code_arm_required": False}

    def begin(self, state: Any, given: Spec) -> None:
        self.assign(alarm_state=state or self.alarm_state)

    async def async_alarm_disarm(self, code: str | None = None) -> None:
        self.change(alarm_state="disarmed")

    async def async_alarm_arm_home(self, code: str | None = None) -> None:
        self.change(alarm_state="armed_home")

    async def async_alarm_arm_away(self, code: str | None = None) -> None:
        self.change(alarm_state="armed_away")

    async def async_alarm_trigger(self, code: str | None = None) -> None:
        self.change(alarm_state="triggered")


class Button(Synthetic, button.ButtonEntity, domain="button"):
    async def async_press(self) -> None:
        """Home Assistant records the time of the press as the state."""


class Scene(Synthetic, scene.Scene, domain="scene"):
    def begin(self, state: Any, given: Spec) -> None:
        super().begin(state, given)
        if members := self.spec.get("members"):
            self.assign(extra_state_attributes={"entity_id": list(members)})

    async def async_activate(self, **kwargs: Any) -> None:
        """Set the members. Home Assistant records the time of the activation as the state."""
        states = [
            State(entity_id, goal["state"], {k: v for k, v in goal.items() if k != "state"})
            for entity_id, goal in self.spec.get("members", {}).items()
        ]
        await async_reproduce_state(self.hass, states, context=self._context)


class Number(Synthetic, number.NumberEntity, domain="number"):
    renamed: ClassVar[dict[str, str]] = {
        "min": "native_min_value",
        "max": "native_max_value",
        "step": "native_step",
        "unit_of_measurement": "native_unit_of_measurement",
    }

    def begin(self, state: Any, given: Spec) -> None:
        if state is not None:
            self.assign(native_value=float(state))

    async def async_set_native_value(self, value: float) -> None:
        self.change(native_value=value)


class Select(Synthetic, select.SelectEntity, domain="select"):
    defaults: ClassVar[Spec] = {"options": [], "current_option": None}

    def begin(self, state: Any, given: Spec) -> None:
        self.assign(current_option=state or self.current_option)

    async def async_select_option(self, option: str) -> None:
        self.change(current_option=option)


class Text(Synthetic, text.TextEntity, domain="text"):
    defaults: ClassVar[Spec] = {"native_value": ""}

    def begin(self, state: Any, given: Spec) -> None:
        self.assign(native_value=str(state or self.native_value))

    async def async_set_value(self, value: str) -> None:
        self.change(native_value=value)
