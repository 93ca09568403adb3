"""Puts an inventory's floors, areas, devices, entities and scripts into Home Assistant."""

import logging
from datetime import timedelta, tzinfo

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers.entity_platform import EntityPlatform
from homeassistant.setup import async_setup_component
from homeassistant.util import slugify
from homeassistant.util.unit_system import get_unit_system

from . import appliances, controls, information, satellite  # noqa: F401  (They fill in CLASSES.)
from .base import CLASSES, DOMAIN, Spec, Synthetic
from .clock import release_clock, set_clock, zone_named
from .history import write_history
from .journal import JOURNAL, Journal
from .scripts import add_script, remove_script
from .timers import cancel_all

__all__ = ["DOMAIN", "Home"]


class Home:
    """The one home that is loaded."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self.hass = hass
        self.entry = entry
        self.specs: dict[str, Spec] = {}
        self.platforms: dict[str, EntityPlatform] = {}
        self.entities: dict[str, Synthetic] = {}
        self.scripts: dict[str, Spec] = {}
        self.devices: dict[str, str] = {}
        self.language = "en"
        self.now: str | None = None
        self.zone: tzinfo | None = None

    async def load(self, inventory: Spec) -> dict[str, str]:
        """Replace the home, and give the registry's ID for each of the inventory's devices."""
        await self._clear()
        self.language = inventory.get("language") or "en"
        self.zone = await zone_named(inventory.get("time_zone"))
        if now := inventory.get("now"):
            self.now = str(now)
            set_clock(self.now, self.zone)
        self.hass.config.units = get_unit_system(_unit_system(inventory))
        areas = {_id(area): self._add_area(area) for area in inventory.get("areas") or ()}
        registry = dr.async_get(self.hass)
        devices = self.devices = {}
        for device in inventory.get("devices") or ():
            added = registry.async_get_or_create(
                config_entry_id=self.entry.entry_id,
                identifiers={(DOMAIN, _id(device))},
                name=device["name"],
                manufacturer=(device.get("info") or {}).get("manufacturer"),
                model=(device.get("info") or {}).get("model"),
            )
            registry.async_update_device(added.id, area_id=areas.get(device.get("area")))
            devices[_id(device)] = added.id
        shared = {key: inventory.get(key) or {} for key in ("library", "shows_announcements")}
        self.specs = {spec["id"]: shared | spec for spec in inventory.get("entities") or ()}
        await self._make_entities({})
        for spec in inventory.get("scripts") or ():
            await add_script(self.hass, spec)
            self.scripts[spec["id"]] = spec
        entities = er.async_get(self.hass)
        for entity_id, spec in (self.specs | self.scripts).items():
            aliases = [*entities.entities[entity_id].aliases, *spec.get("aliases", ())]
            entities.async_update_entity(entity_id, aliases=aliases)
            area_id = areas.get(spec.get("area", ""))
            device = registry.async_get(devices.get(spec.get("device", ""), ""))
            if area_id and not (device and device.area_id == area_id):
                entities.async_update_entity(entity_id, area_id=area_id, name=spec.get("name"))
            exposed = entity_id in self.scripts or self.entities[entity_id].exposed
            async_expose_entity(self.hass, "conversation", entity_id, exposed)
        await self._start_afresh()
        return devices

    async def reset(self, setup: dict[str, Spec]) -> None:
        """Make every entity afresh, with `setup` laid over what the inventory says."""
        self._require(setup)
        await self._make_entities(setup)
        await self._start_afresh()

    def change(self, states: dict[str, Spec]) -> None:
        """Change entities as the world would, leaving the others alone."""
        self._require(states)
        for entity_id, layer in states.items():
            self.entities[entity_id].apply(layer)
            self.entities[entity_id].async_write_ha_state()

    def _require(self, states: dict[str, Spec]) -> None:
        if unknown := states.keys() - self.specs.keys():
            raise ServiceValidationError(f"The home has no {', '.join(sorted(unknown))}")

    async def _start_afresh(self) -> None:
        """Leave no timers, an empty journal, and only the past that the inventory gives."""
        await cancel_all(self.hass)
        self.hass.data[JOURNAL] = Journal()
        if any("history" in spec for spec in self.specs.values()):
            await write_history(self.hass, self.specs)

    async def _make_entities(self, setup: dict[str, Spec]) -> None:
        for platform in self.platforms.values():
            await platform.async_reset()
        self.entities = {}
        for entity_id, spec in self.specs.items():
            domain = entity_id.partition(".")[0]
            if domain not in CLASSES:
                raise ServiceValidationError(f"{entity_id}: synthetic homes have no {domain}")
            entity = self.entities[entity_id] = CLASSES[domain](spec, setup.get(entity_id) or {})
            await (await self._platform(domain)).async_add_entities([entity])

    async def _platform(self, domain: str) -> EntityPlatform:
        """A platform made here spares a module for each domain."""
        if domain not in self.platforms:
            await async_setup_component(self.hass, domain, {})
            self.platforms[domain] = EntityPlatform(
                hass=self.hass,
                logger=logging.getLogger(__name__),
                domain=domain,
                platform_name=DOMAIN,
                platform=None,
                scan_interval=timedelta(days=1),
                entity_namespace=None,
            )
            self.platforms[domain].config_entry = self.entry
        return self.platforms[domain]

    def _add_area(self, area: Spec) -> str:
        floor_id = None
        if name := area.get("floor"):
            floors = fr.async_get(self.hass)
            floor = floors.async_get_floor_by_name(str(name)) or floors.async_create(str(name))
            floor_id = floor.floor_id
        aliases = set(area.get("aliases", ()))
        return (
            ar.async_get(self.hass)
            .async_create(area["name"], floor_id=floor_id, aliases=aliases)
            .id
        )

    async def _clear(self) -> None:
        if self.now:
            self.now = None
            await release_clock(self.hass)
        while self.scripts:
            await remove_script(self.hass, self.scripts.popitem()[0])
        for platform in self.platforms.values():
            await platform.async_reset()
        entities, devices = er.async_get(self.hass), dr.async_get(self.hass)
        entities.async_clear_config_entry(self.entry.entry_id)
        for device in dr.async_entries_for_config_entry(devices, self.entry.entry_id):
            devices.async_remove_device(device.id)
        # Otherwise an entity of the same ID in the next home would inherit this one's settings.
        entities.deleted_entities.clear()
        areas, floors = ar.async_get(self.hass), fr.async_get(self.hass)
        for area in list(areas.async_list_areas()):
            areas.async_delete(area.id)
        for floor in list(floors.async_list_floors()):
            floors.async_delete(floor.floor_id)


def _unit_system(inventory: Spec) -> str:
    """What the inventory chooses, or else the system that its thermostats are in."""
    in_fahrenheit = any(
        spec["id"].startswith("climate.")
        and (spec.get("attributes") or {}).get("temperature_unit") == "°F"
        for spec in inventory.get("entities") or ()
    )
    return str(inventory.get("unit_system") or ("us_customary" if in_fahrenheit else "metric"))


def _id(item: Spec) -> str:
    return str(item.get("id") or slugify(item["name"]))
