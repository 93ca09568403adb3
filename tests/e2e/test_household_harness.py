"""The household's parts in a real Home Assistant, with no engine."""

import os

import pytest

from benchmarks.accuracy import assist_turns
from benchmarks.accuracy.assist_cases import Case
from harness.homes import HOUSEHOLD, read_home
from harness.instance import COMPONENTS, HomeAssistant
from harness.process import HarnessError

pytestmark = pytest.mark.full
SPEAKER = "media_player.kitchen_speaker"
GARDEN = {"room": "garden", "date": "2026-05-20", "time": "08:00:00"}


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    release = os.environ.get("HA_RELEASE", "newest")
    folder = tmp_path_factory.mktemp("ha")
    with HomeAssistant(folder, release, components=COMPONENTS[1:]) as ha:
        ha.load_home(read_home(HOUSEHOLD / "de"))  # The next home must replace all of this one.
        ha.devices = ha.load_home(read_home(HOUSEHOLD / "en"))
        yield ha


@pytest.fixture
def ha(started):
    started.reset_home()
    return started


def test_satellites_have_timers_and_announce(ha):
    device = ha.devices["kitchen_satellite"]
    ha.change_home(timers=[{"device": "kitchen_satellite", "name": "tea", "minutes": 4}])
    for sentence in ("add 2 minutes to the tea timer", "pause the tea timer"):
        ha.say("conversation.home_assistant", sentence, device_id=device)
    ha.call("assist_satellite.announce", entity_id="assist_satellite.office", message="Tea")
    seen = ha.observe()
    tea = {"device": "kitchen_satellite", "name": "tea", "seconds": 360, "paused": True}
    assert seen["timers"] == [tea | {"command": None}]
    assert seen["announcements"] == [{"satellite": "office_satellite", "message": "Tea"}]
    exposed = ha.command("homeassistant/expose_entity/list")["exposed_entities"]
    assert "script.ring_phone" in exposed and "assist_satellite.office" not in exposed
    assert "script.raum_wischen" not in ha.states()
    ha.reset_home()
    assert not ha.observe()["timers"] and not ha.observe()["announcements"]


def test_scripts_answer_fail_and_are_noted(ha):
    day = ha.call("script.fetch_forecast", True, date="2026-05-16", period="daily")["forecast"]
    assert [(each["condition"], each["temperature"]) for each in day] == [("sunny", 24)]
    hours = ha.call("script.fetch_forecast", True, date="2026-05-13", period="hourly")["forecast"]
    assert (len(hours), hours[0]["datetime"]) == (10, "2026-05-13T14:00:00+01:00")
    with pytest.raises(HarnessError, match="does not clean"):
        ha.command("call_service", domain="script", service="book_cleaner", service_data=GARDEN)
    runs = ha.observe()["scripts"]
    assert [run["read_only"] for run in runs] == [True, True, False]
    assert runs[-1]["arguments"] == GARDEN


def test_music_plays_by_either_route(ha):
    found = ha.call("media_player.search_media", True, entity_id=SPEAKER, search_query="Queen")
    hits = found[SPEAKER]["result"]
    assert len(hits) > 25 and hits[0]["title"].startswith("ABBA")
    media = {key: hits[1][key] for key in ("media_content_id", "media_content_type")}
    ha.call("media_player.play_media", entity_id=SPEAKER, **media)
    assert ha.states()[SPEAKER]["attributes"]["media_artist"] == "Queen"
    ha.call("script.play_music", media_type="album", media_id="Kind of Blue", area="office")
    assert ha.states()["media_player.rincon_5caa"]["attributes"]["media_artist"] == "Miles Davis"


def test_the_past_is_recorded_once(ha):
    door = "binary_sensor.contact_2b9e"
    assert ha.states()[door]["last_changed"].startswith("2026-05-13T10:44")
    period = "2026-05-13T00:00:00Z?end_time=2026-05-13T13:00:00Z"
    (rows,) = ha.request("GET", f"/api/history/period/{period}&filter_entity_id={door}")
    changes = [(row["last_changed"][11:16], row["state"]) for row in rows]
    assert changes[:2] == [("00:00", "off"), ("07:05", "on")] and len(changes) == 5


def test_a_case_is_played_and_scored(ha, monkeypatch):
    monkeypatch.setattr(assist_turns, "MOMENT_SECONDS", 0)
    monkeypatch.setattr(assist_turns, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(ha, "wait_until_warm", lambda agent: None)
    home = read_home(HOUSEHOLD / "en")
    stage = assist_turns.Stage(ha, "conversation.home_assistant", home, ha.devices, lambda: 0)
    test = {
        "turns": [
            {"say": "turn on the hall light", "expect_changes": {"light.hall": {"state": "on"}}},
            {"clock": "2026-05-14 09:45"},
            {"set": {"sensor.washer": {"state": "finished"}}},
            "what time is it",
        ],
        "expect_changes": {"light.hall": {"state": "on"}},
    }
    assert not stage.run(Case(HOUSEHOLD, "", test)).faults
    test = {"turns": ["start a timer for 3 minutes"], "context_device": "office_satellite"}
    assert stage.run(Case(HOUSEHOLD, "", test)).wrong_action
    test["expect_timers"] = [{"device": "office_satellite", "minutes": 3}]
    assert not stage.run(Case(HOUSEHOLD, "", test)).faults


def test_a_call_that_changes_nothing_is_seen(ha):
    ha.reset_home({"light.hall": {"state": "off"}})
    for action in ("turn_off", "turn_on"):
        ha.call(f"light.{action}", entity_id="light.hall")
    assert ha.observe()["idle_calls"] == [{"entity_id": "light.hall", "state": "off"}]
