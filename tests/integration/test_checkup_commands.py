"""The commands of a check, their verdicts, and the entities that are hard to address."""

from collections import Counter

import pytest
from homeassistant.components import conversation
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from custom_components.specllm.checkup.commands import Command, make_commands
from custom_components.specllm.checkup.findings import find_problems
from custom_components.specllm.checkup.verdicts import Trial
from custom_components.specllm.voice.home.entities import Entity, Home, Place, async_read_home
from custom_components.specllm.voice.types import Plan, Question, Step, Verdict

ALL = 2**24 - 1
DIMMABLE = {"supported_color_modes": ["brightness"]}
HOUSE = {
    "light.a": ("Tolomeo", "Atelier", DIMMABLE),
    "light.b": ("Akari", "Atelier", DIMMABLE),
    "light.c": ("Akari", "Studio", {"supported_color_modes": ["onoff"]}),
    "switch.a": ("Gaggia", None, {}),
    "cover.a": ("Velux", "Studio", {"device_class": "blind"}),
    "valve.a": ("Gardena", None, {}),
    "fan.a": ("Dyson", "Studio", {}),
    "climate.a": ("Nest", "Atelier", {}),
    "media_player.a": ("Sonos", "Studio", {}),
    "lock.a": ("Nuki", None, {}),
    "scene.a": ("Relax", None, {}),
    "vacuum.a": ("Robi", None, {}),
}
MEANINGS = {
    "HassTurnOn": {"turn_on", "open", "lock", "run"},
    "HassTurnOff": {"turn_off", "close", "unlock"},
    "HassVacuumStart": {"start"},
    "HassVacuumReturnToBase": {"dock"},
}
LEVELS = ("brightness", "position", "percentage", "volume_level", "temperature")


def thing(entity_id, names, area="", **more):
    return Entity(
        entity_id, tuple(names.split("/")), place=Place(area, (area,)) if area else None, **more
    )


def commands(*entities, limits=None, count=100, **home):
    return make_commands(Home(entities, **home), limits or {}, "en", count)


@pytest.mark.parametrize(("language", "kinds"), [("en-GB", 23), ("de", 22), ("fr", 22), ("ja", 11)])
async def test_home_assistant_reads_each_command_as_it_is_meant(hass, language, kinds):
    assert await async_setup_component(hass, "conversation", {})
    registry, areas = er.async_get(hass), ar.async_get(hass)
    for entity_id, (name, area, attributes) in HOUSE.items():
        domain, key = entity_id.split(".")
        registry.async_get_or_create(domain, "t", key, suggested_object_id=key, original_name=name)
        area_id = area and areas.async_get_or_create(area).id
        registry.async_update_entity(entity_id, area_id=area_id)
        attributes = attributes | {"friendly_name": name, "supported_features": ALL}
        hass.states.async_set(entity_id, "off", attributes)
        async_expose_entity(hass, "conversation", entity_id, True)
    home = await async_read_home(hass)
    made = make_commands(home, {}, language, 60)
    assert len({(each.entities[0].domain, each.action) for each in made}) >= kinds
    assert any(len(each.entities) > 1 for each in made)

    for command in made:
        said = conversation.ConversationInput(
            command.sentence, Context(), None, None, None, language, "conversation.home_assistant"
        )
        result = await conversation.async_get_agent(hass).async_recognize_intent(said, True)
        slots = {name: entity.value for name, entity in result.entities.items()}
        domain = slots.get("domain", command.entities[0].domain)
        meant = [
            entity
            for entity in home.of(domain)
            if slots.get("name", entity.name) == entity.name
            and slots.get("area", entity.area) == entity.area
        ]
        assert tuple(meant) == command.entities, command.sentence
        assert command.action in MEANINGS.get(result.intent.name, {"set"}), command.sentence
        assert next((slots[key] for key in LEVELS if key in slots), None) == command.value


def test_a_large_home_is_covered_evenly_and_always_alike():
    entities = [
        thing(f"{domain}.e{room}_{n}", f"{domain.title()} {room}-{n}", f"Room {room}", features=ALL)
        for room in range(10)
        for domain, many in (("light", 30), ("lock", 2), ("fan", 2))
        for n in range(many)
    ]
    made = commands(*entities, count=40)
    assert len({each.sentence for each in made}) == len({each.entities for each in made}) == 40
    assert len({each.entities[0].area for each in made}) == 10
    assert min(Counter(each.entities[0].domain for each in made).values()) >= 10
    assert commands(*entities, count=15) == made[:15]


