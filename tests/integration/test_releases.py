"""Config entries that a release wrote open whole. compatibility/record.py made them."""

import json
from pathlib import Path

import pytest
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import MockConfigEntry

from tests.integration.helpers import until

RELEASES = sorted(Path(__file__).parents[1].glob("releases/*/home_assistant.json"))


@pytest.mark.parametrize("path", RELEASES, ids=lambda path: path.parent.name)
async def test_entries_keep_their_settings_and_their_entities(hass, engine, path):
    stored = json.loads(path.read_text())
    (old,) = stored["entries"]
    keys = ("domain", "entry_id", "title", "options", "source", "unique_id", "version")
    entry = MockConfigEntry(
        **{key: old[key] for key in (*keys, "minor_version")},
        data=old["data"] | {"url": engine.url, "token": engine.token},
        subentries_data=old["subentries"],
    )
    entry.add_to_hass(hass)
    assert await hass.config_entries.async_setup(entry.entry_id)
    await hass.async_block_till_done()

    assert [subentry.as_dict() for subentry in entry.subentries.values()] == old["subentries"]
    entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    now = [{"entity_id": each.entity_id, "unique_id": each.unique_id} for each in entities]
    assert len(stored["entities"]) > 20
    assert [each for each in stored["entities"] if each not in now] == []
    await until(lambda: "Sei höflich." in str(engine.sent("/api/prefixes")))
