"""Routines and names are taught and changed by voice, or in the Memory list."""

import pytest
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er

from tests.integration.helpers import act
from tests.integration.readings import clause, order, read

NIGHT, MEMORY = clause(phrase="good night"), "todo.specllm_memory"
STEPS = (clause("lock"), clause("off", "Kitchen Light"), clause("set", "Thermostat", value=17))
TAUGHT = (
    "“good night” means lock Front Door and Back Door, turn off Kitchen Light "
    "and set Thermostat to 17 degrees"
)


@pytest.fixture
async def taught(demo):
    said = await demo.say("When I say good night", read("teach", NIGHT, *STEPS))
    assert (said, demo.changed) == (f"I will remember this: {TAUGHT}.", {})
    return demo


async def test_it_runs_its_steps_and_speaks(taught):
    for step in (clause("say", text="sleep well"), clause("say", aspect="forecast")):
        await taught.say("Add", read("teach.add", step, NIGHT))
    await taught.restart("2026-05-13 22:00")
    said = await taught.say("Good night!")
    assert taught.changed.keys() == {"lock.back_door", "light.kitchen", "climate.thermostat"}
    assert "Sleep well." in said and "80% chance of rain" in said


async def test_steps_are_added_replaced_and_removed(taught):
    await taught.say("Add", read("teach.add", clause("set", "Thermostat", value=16), NIGHT))
    await taught.say(
        "Add", read("teach.add", clause("resume", title="Queen", place="Study"), NIGHT)
    )
    await taught.say("Drop", read("teach.remove", clause("lock", "Front Door"), NIGHT))
    said = await taught.say("Drop", read("teach.remove", clause("off", "Desk Lamp"), NIGHT))
    assert said == "That is not a step of good night."
    assert await taught.summaries("memory") == [
        "“good night” means lock Back Door, turn off Kitchen Light, set Thermostat to 16 degrees "
        "and play Queen on Study Speaker"
    ]
    for _ in range(3):
        await taught.say("Undo", read("undo"))
    assert await taught.say("What does good night do?", read("notes")) == f"{TAUGHT}."
    assert "no routine" in await taught.say("Drop", read("teach.remove", clause(phrase="hello")))
    await taught.say("Delete", read("teach.remove", NIGHT))
    assert await taught.summaries("memory") == []


async def test_it_can_be_run_by_name_and_opens_a_door_only_after_a_yes(taught):
    await taught.say("Add", read("teach.add", clause("unlock", "Front Door"), NIGHT))
    said = await taught.say(
        "Run my good night routine", order("on", "good night routine", device="scene")
    )
    assert said.endswith("Shall I unlock Front Door?")
    assert (taught.state("light.kitchen"), taught.state("lock.front_door")) == ("off", "locked")


async def test_only_an_administrators_name_becomes_an_alias(demo, hass_admin_user):
    def aliases():
        entry = er.async_get(demo.hass).async_get("light.desk_lamp")
        return [each for each in entry.aliases if isinstance(each, str)]

    await demo.say("So", read("teach.name", target="Desk Lamp", phrase="Bob"))
    for name in ("reading lamp", "Anglepoise"):
        naming = read("teach.name", target="Desk Lamp", phrase=name)
        said = await demo.say("So", naming, user=hass_admin_user)
        assert ("alias in Home Assistant" in said) == (name == "reading lamp")
    assert aliases() == ["Anglepoise", "reading lamp"]
    await act(demo.hass, "synthetic_home.forget")
    assert aliases() == ["Anglepoise"]


async def edit(voice, old, **new):
    await act(voice.hass, "todo.update_item", entity_id=MEMORY, item=old, **new)


async def test_routines_and_names_can_be_typed_and_edited(demo):
    demo.engine.readings |= {
        "When I say good night, and so on": read("teach", NIGHT, *STEPS),
        "The key is in the shed": read("chat"),
        "The key is in the car": read("chat"),
        "hall light on": order("on", "Hall Light"),
    }
    for text in (
        "When I say good night, and so on",
        "The key is in the shed",
        '"Bob" means desk lamp',
    ):
        await act(demo.hass, "todo.add_item", entity_id=MEMORY, item=text)
    await edit(demo, "The key is in the shed", rename="The key is in the car")
    await edit(demo, TAUGHT, rename=(renamed := TAUGHT.replace("good night", "bedtime")))
    await demo.say("Bedtime")
    assert demo.state("light.kitchen") == "off"
    await edit(demo, renamed, rename="“bedtime” means hall light on")
    assert await demo.summaries("memory") == [
        "“bedtime” means turn on Hall Light",
        "The key is in the car",
        "“Bob” means Desk Lamp",
    ]
    assert demo.state("light.hall") == "off"


async def test_an_edit_that_cannot_be_kept_says_what_to_do_and_loses_nothing(taught):
    taught.engine.readings |= {"Hello": read("chat"), "sauna on": order("on", "Sauna")}
    await act(taught.hass, "todo.add_item", entity_id=MEMORY, item="“Bob” means Desk Lamp")
    for change, advice in (
        ({"status": "completed"}, "Delete the item"),
        ({"rename": "Hello"}, "Keep its form"),
        ({"rename": "“good night” means sauna on"}, "anything called Sauna"),
        ({"rename": TAUGHT.replace("good night", "bob")}, "already has"),
    ):
        with pytest.raises(ServiceValidationError, match=advice):
            await edit(taught, TAUGHT, **change)
    await taught.stop_engine()
    with pytest.raises(ServiceValidationError, match="needs the engine"):
        await edit(taught, TAUGHT, rename="“good night” means lamp off")
    assert (await taught.summaries("memory"))[0] == TAUGHT


async def test_a_device_with_the_phrase_in_its_name_runs_no_routine(demo):
    await demo.say("So", read("teach", clause(phrase="kitchen"), clause("on", "Desk Lamp")))
    for name in ("Kitchen Light", "kitchen heater"):
        await demo.say("So", order("on", name))
        assert demo.changed == {}


async def test_a_shortened_routine_is_not_read_back_in(demo):
    await demo.say("So", read("teach", NIGHT, clause("off", "lights", place="everywhere")))
    [text] = await demo.summaries("memory")
    with pytest.raises(ServiceValidationError, match="would lose some"):
        await edit(demo, text, rename=f"{text} and lock up")
