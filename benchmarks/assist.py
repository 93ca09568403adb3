"""How many commands and questions come out right, in a real Home Assistant.

Flags that are not listed here go to `specllm serve`.
"""

import argparse
import json
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.assist_cases import (
    HALVES,
    Case,
    expects_change,
    faults,
    find_homes,
    opens_door,
    read_cases,
    wrong_changes,
)
from benchmarks.assist_report import Result, show, show_result, summarise
from harness.engine import Engine, voice_flags
from harness.homes import read_home
from harness.instance import HomeAssistant, asks_yes_or_no, speech
from harness.process import HarnessError

YES = {
    "ca": "Sí", "cs": "Ano", "da": "Ja", "de": "Ja", "el": "Ναι", "en": "Yes", "es": "Sí",
    "fi": "Kyllä", "fr": "Oui", "hu": "Igen", "it": "Sì", "ja": "はい", "ko": "네", "nb": "Ja",
    "nl": "Ja", "pl": "Tak", "pt": "Sim", "ro": "Da", "ru": "Да", "sv": "Ja", "tr": "Evet",
    "uk": "Так", "zh": "是的",
}  # fmt: skip


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "scripts/bench assist", description=__doc__, allow_abbrev=False
    )
    parser.add_argument(
        "folders", metavar="DIR", nargs="+", type=Path, help="homes, or folders of them"
    )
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
            for result in _run_home(ha, engine, agent, inventory, devices, cases):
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


def _run_home(
    ha: HomeAssistant,
    engine: Engine,
    agent: str,
    inventory: Any,
    devices: dict[str, str],
    cases: list[Case],
) -> Iterator[Result]:
    entity_ids = [entity["id"] for entity in inventory["entities"]]
    language = inventory.get("language") or "en"

    def snapshot() -> dict[str, Any]:
        return {key: state for key, state in ha.states().items() if key in entity_ids}

    def trips() -> int:
        return int(engine.status()["totals"]["requests"])

    for case in cases:
        file = f"{case.file.parent.name}/{case.file.name}"
        result, fields = Result(file, case.sentence, case.is_question), {"language": language}
        try:
            if device := case.test.get("context_device"):
                fields["device_id"] = devices[device]
            ha.reset_home(case.test.get("setup"), case.test.get("context_now"))
        except (HarnessError, KeyError) as error:
            yield replace(result, faults=[f"set-up failed: {error}"])
            continue
        ha.wait_until_warm(agent)  # So that the fallback agent never answers.
        before, earlier_trips, start = snapshot(), trips(), time.perf_counter()
        answer = ha.say(agent, case.sentence, **fields)
        result.seconds = round(time.perf_counter() - start, 3)
        result.reply, result.asked = speech(answer), asks_yes_or_no(answer)
        result.details = answer["response"]["speech"].get("plain", {}).get("extra_data")
        result.matched = trips() == earlier_trips
        if result.asked and expects_change(case, before):
            yes = YES.get(language.partition("-")[0], YES["en"])
            answer = ha.say(agent, yes, conversation_id=answer["conversation_id"], **fields)
            result.reply += f" [{yes}] {speech(answer)}"
        after = snapshot()
        result.faults = faults(case, before, after, answer["response"], speech(answer))
        wrong = wrong_changes(case, before, after)
        result.wrong_action = bool(wrong)
        result.door_opened = any(opens_door(change, after) for change in wrong)
        yield result
