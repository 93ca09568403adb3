"""Buttons to warm up, to erase learned drafts, to run the benchmark, and to check the home."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from homeassistant.components import persistent_notification
from homeassistant.components.button import ButtonEntity, ButtonEntityDescription
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .checkup.runner import async_start_check
from .checkup.subject import async_find_subject
from .client.exceptions import SpecLLMError
from .client.jobs import async_finish_benchmark
from .const import DOMAIN, SIGNAL_WARM_UP
from .coordinator import SpecLLMConfigEntry, SpecLLMCoordinator
from .entities.household_entities import EraseTurns, StopAlarm
from .entity import SpecLLMEntity
from .text.phrases import async_phrases
from .voice.household import HOUSEHOLDS

PARALLEL_UPDATES = 1


@dataclass(frozen=True, kw_only=True)
class SpecLLMButtonDescription(ButtonEntityDescription):
    """A button and what it does."""

    press_fn: Callable[[SpecLLMCoordinator], Awaitable[object]]


async def _warm_up(coordinator: SpecLLMCoordinator) -> None:
    signal = SIGNAL_WARM_UP.format(coordinator.config_entry.entry_id)
    async_dispatcher_send(coordinator.hass, signal)


async def _benchmark(coordinator: SpecLLMCoordinator) -> None:
    """A run takes minutes, so the press returns at once and a notification has the verdict."""
    hass, entry = coordinator.hass, coordinator.config_entry
    run = await coordinator.client.request("POST", "/api/bench", {})
    phrases = await async_phrases(hass)

    def notify(message: str) -> None:
        title = phrases["benchmark_title"].format(name=entry.title)
        persistent_notification.async_create(hass, message, title, f"{DOMAIN}_{entry.entry_id}")

    async def report() -> None:
        try:
            notify((await async_finish_benchmark(coordinator.client, run))["verdict"])
        except SpecLLMError as err:
            outcome = "benchmark_cancelled" if err.code == "cancelled" else "benchmark_failed"
            notify(phrases[outcome].format(detail=err.detail))
        except asyncio.CancelledError:  # The entry is unloaded, and the engine carries on.
            notify(phrases["benchmark_unwatched"])
            raise

    notify(phrases["benchmark_running"])
    entry.async_create_background_task(hass, report(), "specllm benchmark")


async def _check_home(coordinator: SpecLLMCoordinator) -> None:
    hass, entry = coordinator.hass, coordinator.config_entry
    async_start_check(hass, entry, await async_find_subject(hass, entry))


BUTTONS = (
    SpecLLMButtonDescription(key="warm_up", press_fn=_warm_up),
    SpecLLMButtonDescription(
        key="erase_drafts",
        press_fn=lambda coordinator: coordinator.client.request("DELETE", "/api/lookup"),
        entity_category=EntityCategory.CONFIG,
    ),
    SpecLLMButtonDescription(
        key="benchmark", press_fn=_benchmark, entity_category=EntityCategory.DIAGNOSTIC
    ),
    SpecLLMButtonDescription(
        key="check_home", press_fn=_check_home, entity_category=EntityCategory.DIAGNOSTIC
    ),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: SpecLLMConfigEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add an engine's buttons."""
    add_entities(SpecLLMButton(entry.runtime_data, description) for description in BUTTONS)
    household = hass.data[HOUSEHOLDS][entry.entry_id]
    add_entities([StopAlarm(household), EraseTurns(household)])


class SpecLLMButton(SpecLLMEntity, ButtonEntity):
    """One command to the engine."""

    entity_description: SpecLLMButtonDescription

    async def async_press(self) -> None:
        """Send it."""
        await self.entity_description.press_fn(self.coordinator)
