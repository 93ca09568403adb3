"""Gives each case of `scripts/bench spoken` a voice and its transcripts, which are cached."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import cycle
from pathlib import Path

from benchmarks.accuracy.assist_cases import Case, read_cases
from harness.homes import read_home

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
Hear = Callable[[str, str], str]  # From a voice and a sentence to a transcript.


def is_english(home: Path) -> bool:
    return (read_home(home).get("language") or "en").partition("-")[0] == "en"


def hear_cases(
    homes: Mapping[Path, Sequence[Case]], hear: Hear, cache: Path
) -> dict[Path, list[Case]]:
    """Voices take turns over all of a home's cases, so choosing fewer changes no case's voice."""
    heard: dict[Path, list[Case]] = {}
    for home, cases in homes.items():
        voices = dict(zip(((c.file, c.sentence) for c in read_cases(home)), cycle(VOICES)))
        for case in cases:
            voice = voices[case.file, case.sentence]
            transcripts = {each: _cached(hear, voice, each, cache) for each in case.sentences}
            heard.setdefault(home, []).append(replace(case, voice=voice, heard=transcripts))
    return heard


def _cached(hear: Hear, voice: str, sentence: str, cache: Path) -> str:
    path = cache / voice / f"{sha256(sentence.encode()).hexdigest()}.txt"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_text(hear(voice, sentence), encoding="utf-8")
        partial.replace(path)
    return path.read_text(encoding="utf-8")
