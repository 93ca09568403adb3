"""Compares the typed and the heard results of `scripts/bench spoken`, and prints them."""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein
from transformers.models.whisper.english_normalizer import EnglishTextNormalizer

from benchmarks.accuracy import assist_report
from benchmarks.accuracy.assist_cases import Case
from benchmarks.accuracy.assist_report import Result, Tally, summarise


def word_error_rate(cases: Sequence[Case]) -> float:
    """Whisper's normaliser takes out capitals, punctuation and how a number is written."""
    normalise = EnglishTextNormalizer({})  # type: ignore[no-untyped-call]
    pairs = [
        (normalise(sentence).split(), normalise(case.heard[sentence]).split())
        for case in cases
        for sentence in case.sentences
    ]
    errors = sum(Levenshtein.distance(said, heard) for said, heard in pairs)
    return round(errors / max(1, sum(len(said) for said, _ in pairs)), 4)


def compare(cases: Sequence[Case], results: Sequence[Result]) -> Tally:
    """`cases` has each case typed and heard, and in the same order in both forms."""
    played = list(zip(cases, results, strict=True))
    typed = [result for case, result in played if not case.voice]
    heard = [(case, result) for case, result in played if case.voice]
    tallies = {"typed": summarise(typed), "heard": summarise([result for _, result in heard])}
    gap = 100 * (tallies["typed"]["correct"] - tallies["heard"]["correct"]) / len(typed)
    lost = [
        {key: getattr(result, key) for key in ("file", "sentence", "reply", "faults")}
        | {"voice": case.voice, "heard": " / ".join(case.heard[each] for each in case.sentences)}
        for as_typed, (case, result) in zip(typed, heard, strict=True)
        if result.faults and not as_typed.faults
    ]
    return tallies | {"gap_points": round(gap, 1), "wrong_only_heard": lost}


def show(summary: Tally) -> None:
    for form in ("typed", "heard"):
        print(f"\n{form.title()}")
        assist_report.show(summary[form])
    print(f"\nWrong only when heard: {len(summary['wrong_only_heard'])}")
    for lost in summary["wrong_only_heard"]:
        lines = [f"{lost['file']}: {lost['sentence']}", f"{lost['voice']}: {lost['heard']}"]
        print(*lines, lost["reply"], *lost["faults"], sep="\n      ")
    print(f"Typed minus heard: {summary['gap_points']} points")
