"""Confirmations, questions and refusals are in the speaker's language."""

import json
import re
from pathlib import Path

import pytest

from custom_components.specllm.voice.actions import GOALS, TIMER_ACTIONS
from custom_components.specllm.voice.say import phrasebook
from custom_components.specllm.voice.times import PATTERN
from tests.integration.scripted import call, order

FILES = {path.stem: path for path in Path(phrasebook.__file__).parent.glob("phrases/*.json")}
ENGLISH = json.loads(FILES["en"].read_bytes())
TIMES = {key: text for key, text in ENGLISH["times"].items() if key != "clock"}


def shape(tree):
    if isinstance(tree, str):
        return set(re.findall(r"{\w+}", tree))
    return (
        list(map(shape, tree)) if isinstance(tree, list) else {k: shape(v) for k, v in tree.items()}
    )


def texts(tree):
    if isinstance(tree, str):
        return [tree]
    return [
        text for each in (tree.values() if isinstance(tree, dict) else tree) for text in texts(each)
    ]


@pytest.mark.parametrize("language", sorted(FILES))
def test_every_file_has_every_phrase(language):
    phrases = json.loads(FILES[language].read_bytes())
    clock = phrases["times"].pop("clock")  # Each language has its own fields in this.
    assert "{minute}" in clock and "{hour" in clock
    assert shape(phrases) == shape(ENGLISH | {"times": TIMES})
    questions = ("confirm", "which", "when", "what_time", "how_long")
    assert all(phrases[key].endswith(("?", "？")) for key in questions)
    assert all(re.fullmatch(PATTERN, time) for _, time in phrases["time_examples"])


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
    english = set(re.findall("[a-z]{3,}", re.sub(r"{\w+}", "", " ".join(texts(ENGLISH)).lower())))
    english -= {"okay", "was", "room"}  # Other languages have the first two, and the home the last.
    plans = [
        order("Desk Lamp", "on"),
        order("Desk Lamp", "50"),
        order("Front Door", "unlocked"),
        order("Hall Light", "on"),
        order("TV", "paused"),
        order("Ceiling Light", "on"),
        order("Sauna", "on"),
        call("undo"),
        call("ignore"),
    ]
    for plan in plans:
        voice.conversation_id = None
        name = plan.arguments.get("name", "x")
        said = await voice.say(name, plan, language=language)
        assert said and not english & set(re.findall("[a-z]+", said.replace(name, "").lower())), (
            said
        )
    voice.conversation_id = None
    said = await voice.say(
        "x y", call("later", when="y"), plans[0], time="at 23:00", order="x", language=language
    )
    await voice.say("Ja", yes=1, language=language)
    assert "23:00" in said and not english & set(re.findall("[a-z]+", said.lower())), said
    assert voice.entity("conversation.specllm_agent").supported_languages == "*"


async def test_the_model_is_told_to_answer_in_the_language(voice):
    await voice.say("Wer schrieb Faust?", "Goethe.", language="de")
    assert "Deutsch" in voice.told
