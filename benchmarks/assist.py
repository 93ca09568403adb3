"""How many commands and questions come out right, in a real Home Assistant.

Flags that are not listed here go to `specllm serve`.
"""

import argparse
import json
import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from benchmarks.assist_cases import Case, faults, find_homes, read_cases
from harness.engine import Engine, voice_flags
from harness.homes import read_home
from harness.instance import HomeAssistant, speech
from harness.process import HarnessError


@dataclass
class Result:
    file: str
    sentence: str
    question: bool
    reply: str
    faults: list[str]
    seconds: float


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "scripts/bench assist", description=__doc__, allow_abbrev=False
    )
    parser.add_argument(
        "folders", metavar="DIR", nargs="+", type=Path, help="homes, or folders of them"
    )
    parser.add_argument("--only", default="", help="a pattern that the file or sentence must have")
    parser.add_argument("--engine-port", type=int, help="use a running engine, history and all")
    parser.add_argument("--verbose", action="store_true", help="show the right answers too")
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    for flag in ("--model", "--draft", "--drafters", "--quant", "--threads"):
        parser.add_argument(flag, help="as for specllm serve")
    options, flags = parser.parse_known_args(argv)
    for name in ("model", "draft", "drafters", "quant", "threads"):
        flags += [f"--{name}", value] if (value := getattr(options, name)) else []
    homes = find_homes(options.folders)

    results = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="specllm-assist-")))
        engine = Engine(folder, voice_flags(flags), options.engine_port)
        if not options.engine_port:
            stack.enter_context(engine)
        ha = stack.enter_context(HomeAssistant(folder / "ha"))
        agent = ""
        for home in homes:
            cases = [
                c for c in read_cases(home) if re.search(options.only, f"{c.file} {c.sentence}")
            ]
            if not cases:
                continue
            inventory = read_home(home)
            devices = ha.load_home(inventory)
            agent = agent or ha.add_engine(engine)
            for result in _run_home(ha, agent, inventory, devices, cases):
                results.append(result)
                if result.faults or options.verbose:
                    verdict = "WRONG" if result.faults else "right"
                    lines = [
                        f"{verdict} {result.file}: {result.sentence}",
                        result.reply,
                        *result.faults,
                    ]
                    print("\n      ".join(lines), flush=True)
        status = engine.status()
    if not results:
        raise SystemExit("There are no cases to run.")
    summary = _summarise(results) | {key: status[key] for key in ("model", "quant", "threads")}
    for kind in ("commands", "questions"):
        print(f"{kind.title()}: {summary[kind]['correct']} of {summary[kind]['total']} right")
    print(f"Median: {summary['median_seconds']} s")
    if options.json:
        print(json.dumps(summary))


def _run_home(
    ha: HomeAssistant, agent: str, inventory: Any, devices: dict[str, str], cases: list[Case]
) -> Iterator[Result]:
    entity_ids = [entity["id"] for entity in inventory["entities"]]

    def snapshot() -> dict[str, Any]:
        return {key: state for key, state in ha.states().items() if key in entity_ids}

    for case in cases:
        file = f"{case.file.parent.name}/{case.file.name}"
        fields = {"language": inventory.get("language") or "en"}
        try:
            if device := case.test.get("context_device"):
                fields["device_id"] = devices[device]
            ha.reset_home(case.test.get("setup"), case.test.get("context_now"))
        except (HarnessError, KeyError) as error:
            yield Result(file, case.sentence, case.is_question, "", [f"set-up failed: {error}"], 0)
            continue
        ha.wait_until_warm(agent)  # So that the fallback agent never answers.
        before, start = snapshot(), time.perf_counter()
        answer = ha.say(agent, case.sentence, **fields)
        seconds, said = time.perf_counter() - start, speech(answer)
        wrong = faults(case, before, snapshot(), answer["response"], said)
        yield Result(file, case.sentence, case.is_question, said, wrong, round(seconds, 3))


def _summarise(results: list[Result]) -> dict[str, Any]:
    def tally(some: list[Result]) -> dict[str, Any]:
        seconds = [result.seconds for result in some if result.seconds]
        return {
            "correct": sum(not result.faults for result in some),
            "total": len(some),
            "median_seconds": round(statistics.median(seconds), 3) if seconds else None,
        }

    return tally(results) | {
        "commands": tally([result for result in results if not result.question]),
        "questions": tally([result for result in results if result.question]),
        "failures": [asdict(result) for result in results if result.faults],
    }
