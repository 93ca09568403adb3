"""Starts, lists and cancels Assist's timers."""

from dataclasses import dataclass

from homeassistant.components.intent.const import TIMER_DATA
from homeassistant.components.intent.timers import TimerEventType, TimerInfo
from homeassistant.core import HomeAssistant, callback
from homeassistant.util.hass_dict import HassKey

from .base import Spec


@dataclass
class _Progress:
    """How long a timer had run when it last changed, which Home Assistant does not keep."""

    seconds: int
    updated_at: int
    active: bool


_PROGRESS: HassKey[dict[str, _Progress]] = HassKey("synthetic_home.timers")


@callback
def follow(hass: HomeAssistant, event: TimerEventType, timer: TimerInfo) -> None:
    """A satellite's timer handler."""
    known = hass.data.setdefault(_PROGRESS, {})
    last = known.get(timer.id, _Progress(0, timer.updated_at, False))
    ran = int((timer.updated_at - last.updated_at) / 1e9) if last.active else 0
    known[timer.id] = _Progress(last.seconds + ran, timer.updated_at, timer.is_active)


async def start(hass: HomeAssistant, device_id: str, spec: Spec, language: str) -> None:
    """Start a timer as if it had been asked for on a device."""
    length = (spec.get("hours"), spec.get("minutes"), spec.get("seconds"))
    timer_id = hass.data[TIMER_DATA].start_timer(device_id, *length, language, spec.get("name"))
    if spec.get("paused"):
        await _manage(hass, "pause_timer", timer_id)


async def cancel_all(hass: HomeAssistant) -> None:
    """Cancel every timer, delayed commands included."""
    for timer_id in list(hass.data[TIMER_DATA].timers):
        await _manage(hass, "cancel_timer", timer_id)
    hass.data.pop(_PROGRESS, None)


def describe(hass: HomeAssistant, devices: dict[str, str]) -> list[Spec]:
    """Every timer. Its `seconds` are its whole length, which stays the same as it runs."""
    names = {device_id: name for name, device_id in devices.items()}
    known = hass.data.get(_PROGRESS, {})
    return [
        {
            "device": names.get(timer.device_id or ""),
            "name": timer.name,
            "seconds": timer.seconds + (known[timer.id].seconds if timer.id in known else 0),
            "paused": not timer.is_active,
            "command": timer.conversation_command,
        }
        for timer in hass.data[TIMER_DATA].timers.values()
    ]


async def _manage(hass: HomeAssistant, verb: str, timer_id: str) -> None:
    """Newer releases made these methods coroutines."""
    manager = hass.data[TIMER_DATA]
    if method := getattr(manager, f"async_{verb}", None):
        await method(timer_id)
    else:
        getattr(manager, verb)(timer_id)