@pytest.mark.parametrize(
    ("entity", "actions"),
    [
        (thing("light.a", "Spot", color_modes=("onoff",)), {"turn_on", "turn_off"}),
        (thing("cover.a", "Velux", features=3), {"open", "close"}),
        (thing("media_player.a", "Sonos", features=4), {"set"}),
        (thing("climate.a", "Nest", features=2), set()),
        (thing("sensor.a", "Rain"), set()),
    ],
)
def test_only_what_an_entity_supports_is_asked(entity, actions):
    assert {each.action for each in commands(entity)} == actions


@pytest.mark.parametrize(
    ("limits", "fahrenheit", "allowed"),
    [((7, 19), False, {18, 19}), ((40, 60), False, {50}), ((45, 95), True, set(range(65, 76)))],
)
def test_a_temperature_is_one_that_the_thermostat_takes(limits, fahrenheit, allowed):
    nest = thing("climate.a", "Nest", features=1)
    made = commands(nest, limits={"climate.a": limits}, fahrenheit=fahrenheit)
    assert made and {each.value for each in made} <= allowed


def test_no_command_has_two_answers():
    made = commands(thing("switch.a", "Plug/Kettle", "Hall"), thing("switch.b", "plug", "Hall"))
    assert made and all("Kettle" in each.sentence for each in made)
    made = commands(thing("switch.a", "Plug", "Hall"), thing("switch.b", "Plug", "Attic"))
    assert made and all(each.entities[0].area in each.sentence for each in made)


def test_a_name_is_no_template():
    made = commands(thing("switch.a", "Plug (left|{right}"))
    assert made and all("Plug (left|{right}" in each.sentence for each in made)


A, B, C = (thing(f"light.{key}", key) for key in "abc")


def step(entity, value=30.0, action="set"):
    return Step(action, entity, value)


def checked(run=(), confirm=(), which=()):
    question = Question("which", options={each.entity_id: "" for each in which})
    return Verdict(Plan(tuple(run), question=question), Plan(tuple(confirm)))


@pytest.mark.parametrize(
    ("result", "verdict"),
    [
        (checked([step(B), step(A)]), "right"),
        (checked([step(A)], [step(B)]), "right_after_yes"),
        (checked([step(A), step(B), step(C)]), "wrong"),
        (checked([step(A), step(B, 40)]), "wrong"),
        (checked([step(A), step(B, action="raise")]), "wrong"),
        (checked([step(A), step(B, action="turn_on")]), "wrong"),
        (checked([step(None)]), "wrong"),
        (checked([step(A)]), "partly"),
        (checked(confirm=[step(C)]), "asked"),
        (checked(which=[A, B]), "asked"),
        (checked(), "nothing"),
    ],
)
def test_verdicts(result, verdict):
    assert Trial(Command("", (A, B), "set", 30), result, 1).verdict == verdict


def problems(*entities):
    return {(each.entity.entity_id, each.problem) for each in find_problems(Home(entities), [])}


def test_twins_and_missing_areas():
    assert problems(
        thing("light.a", "Lamp", "Hall"),
        thing("switch.b", "Plug/lamp", "Hall"),
        thing("light.c", "Lamp", "Attic"),
        thing("switch.d", "Pump", "Shed"),
        thing("switch.e", "Pump"),
        thing("lock.f", "Door", "Hall"),
        thing("binary_sensor.g", "Door", "Hall"),
        thing("light.h", "Spot"),
    ) == {
        *((twin, "twin") for twin in ("light.a", "switch.b", "switch.d", "switch.e")),
        ("light.c", "twin_elsewhere"),
        ("light.h", "no_area"),
    }


def test_serial_numbers():
    codes = ["0x00158d0001a2", "Bulb 7f3a", "TS0601", "Plug A4:C1:38", "プラグ84213", "10.0.0.7"]
    names = ["Lamp 2", "PM2.5", "CO2", "Room 101", "3D printer", "Xmas 2024", "TS0601/Kettle"]
    found = problems(*(thing(f"switch.{name}", name) for name in codes)) | {
        problem for name in names for problem in problems(thing("switch.a", name))
    }
    assert found == {(f"switch.{name}", "serial") for name in codes}
