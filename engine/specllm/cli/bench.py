"""`specllm bench`: compare speculative with plain decoding on this machine."""

import argparse
import json
import sys
from concurrent.futures import wait
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from specllm.bench.experiment import DEFAULT_SECONDS, Experiment, parse_experiment
from specllm.bench.job import BenchJob
from specllm.bench.prompts import read_prompts
from specllm.bench.report import TITLES, cells, conditions, render_html
from specllm.bench.store import Record, RunStore
from specllm.bench.workloads import WORKLOADS
from specllm.cli.local import local_engine
from specllm.cli.options import add_model_arguments, settings_from
from specllm.cli.progress import JobBars
from specllm.errors import SpecLLMError
from specllm.settings import Settings
from specllm.storage import replacing

_OPTIONS = ("workloads", "max_tokens", "repeats", "depths", "temperatures", "seconds")


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--workloads", type=_items, metavar="A,B", help=f"some of {', '.join(WORKLOADS)}")
    add("--prompts", type=Path, metavar="FILE", help="your own: one a line, or JSON Lines")
    add("--max-tokens", metavar="N", help="the longest reply (default: 64, or fewer if slow)")
    add("--repeats", metavar="N", help="times through the prompts (default: 2)")
    add("--depths", type=_items, metavar="2,4,8", help="fixed depths to try for each drafter")
    add("--temperatures", type=_items, metavar="0,0.7", help="temperatures to try (default: 0)")
    add("--seconds", metavar="N", help=f"a time limit (the default run has {DEFAULT_SECONDS})")
    add("--json", action="store_true", help="print the results as JSON")
    add("--html", type=Path, metavar="FILE", help="where the report goes (default: beside results)")
    add_model_arguments(parser)


def run(args: argparse.Namespace) -> int:
    options = {name: getattr(args, name) for name in _OPTIONS}
    experiment = parse_experiment(
        options | {"prompts": args.prompts and read_prompts(args.prompts)}
    )
    settings = settings_from(args)
    store = RunStore(settings.data_dir)
    record = _measure(settings, experiment, store)
    if record["state"] != "done":
        raise SpecLLMError(record["error"])
    if args.json:
        print(json.dumps(record))
    else:
        _print_results(record)
    report = args.html or store.report_path(record["id"])
    with replacing(report) as file:
        file.write(render_html(record).encode())
    print(f"Report: {report}", file=sys.stderr)
    if record["error"]:
        raise SpecLLMError(record["error"])
    return 0


def _measure(settings: Settings, experiment: Experiment, store: RunStore) -> Record:
    with local_engine(settings) as engine, JobBars() as bars:
        job = BenchJob(engine, experiment)
        while not job.handle.future.done():
            bars.show(job.record["model"], "measuring", job.snapshot()["progress"])
            wait([job.handle.future], timeout=1)
        return job.finish(store)


def _print_results(record: Record) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    sides = record["results"]["sides"]
    tables = -(-len(sides) // max(1, (console.width - 20) // 15))
    size = -(-len(sides) // tables)
    for start in range(0, len(sides), size):
        console.print(_table(sides[start : start + size]))
    for line in conditions(record):
        console.print(line, style="dim")
    console.print()
    for side in sides:
        if side["verdict"]:
            console.print(f"{side['name']}: {side['verdict']}")
    console.print(f"\n{record['verdict']}", style="bold")


def _table(sides: list[Record]) -> Table:
    """A column a side, since a terminal has more lines to spare than width."""
    table = Table("", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for side in sides:
        table.add_column(side["name"], justify="right", overflow="fold", min_width=10)
    for title, *row in zip(TITLES, *map(cells, sides), strict=True):
        texts = (Text.assemble(middle, (spread and f"\n{spread}", "dim")) for middle, spread in row)
        table.add_row(title, *texts)
    return table
