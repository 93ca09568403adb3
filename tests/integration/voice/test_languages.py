"""Confirmations, questions and refusals are in the speaker's language."""

import json
import re
from pathlib import Path

import pytest

from custom_components.specllm.voice.actions import GOALS, TIMER_ACTIONS
from custom_components.specllm.voice.say import phrasebook
from tests.integration.scripted import call, order

FILES = {path.stem: path for path in Path(phrasebook.__file__).parent.glob("phrases/*.json")}
ENGLISH = json.loads(FILES["en"].read_bytes())


def shape(tree):
    if isinstance(tree, str):
        return set(re.findall(r"{\w+}", tree))
    return (
        list(map(shape, tree)) if isinstance(tree, list) else {k: shape(v) for k, v in tree.items()}
    )


@pytest.mark.parametrize("language", sorted(FILES))
def test_every_file_has_every_phrase(language):
    phrases = json.loads(FILES[language].read_bytes())
    assert shape(phrases) == shape(ENGLISH)
    assert all(phrases[key].endswith(("?", "？")) for key in ("confirm", "which"))


def test_every_action_has_a_phrase():
    actions = [*TIMER_ACTIONS.values(), *(a for g in GOALS.values() for a in g.does.values())]
    assert {action.name for action in actions} - {"read"} <= ENGLISH["actions"].keys()


@pytest.mark.parametrize(
    ("tag", "file"),
    [("de-CH", "de"), ("pt-BR", "pt"), ("zh-HK", "zh-TW"), ("no", "nb"), ("tlh", "en")],
)
def test_a_variant_takes_the_nearest_file(tag, file):
    expected = json.loads(FILES[file].read_bytes())["actions"]
    assert phrasebook.load_phrasebook(tag).phrases["actions"] == expected


@pytest.mark.parametrize("language", ["de", "ja-JP", "hu", "el", "he"])
async def test_no_reply_is_in_english(voice, language):
    """Greek and Hebrew have no file of ours, and borrow Home Assistant's words."""
    await voice.setup({"light.hall": {"state": "unavailable"}})
    english = set(
        re.findall("[a-z]{3,}", re.sub(r"{\w+}", "", str(list(ENGLISH.values())).lower()))
    )
    english.remove("okay")  # Many languages have taken it in.
    plans = [
        order("Desk Lamp", "on"),
        order("Desk Lamp", "50"),
        order("Front Door", "unlocked"),
        order("Hall Light", "on"),
        order("TV", "paused"),
        order("Ceiling Light", "on"),
        order("Sauna", "on"),
        call("later", when="x"),
        call("ignore"),
    ]
    for plan in plans:
        voice.conversation_id = None
        name = plan.arguments.get("name", "x")
        said = await voice.say(name, plan, language=language)
        assert said and not english & set(re.findall("[a-z]+", said.replace(name, "").lower())), (
            said
        )
    assert voice.entity("conversation.specllm_agent").supported_languages == "*"


async def test_the_model_is_told_to_answer_in_the_language(voice):
    await voice.say("Wer schrieb Faust?", "Goethe.", language="de")
    assert "Deutsch" in voice.told
