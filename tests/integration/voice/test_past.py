"""Questions about the past are answered from the recorder, and its gaps are told."""

from datetime import UTC, datetime

from homeassistant.components.recorder.statistics import async_import_statistics
from homeassistant.helpers.recorder import get_instance

from harness.homes import HOUSEHOLD, read_home
from tests.integration.readings import read
from tests.integration.voice.asking import LAST_NIGHT, TODAY, check, state


async def test_history_comes_from_the_recorder(household):
    door, outside = "Front Door", "Outside Temperature"
    await check(
        household,
        (state("open", door, "history.last"), "Front Door last changed to open today at 11:42 AM."),
        (state("open", door, "history.count", time=TODAY), "Front Door changed to open 2 times. …"),
        (state("open", door, "history.duration", time=TODAY), "Front Door was open for 3 minutes."),
        (
            state("min", outside, "history", time=LAST_NIGHT),
            "Outside Temperature went down to 3.5 degrees.",
        ),
        (
            state("read", outside, "history"),
            "Outside Temperature was between 3.5 degrees and …",
        ),
        (
            state("home", kind="history.last", person="Mum"),
            "Mum last changed to home today at 11:42 AM.",
        ),
        (
            state("on", "Hall Light", "history", time={"month": 1, "date": 3}),
            "I have no record of that.",
        ),
    )


async def test_energy_comes_from_statistics_which_outlast_states(bare):
    home = read_home(HOUSEHOLD / "en")
    kind = {
        "device_class": "energy",
        "state_class": "total_increasing",
        "unit_of_measurement": "kWh",
    }
    past = [[-1, "23:00", 10], [0, "06:00", 12], [0, "07:00", 1], [0, "08:00", 3]]
    meter = {"id": "sensor.meter", "name": "Meter", "state": 3, "attributes": kind, "history": past}
    voice = await bare.start(home | {"entities": [*home["entities"], meter]}, match_sentences=False)
    metadata = {
        "statistic_id": "sensor.meter", "source": "recorder", "name": None, "has_sum": True,
        "mean_type": 0, "unit_class": "energy", "unit_of_measurement": "kWh",
    }  # fmt: skip
    sums = {(3, 31, 22): 100, (4, 10): 160, (4, 29): 350}
    rows = [{"start": datetime(2026, *day, tzinfo=UTC), "sum": n} for day, n in sums.items()]
    async_import_statistics(voice.hass, metadata, rows)
    await get_instance(voice.hass).async_block_till_done()
    last_month = {"period": "month", "shift": -1}
    await check(
        voice,
        (read("history.energy", time=last_month), "Meter rose by 250 kWh."),
        (
            read("history.energy", time={"month": 4, "date": 1}, end={"month": 4, "date": 20}),
            "From Wednesday, 1 April 2026 to Monday, 20 April 2026. Meter rose by 60 kWh.",
        ),
        (read("history.energy", time={"month": 4, "date": 31}), "I don't know when that is."),
        (read("history.energy"), "Meter rose by 5 kWh."),
        (state("read", "Hall Light", "history.energy"), "I have no record of that."),
        (state("on", "Hall Light", "history.count", time=last_month), "I have no record of that."),
    )


async def test_a_sensor_that_was_away_is_not_said_to_have_been_shut(bare):
    past = [[-2, "08:00", "off"], [-1, "20:00", "unavailable"], [0, "07:00", "off"]]
    hatch = {"id": "binary_sensor.hatch", "name": "Hatch", "state": "off", "history": past}
    hatch["attributes"] = {"device_class": "door"}
    meters = [
        {
            "id": f"sensor.{name}",
            "name": name,
            "state": value,
            "attributes": {"device_class": "power", "unit_of_measurement": unit},
        }
        for name, value, unit in (
            ("tv", 60, "W"),
            ("oven", 1.5, "kW"),
            ("kiln", "unavailable", "W"),
        )
    ]
    voice = await bare.start({"now": "2026-05-13T14:00+01:00", "entities": [hatch, *meters]})
    await check(
        voice,
        (
            state("open", "Hatch", "history", time=TODAY),
            "Hatch was closed for 7 hours. For 7 hours of that time, Hatch could not be read.",
        ),
        (
            state("max", kind="state.compare", aspect="power"),
            "The highest is oven, with 1.5 kW. Kiln cannot be reached.",
        ),
    )
