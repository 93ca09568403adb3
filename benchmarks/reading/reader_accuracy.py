"""The reader's accuracy on the cases that were set aside, and on MASSIVE's `dev` part."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any

from reader_training.data.public import massive_kinds, massive_rows
from reader_training.judging import Case, load_cases, meant, mistakes, plan_mistakes, readings
from specllm.reader.reader import Reader
from specllm.reader.reading import Reading

CASES = Path(__file__).parents[1] / "reader_cases"
LOCALES = ("en-US", "de-DE", "fr-FR", "es-ES", "it-IT", "nl-NL", "pl-PL", "pt-PT", "ja-JP", "zh-CN")
UNWRITTEN = ("da-DK", "hu-HU", "ko-KR")  # These have no patterns.


@dataclass(frozen=True)
class Judged:
    groups: tuple[str, ...]
    kind_right: bool
    all_right: bool
    plan_right: bool
    reading: Reading


def _coarse(kind: str) -> str:
    return kind.partition(".")[0]


def judge_cases(reader: Reader) -> Iterator[Judged]:
    cases = load_cases(CASES)
    for case, reading in zip(cases, readings(reader, cases), strict=True):
        groups = (
            "all",
            *["not en"] * (case.language != "en"),
            f"language {case.language}",
            f"kind {_coarse(case.kind)}",
        )
        yield Judged(
            groups,
            reading.kind == case.kind,
            not mistakes(case, reading),
            not plan_mistakes(case, reading),
            reading,
        )


def judge_massive(reader: Reader, folder: Path) -> Iterator[Judged]:
    """Only the kind is known, up to its dot. An intent that spans several allows each of them."""
    english = {
        row["id"]: row["annot_utt"] for row in massive_rows(folder / "en-US.jsonl.gz", "dev")
    }
    for locale in (*LOCALES, *UNWRITTEN):
        for row in massive_rows(folder / f"{locale}.jsonl.gz", "dev"):
            kinds = [_coarse(kind) for kind in massive_kinds(row["intent"], english[row["id"]])]
            reading = reader.read(row["utt"], locale)
            shared = ("all", f"kind {kinds[0]}") if locale in LOCALES else ("no patterns",)
            right = _coarse(reading.kind) in kinds
            yield Judged((*shared, f"language {locale[:2]}"), right, right, right, reading)


def table(name: str, judged: Iterator[Judged]) -> list[dict[str, Any]]:
    groups = defaultdict(list)
    for each in judged:
        for group in each.groups:
            groups[group].append(each)
    order = sorted(
        groups, key=lambda group: (group.startswith("kind"), group.startswith("lang"), group)
    )
    return [
        {"set": name, "group": group, **_figures(groups[group], name == "cases")} for group in order
    ]


def _figures(judged: Sequence[Judged], whole: bool) -> dict[str, Any]:
    sure = [each.plan_right for each in judged if each.reading.sure]
    return {
        "sentences": len(judged),
        "kind_right": fmean(each.kind_right for each in judged),
        "all_right": fmean(each.all_right for each in judged) if whole else None,
        "plan_right": fmean(each.plan_right for each in judged) if whole else None,
        "mean_confidence": fmean(each.reading.confidence for each in judged),
        "sure": len(sure) / len(judged),
        "right_when_sure": fmean(sure) if sure else None,
    }


def lacking_devices(reader: Reader) -> dict[str, str]:
    """How often the likeliest link is a device, when the home lacks the one that was named.

    That is in the cases written so, and in the others once what they mean is taken out of the home.
    """
    written, removed = [], []
    for case in load_cases(CASES):
        target = case.clauses[0].get("target") if len(case.clauses) == 1 else None
        if target == "none":
            written.append(case)
        elif isinstance(target, list):
            left = tuple(entity for entity in case.home.entities if entity.id not in target)
            removed.append(replace(case, home=replace(case.home, entities=left)))
    return {"lacking_linked": _linked(reader, written), "removed_linked": _linked(reader, removed)}


def _linked(reader: Reader, cases: Sequence[Case]) -> str:
    wrong = [
        reading
        for reading in readings(reader, cases)
        if any(
            s.name == "target" and s.links and meant(s) != "none"
            for c in reading.clauses
            for s in c.spans
        )
    ]
    return f"{len(wrong)} of {len(cases)}, {sum(each.sure for each in wrong)} of them sure"
