"""Adds up the results of `scripts/bench assist`, and prints them."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import PurePosixPath
from typing import Any

from rich.console import Console
from rich.table import Table

Tally = dict[str, Any]
_COLUMNS = (
    "correct", "first_try", "total", "wrong_actions", "doors_opened", "asked", "matched",
    "model_requests",
)  # fmt: skip


@dataclass
class Result:
    """How one case went. `file` is its home's folder and its own file's name."""

    file: str
    sentence: str
    question: bool
    reply: str = ""
    faults: list[str] = field(default_factory=list)
    seconds: float = 0
    wrong_action: bool = False
    door_opened: bool = False
    asked: bool = False
    model_requests: int = 0
    details: dict[str, Any] | None = None  # The agent's own account of the last turn.
    transcript: list[str] = field(default_factory=list)  # Every turn, reply and account, to print.


def summarise(results: Sequence[Result]) -> Tally:
    def grouped(key: Callable[[PurePosixPath], str]) -> dict[str, Tally]:
        groups: dict[str, list[Result]] = {}
        for result in results:
            groups.setdefault(key(PurePosixPath(result.file)), []).append(result)
        return {name: _tally(group) for name, group in sorted(groups.items())}

    return _tally(results) | {
        "commands": _tally([result for result in results if not result.question]),
        "questions": _tally([result for result in results if result.question]),
        "homes": grouped(lambda file: file.parent.name),
        "kinds": grouped(lambda file: file.stem),
        "failures": [
            {key: value for key, value in asdict(result).items() if key != "transcript"}
            for result in results
            if result.faults
        ],
    }


def show_result(result: Result) -> None:
    verdict = "WRONG ACTION" if result.wrong_action else "WRONG" if result.faults else "right"
    lines = [f"{verdict} {result.file}: {result.sentence}", *result.transcript, *result.faults]
    print("\n      ".join(filter(None, lines)), flush=True)


def show(summary: Tally) -> None:
    console = Console(width=120, markup=False, highlight=False)
    for heading in ("homes", "kinds"):
        table = Table(heading, *(name.replace("_", " ") for name in _COLUMNS), "median, s")
        for name, tally in (summary[heading] | {"all": summary}).items():
            table.add_row(name, *(str(tally[key]) for key in (*_COLUMNS, "median_seconds")))
        console.print(table)
    for kind in ("commands", "questions"):
        print(f"{kind.title()}: {summary[kind]['correct']} of {summary[kind]['total']} right")
    print(f"Median: {summary['median_seconds']} s")


def _tally(results: Sequence[Result]) -> Tally:
    seconds = [result.seconds for result in results if result.seconds]
    return {
        "correct": sum(not result.faults for result in results),
        "first_try": sum(not result.faults and not result.asked for result in results),
        "total": len(results),
        "wrong_actions": sum(result.wrong_action for result in results),
        "doors_opened": sum(result.door_opened for result in results),
        "asked": sum(result.asked for result in results),
        "matched": sum(not result.model_requests for result in results),
        "model_requests": sum(result.model_requests for result in results),
        "median_seconds": round(statistics.median(seconds), 3) if seconds else None,
    }
