"""How many commands and questions come out right, in a real Home Assistant.

Flags that are not listed here go to `specllm serve`.
"""

import argparse
import json
import re
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.assist_cases import HALVES, find_homes, read_cases
from benchmarks.assist_real import write_homes
from benchmarks.assist_report import show, show_result, summarise
from benchmarks.assist_turns import Stage
from harness.engine import Engine, voice_flags
from harness.homes import read_home
from harness.instance import HomeAssistant


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "scripts/bench assist", description=__doc__, allow_abbrev=False
    )
    parser.add_argument(
        "folders", metavar="DIR", nargs="*", type=Path, help="homes, or folders of them"
    )
    parser.add_argument("--massive", type=Path, metavar="DIR", help="add real people's orders")
    parser.add_argument("--only", default="", help="a pattern that the file or sentence must have")
    parser.add_argument("--half", choices=HALVES, help="every other test of each home")
    parser.add_argument("--no-matcher", action="store_true", help="turn the match stage off")
    parser.add_argument("--engine-port", type=int, help="use a running engine, history and all")
    parser.add_argument("--verbose", action="store_true", help="show the right answers too")
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    for flag in ("--model", "--draft", "--drafters", "--quant", "--threads"):
        parser.add_argument(flag, help="as for specllm serve")
    options, flags = parser.parse_known_args(argv)
    for name in ("model", "draft", "drafters", "quant", "threads"):
        flags += [f"--{name}", value] if (value := getattr(options, name)) else []

    results = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="specllm-assist-")))
        if options.massive:
            write_homes(options.massive, folder / "real")
            options.folders.append(folder / "real")
        if not (homes := find_homes(options.folders)):
            parser.error("give a folder of homes, or --massive")
        engine = Engine(folder, voice_flags(flags), options.engine_port)
        if not options.engine_port:
            stack.enter_context(engine)
        ha = stack.enter_context(HomeAssistant(folder / "ha"))
        agent = ""
        for home in homes:
            cases = [
                c
                for c in read_cases(home, options.half)
                if re.search(options.only, f"{c.file} {c.sentence}")
            ]
            if not cases:
                continue
            inventory = read_home(home)
            devices = ha.load_home(inventory)
            if not agent:
                agent = ha.add_engine(engine)
                if options.no_matcher:
                    ha.configure_agent(agent, match_sentences=False)
            stage = Stage(ha, agent, inventory, devices, lambda: _requests(engine))
            for result in map(stage.run, cases):
                results.append(result)
                if result.faults or options.verbose:
                    show_result(result)
        status = engine.status()
    if not results:
        raise SystemExit("There are no cases to run.")
    summary = summarise(results) | {key: status[key] for key in ("model", "quant", "threads")}
    show(summary)
    if options.json:
        print(json.dumps(summary))


def _requests(engine: Engine) -> int:
    return int(engine.status()["totals"]["requests"])
