"""The integration's data files agree with each other and with the code."""

import json
import re
from pathlib import Path

from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.service import async_get_all_descriptions

import custom_components.specllm
from custom_components.specllm import repairs
from custom_components.specllm.client import exceptions
from custom_components.specllm.health import issues

FOLDER = Path(custom_components.specllm.__file__).parent


def load(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def placeholders(tree, path=""):
    if isinstance(tree, str):
        return {path: set(re.findall(r"{\w+}", tree))}
    return {k: v for key in tree for k, v in placeholders(tree[key], f"{path}/{key}").items()}


ENGLISH, ICONS = load("translations/en.json"), load("icons.json")


def test_japanese_has_every_text_with_the_same_placeholders():
    assert placeholders(load("translations/ja.json")) == placeholders(ENGLISH)


def test_every_error_and_issue_has_a_text():
    errors = [each for each in vars(exceptions).values() if hasattr(each, "key")]
    assert {error.key for error in errors} <= ENGLISH["exceptions"].keys()
    one_each = issues.FAULTY_AGENT, issues.FAILED_MODEL, repairs.LOCAL_INTENTS, repairs.DAMAGED
    assert {*issues.SEVERITIES, *one_each} == ENGLISH["issues"].keys()


async def test_every_entity_has_a_name_and_an_icon(hass, entry):
    for entity in er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id):
        if key := entity.translation_key:
            assert key in ENGLISH["entity"][entity.domain]
            assert entity.original_device_class or key in ICONS["entity"][entity.domain]


async def test_actions_are_described_as_they_are_validated(hass, entry):
    described = (await async_get_all_descriptions(hass))["specllm"]
    for name, service in hass.services.async_services_for_domain("specllm").items():
        fields = {str(key) for key in service.schema.schema}
        assert fields == described[name]["fields"].keys()
        assert fields == ENGLISH["services"][name]["fields"].keys()
        assert name in ICONS["services"]
