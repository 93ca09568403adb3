import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from specllm.errors import NewerFormatError, RequestError, StorageError
from specllm.registry.data_folder import DataFolder
from specllm.settings import SCHEMA, parse_settings


@pytest.mark.parametrize(
    ("size", "mib"),
    [(512, 512), ("512", 512), ("1.5 GB", 1536), ("2GiB", 2048), (" 1,024 mb", 1024), (0, 0)],
)
def test_sizes(size, mib):
    assert parse_settings({"memory_reserve": size}).preferences == {"memory_reserve": mib}


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("memory_reserve", size) for size in (-1, "lots", "1,5 GB", True, float("nan"))),
        *(("threads", count) for count in (0, 1.5, True)),
        ("drafters", "model,guess"),
        ("mode", ["auto"]),
        ("give_way_to", [3]),
        ("give_way_to", ["\ud800"]),
        ("idle_training", "yes"),
        ("treads", 2),
    ],
)
def test_an_error_names_the_key(key, value):
    with pytest.raises(RequestError, match=key) as caught:
        parse_settings({key: value})
    assert caught.value.param == key


@given(
    st.sampled_from(sorted(SCHEMA.schema)),
    st.recursive(st.none() | st.floats() | st.integers() | st.text(), st.lists, max_leaves=3),
)
def test_any_value_is_taken_or_refused(key, value):
    with suppress(RequestError):
        parse_settings({key: value})


@pytest.fixture
def open_store(tmp_path):
    return lambda **values: DataFolder(parse_settings({"data_dir": tmp_path, **values}))


def test_changes_persist_and_flags_win_without_being_stored(open_store):
    first = open_store()
    first.change_preferences({"mode": "plain", "memory_reserve": 100})
    first.close()
    flagged = open_store(memory_reserve="1 GB")
    assert (flagged.preferences.mode, flagged.preferences.memory_reserve) == ("plain", 1024)
    flagged.change_preferences({"mode": "auto"})
    flagged.close()
    last = open_store()
    assert (last.preferences.mode, last.preferences.memory_reserve) == ("auto", 100)
    assert last.engine_id == first.engine_id


def test_the_folder_has_one_engine_at_a_time(open_store):
    first = open_store()
    with pytest.raises(StorageError, match="Another engine"):
        open_store()
    first.close()
    open_store()


@pytest.mark.parametrize(
    "damage",
    [
        '{"format_version": 1, "pref',
        '{"format_version": 1, "pinned": [4]}',
        '{"format_version": 1, "preferences": {"mode": "fast"}}',
    ],
)
def test_damaged_settings_are_set_aside(open_store, tmp_path, damage):
    (tmp_path / "settings.json").write_text(damage)
    assert open_store().preferences.mode == "auto"
    assert (tmp_path / "settings.damaged").read_text() == damage


def test_newer_settings_are_refused_and_untouched(open_store, tmp_path):
    newer = json.dumps({"format_version": 99})
    (tmp_path / "settings.json").write_text(newer)
    with pytest.raises(NewerFormatError):
        open_store()
    assert (tmp_path / "settings.json").read_text() == newer


def test_a_change_that_cannot_be_stored_does_not_happen(open_store, tmp_path):
    store = open_store()
    (tmp_path / "settings.json").mkdir()
    with pytest.raises(StorageError):
        store.change_preferences({"mode": "plain"})
    assert store.preferences.mode == "auto"
