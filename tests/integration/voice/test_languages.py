"""Confirmations, questions and refusals are in the speaker's language."""

import json
import re
from pathlib import Path

import pytest

from custom_components.specllm.voice.home.controls import SERVICES
from custom_components.specllm.voice.say import phrasebook
from tests.integration.readings import order, read

FILES = {path.stem: path for path in Path(phrasebook.__file__).parent.glob("phrases/*.json")}
ENGLISH = json.loads(FILES["en"].read_bytes())
WORD_LISTS = {key: ENGLISH[key] for key in ("both", "outside", "freezing")}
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
    assert shape(phrases | WORD_LISTS) == shape(ENGLISH | {"times": TIMES})
    assert all(word == word.casefold() for key in WORD_LISTS for word in phrases[key])
    questions = ("confirm", "which", "when", "what_time", "how_long", "what_value", "what_text")
    assert all(phrases[key].endswith(("?", "？")) for key in questions)


def test_every_action_has_a_phrase():
    assert SERVICES.keys() <= ENGLISH["actions"].keys()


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
    readings = [
        order("on", "Desk Lamp"),
        order("set", "Desk Lamp", value=50),
        order("unlock", "Front Door"),
        order("on", "Hall Light"),
        order("pause", "TV"),
        order("on", "Ceiling Light"),
        order("on", "Sauna"),
        read("undo"),
        read("ignore"),
        read("state", goal="lock", target="Back Door"),
        read("state", goal="read", target="Thermostat"),
        order("off", "Desk Lamp", time={"clock": "23:00", "day": 1}),
    ]
    for reading in readings:
        name = reading.clauses[0].spans["target"] if reading.clauses else "x"
        said = await voice.afresh(name, reading, language=language)
        words = set(re.findall("[a-z]+", said.replace(name, "").lower()))
        assert said and not english & words, said
    assert "23:00" in said
    assert voice.entity("conversation.specllm_agent").supported_languages == "*"


@pytest.mark.parametrize(("tag", "word"), [("zh-CN", "已解锁"), ("zh-TW", "已解鎖")])
def test_chinese_states_are_in_the_speakers_script(tag, word):
    assert phrasebook.load_phrasebook(tag).states["lock"]["_"]["state"]["unlocked"] == word
