"""Plays homes' cases to an agent in a real Home Assistant, for `assist` and `spoken`."""

import argparse
import re
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from benchmarks.accuracy.assist_cases import HALVES, Case, read_cases
from benchmarks.accuracy.assist_report import Result, show_result
from benchmarks.accuracy.assist_turns import Stage
from harness.engine import Engine, voice_flags
from harness.homes import read_home
from harness.instance import HomeAssistant

_SERVE_FLAGS = ("model", "draft", "drafters", "quant", "threads")


def parser_for_homes(name: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        f"scripts/bench {name}", description=description, allow_abbrev=False
    )
    parser.add_argument(
        "folders", metavar="DIR", nargs="*", type=Path, help="homes, or folders of them"
    )
    parser.add_argument("--only", default="", help="a pattern that the file or sentence must have")
    parser.add_argument("--half", choices=HALVES, help="every other test of each home")
    parser.add_argument("--no-matcher", action="store_true", help="turn the match stage off")
    parser.add_argument("--engine-port", type=int, help="use a running engine, history and all")
    parser.add_argument("--verbose", action="store_true", help="show the right answers too")
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    for flag in _SERVE_FLAGS:
        parser.add_argument(f"--{flag}", help="as for specllm serve")
    return parser


def choose_cases(homes: Sequence[Path], options: argparse.Namespace) -> dict[Path, list[Case]]:
    """The cases that `--half` and `--only` leave, by home."""
    chosen: dict[Path, list[Case]] = {}
    for home in homes:
        for case in read_cases(home, options.half):
            if re.search(options.only, f"{case.file} {case.sentence}"):
                chosen.setdefault(home, []).append(case)
    if not chosen:
        raise SystemExit("There are no cases to run.")
    return chosen


def play(
    homes: Mapping[Path, Sequence[Case]], options: argparse.Namespace, flags: Sequence[str]
) -> tuple[list[Result], dict[str, Any]]:
    """Each case's result, in order, and the settings that the engine ran with."""
    for name in _SERVE_FLAGS:
        flags = [*flags, f"--{name}", value] if (value := getattr(options, name)) else flags
    results = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="specllm-assist-")))
        engine = Engine(folder, voice_flags(flags), options.engine_port)
        if not options.engine_port:
            stack.enter_context(engine)
        ha = stack.enter_context(HomeAssistant(folder / "ha"))
        agent = ""
        for home, cases in homes.items():
            inventory = read_home(home)
            devices = ha.load_home(inventory)
            if not agent:
                agent = ha.add_engine(engine)
                if options.no_matcher:
                    ha.configure_agent(agent, match_sentences=False)
            stage = Stage(ha, agent, inventory, devices, lambda: _requests(engine))
            for result in map(stage.run, cases):
                if sum(each.name == home.name for each in homes) > 1:
                    result.file = f"{home.parent.name}-{result.file}"
                results.append(result)
                if result.faults or options.verbose:
                    show_result(result)
        status = engine.status()
    return results, {key: status[key] for key in ("model", "quant", "threads")}


def _requests(engine: Engine) -> int:
    return int(engine.status()["totals"]["requests"])
