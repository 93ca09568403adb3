"""Homes in the `synthetic-home` inventory format."""

from pathlib import Path
from typing import Any

import yaml

DEMO = Path(__file__).parent / "demo"
HOUSEHOLD = Path(__file__).parent / "household"
REAL = Path(__file__).parent / "real"
_ROOMS = ("Bedroom", "Office", "Studio", "Bathroom", "Lounge", "Pantry", "Workshop", "Library")
_WINGS = ("North", "South", "East", "West", "Garden", "Lake", "Hill", "Tower", "Stable", "Gate")
_FITTINGS = (
    ("light", "Ceiling Light"),
    ("light", "Reading Lamp"),
    ("light", "Wall Light"),
    ("switch", "Socket"),
    ("fan", "Fan"),
    ("cover", "Blind"),
    ("sensor", "Temperature"),
    ("sensor", "Humidity"),
    ("sensor", "Power"),
    ("binary_sensor", "Motion"),
    ("binary_sensor", "Window"),
    ("switch", "Radiator"),
    ("switch", "Charger"),
)


def read_home(folder: Path = DEMO) -> dict[str, Any]:
    """The inventory in a folder's `_fixtures.yaml`."""
    return dict(yaml.load((folder / "_fixtures.yaml").read_bytes(), yaml.CSafeLoader))


def demo_home() -> dict[str, Any]:
    """The demo home with its extras. An entity of theirs takes the place of one with its ID."""
    home, extras = read_home(), yaml.safe_load((DEMO / "_extras.yaml").read_bytes())
    entities = {each["id"]: each for each in (*home["entities"], *extras["entities"])}
    devices = [*home["devices"], *extras["devices"]]
    return {**home, **extras, "devices": devices, "entities": list(entities.values())}


def sized_home(entities: int) -> dict[str, Any]:
    """The demo home, cut to this many entities or extended with more rooms."""
    home = read_home()
    numbered = (f"Block {number}" for number in range(1, entities // len(_ROOMS)))
    for wing in (*_WINGS, *numbered):
        for room in _ROOMS:
            if len(home["entities"]) >= entities:
                break
            area = f"{wing} {room}"
            home["areas"].append({"id": area, "name": area, "floor": f"{wing} Wing"})
            for domain, fitting in _FITTINGS:
                name = f"{area} {fitting}"
                entity_id = f"{domain}.{name.lower().replace(' ', '_')}"
                state = "21" if domain == "sensor" else "off"
                home["entities"].append(
                    {"id": entity_id, "name": name, "area": area, "state": state}
                )
    del home["entities"][entities:]
    return home
