"""What `scripts/bench spoken` does around its speech models."""

import json
from collections import defaultdict
from pathlib import Path
from unittest.mock import Mock

import pytest

from benchmarks.accuracy.assist_cases import Case, read_cases
from benchmarks.accuracy.assist_report import Result
from benchmarks.accuracy.assist_turns import Stage
from benchmarks.accuracy.spoken_cases import VOICES, hear_cases, is_english
from benchmarks.accuracy.spoken_report import compare, show, word_error_rate

TURNS = ["Lamp on", {"clock": "2026-05-13 20:15"}, {"answer": "No"}]


@pytest.fixture
def home(tmp_path):
    tests = [{"sentences": [sentence]} for sentence in ("Lamp on", "Fan on", "Tap on")]
    (tmp_path / "cases.yaml").write_text(json.dumps({"tests": [*tests, {"turns": TURNS}]}))
    return tmp_path


def listen(home, hear, half=None):
    return hear_cases({home: list(read_cases(home, half))}, hear, home / "cache")[home]


def heard_as(sentence, transcript):
    return Case(Path("home/a.yaml"), sentence, {}, VOICES[0], {sentence: transcript})


@pytest.mark.parametrize(("language", "english"), [(None, True), ("en-GB", True), ("de", False)])
def test_only_english_homes_are_spoken(home, language, english):
    (home / "_fixtures.yaml").write_text(json.dumps({"language": language}))
    assert is_english(home) == english


def test_voices_take_turns_and_say_each_sentence_once(home):
    hear = Mock(side_effect=lambda voice, sentence: f"{voice} {sentence}")
    cases = listen(home, hear)
    assert [case.voice for case in cases] == [*VOICES, VOICES[0]]
    assert cases[3].heard == {each: f"{VOICES[0]} {each}" for each in ("Lamp on", "No")}
    assert listen(home, hear, "confirm") == cases[1::2]
    assert hear.call_count == 4


def test_voices_share_no_transcript(home):
    (home / "cases.yaml").write_text(json.dumps({"tests": [{"sentences": ["Fan on"]}]}))
    (home / "more.yaml").write_text((home / "cases.yaml").read_text())
    cases = listen(home, lambda voice, _: voice)
    assert [case.heard["Fan on"] for case in cases] == [*VOICES[:2]]


def test_the_agent_gets_the_transcript_and_the_result_keeps_the_sentence():
    ha = Mock(states=dict, observe=lambda: defaultdict(list))
    ha.say.return_value = {"conversation_id": "1", "response": {"speech": {}}}
    result = Stage(ha, "agent", {"entities": []}, {}, int).run(heard_as("Lamp on", "Lamb on."))
    assert ha.say.call_args.args == ("agent", "Lamb on.")
    assert result.sentence == "Lamp on"


def test_only_other_words_are_word_errors():
    same = heard_as("heating to twenty one", "Heating to 21.")
    assert word_error_rate([same]) == 0
    assert (
        word_error_rate([same, heard_as("open the blackout blind now", "Open the bind now")])
        == 0.25
    )


def test_the_gap_is_net_and_only_what_hearing_lost_is_listed(capsys):
    faults = {"kept": "..", "lost": ".x", "lost too": ".x", "gained": "x.", "never": "xx"}
    cases, results = [], []
    for sentence, marks in faults.items():
        cases += [Case(Path("home/a.yaml"), sentence, {}), heard_as(sentence, sentence.upper())]
        results += [Result("home/a.yaml", sentence, False, faults=[*m.strip(".")]) for m in marks]
    summary = compare(cases, results)
    assert (summary["typed"]["correct"], summary["heard"]["correct"]) == (3, 2)
    assert summary["gap_points"] == 20
    assert [each["heard"] for each in summary["wrong_only_heard"]] == ["LOST", "LOST TOO"]
    show(summary)
    assert f"{VOICES[0]}: LOST TOO" in capsys.readouterr().out
