"""How long a voice command takes, from the sentence to the confirmation, in a real Home Assistant.

Parts: large (1,000 entities), first (after a restart, a room change, midnight), renamed (after an
entity is), match (sentences that templates cover), loop (the longest hold of the event loop), stock
(against llama.cpp) and release (against the integration of --release). These show the model every
sentence: decoding (speculative against plain), compact (against llama.cpp), again (a sentence
that was planned before) and scripts (prompt sizes). Only match and loop use the match stage.
"""

import argparse
import itertools
import statistics
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.common import ROOT, note, parser_for, report, settle
from benchmarks.latency.voice_loop import longest_holds
from benchmarks.latency.voice_release import against_release
from harness import release
from harness.engine import VOICE_MODEL, Engine
from harness.homes import HOUSEHOLD, read_home, sized_home
from harness.instance import HomeAssistant
from harness.tap import Tap

PARTS = (
    "decoding",
    "first",
    "renamed",
    "again",
    "release",
    "scripts",
    "large",
    "match",
    "loop",
    "compact",
    "stock",
)
# Each is said once to a home, so no reply to it is in the lookup history. The first is not timed.
COMMANDS = (
    "Turn on the bathroom light",
    "Turn off the kitchen light",
    "Turn on the desk lamp",
    "Lock the back door",
    "Close the living room blinds",
    "Set the thermostat to 21 degrees",
    "Pause the kitchen speaker",
    "Turn off the coffee maker",
    "Set the bedroom fan to 75 percent",
    "Add butter to the groceries list",
)
_LAMP_WORDS = ("task", "work", "study", "writing", "table", "brass", "green", "corner", "tall")
Row = dict[str, Any]


@dataclass
class Rig:
    engine: Engine
    tap: Tap
    ha: HomeAssistant
    agent: str = ""

    def move_in(self, entities: int, scripts: Sequence[Row] = ()) -> dict[str, str]:
        note(f"Reading a home of {entities:,} entities.")
        devices = self.ha.load_home(sized_home(entities) | {"scripts": list(scripts)})
        if not self.agent:
            self.agent = self.ha.add_engine(self.tap)
            self.ha.configure_agent(self.agent, match_sentences=False)
        self.ha.wait_until_warm(self.agent)
        self.engine.request("DELETE", "/api/lookup")
        return devices

    def configure(self, **settings: bool) -> None:
        self.ha.configure_agent(self.agent, **settings)
        self.ha.wait_until_warm(self.agent)

    def say(self, sentence: str, **fields: Any) -> Row:
        """Time a command. If the model was asked, give its first request with those figures."""
        asked, start = len(self.tap.requests), time.perf_counter()
        response = self.ha.say(self.agent, sentence, **fields)["response"]
        row = {
            "seconds": time.perf_counter() - start,
            "done": bool(response["data"].get("success")),
        }
        if trips := self.tap.requests[asked:]:
            row |= self.engine.replies()[-len(trips)] | {"request": trips[0]}
        return row


def main(argv: list[str]) -> None:
    parser = parser_for(__doc__, prompts=False)
    parser.set_defaults(model=VOICE_MODEL)
    parser.add_argument("--quant", default="int4", choices=("int4", "int8"))
    parser.add_argument("--parts", default=",".join(PARTS), help="default: %(default)s")
    parser.add_argument("--commands", type=int, default=9, choices=range(1, len(COMMANDS)))
    parser.add_argument(
        "--requests",
        type=Path,
        default=ROOT.parent / "shared/data/ha-requests",
        help="the folder with Home Assistant's stock small_a_first and small_b_tool_result",
    )
    parser.add_argument("--release", default=release.CURRENT, help="a commit; default: %(default)s")
    args = parser.parse_args(argv)
    parts = set(filter(None, args.parts.split(",")))
    if unknown := parts - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}")
    if "stock" in parts and not (args.requests / "small_a_first.json").is_file():
        parser.error(f"{args.requests} has no small_a_first.json; give --requests or --parts")
    flags = ["--model", args.model, "--quant", args.quant, "--threads", str(args.threads)]
    flags += ["--draft", args.draft] if args.draft else []
    commands = COMMANDS[: args.commands + 1]

    with (
        tempfile.TemporaryDirectory(prefix="specllm-voice-") as folder,
        Engine(Path(folder), flags) as engine,
        Tap(engine) as tap,
        HomeAssistant(Path(folder) / "ha") as ha,
    ):
        rig = Rig(engine, tap, ha)
        devices = rig.move_in(30)
        small, compared = _in_turn_with_peer(rig, commands, args, parts & {"stock"})
        rows, warm = _home_rows(30, small[1:]) + compared, _median(small[1:])
        if "first" in parts:
            rows += _first_commands(rig, devices)
        if "renamed" in parts:
            rows.append(_after_renaming(rig))
        if "release" in parts:
            ratio, ours, theirs = against_release(ha, rig.agent, engine, args.release)
            rows.append(_row(f"{args.release}: median seconds", theirs))
            rows.append(_row("this checkout: median seconds", ours))
            rows.append(_row(f"time against {args.release}", ratio, "<= 1.25"))
        if parts & {"decoding", "compact", "again", "scripts"}:
            rows += _with_the_model(rig, commands, args, parts)
        if "large" in parts:
            rig.move_in(1000)
            large = list(map(rig.say, commands))[1:]
            rows += _home_rows(1000, large)
            rows.append(_row("1,000 entities against 30", _median(large) / warm, "<= 3"))
        if "match" in parts:
            rows += _matched(rig, commands)
        if "loop" in parts:
            rig.configure(match_sentences=True)
            rig.move_in(10_000)
            holds = longest_holds(ha, rig.agent).items()
            rows += (
                _row(f"10,000 entities, {name}: longest hold, ms", ms, "<= 50")
                for name, ms in holds
            )
    details = {"quant": args.quant}
    if parts & {"stock", "compact"}:
        from benchmarks.rivals.peers_llama import description

        details["peer"] = description()
    report(args, rows, **details)


def _row(measure: str, value: float, target: str = "") -> Row:
    return {"measure": measure, "value": value, "target": target}


def _median(results: list[Row]) -> float:
    return float(statistics.median(result["seconds"] for result in results))


def _home_rows(entities: int, results: list[Row]) -> list[Row]:
    home = f"{entities:,} entities"
    return [
        _row(f"{home}: commands carried out", sum(r["done"] for r in results), f"{len(results)}"),
        _row(f"{home}: commands that reached the model", sum("request" in r for r in results)),
        _row(f"{home}: median seconds", _median(results)),
    ]


def _with_the_model(
    rig: Rig, commands: tuple[str, ...], args: argparse.Namespace, parts: set[str]
) -> list[Row]:
    rig.configure(always_ask_model=True)
    rig.move_in(30, read_home(HOUSEHOLD / "en")["scripts"] if "scripts" in parts else ())
    results, rows = _in_turn_with_peer(rig, commands, args, parts & {"compact"})
    planned = [result for result in results[1:] if "request" in result]
    uncached = max(result["prompt_tokens"] - result["cached_tokens"] for result in planned)
    rig.say("Who wrote Hamlet?")
    pinned = results[0]["cached_tokens"] + rig.engine.replies()[-1]["cached_tokens"]
    rows.append(_row("with the model: median seconds", _median(planned)))
    rows.append(_row("with the model: most uncached tokens", uncached, "<= 100"))
    rows.append(_row("pinned tokens", pinned, "<= 2000"))
    rows += [_decoding(rig.engine, planned)] if "decoding" in parts else []
    rows += [_said_again(rig, commands)] if "again" in parts else []
    rig.configure(always_ask_model=False)
    return rows


def _matched(rig: Rig, commands: tuple[str, ...]) -> list[Row]:
    """Over HTTP, like the others. A sentence that no template covers is left out."""
    rig.configure(match_sentences=True)
    rows = []
    for entities, limit in ((1000, 200), (30, 50)):
        rig.move_in(entities)
        times = []
        for sentence in commands:
            start = time.perf_counter()
            answer = rig.ha.say(rig.agent, sentence)
            if answer["response"]["speech"]["plain"]["extra_data"]["route"] == "match":
                times.append(1000 * (time.perf_counter() - start))
        home = f"{entities:,} entities, {len(times)} matched"
        rows.append(_row(f"{home}: median ms", statistics.median(times), f"< {limit}"))
        rows.append(_row(f"{home}: slowest ms", max(times)))
    return rows


def _decoding(engine: Engine, results: list[Row]) -> Row:
    """The whole prompt is cached and the history is empty, so all the time goes on the call."""
    spent: dict[str, list[float]] = {"plain": [], "auto": []}
    for at, result in enumerate(results):
        for mode in list(spent)[:: -1 if at % 2 else 1]:
            request = result["request"] | {"stream": False, "specllm": {"mode": mode}}
            engine.request("POST", "/v1/chat/completions", request | {"max_tokens": 1})
            engine.request("DELETE", "/api/lookup")
            figures = engine.request("POST", "/v1/chat/completions", request)["specllm"]
            spent[mode].append(figures["prefill_ms"] + figures["decode_ms"])
    plain, auto = map(statistics.median, spent.values())
    return _row("calls: speculative against plain", plain / auto, ">= 1.5")


def _first_commands(rig: Rig, devices: dict[str, str]) -> list[Row]:
    """Commands of one shape, each new, so that only the event before it differs."""
    percents = itertools.count(21, 3)
    rooms = itertools.cycle(("study", "bedroom", "kitchen"))
    room = "kitchen"

    def command() -> Row:
        sentence = f"Set the desk lamp to {next(percents)} percent"
        return rig.say(sentence, device_id=devices[f"{room}_satellite"])

    command()
    times: dict[str, list[Row]] = {"warm": [], "a room change": [], "midnight": [], "a restart": []}
    for day in (1, 2):
        rig.ha.reset_home(now=f"2030-01-0{day} 23:59:59")
        times["warm"] += (command(), command())
        rig.ha.reset_home(now=f"2030-01-0{day + 1} 00:00:01")
        times["midnight"].append(command())
        room = next(rooms)
        times["a room change"].append(command())
        rig.engine.stop()
        rig.engine.start()
        rig.ha.wait_until_warm(rig.agent)
        times["a restart"].append(command())
    warm = _median(times.pop("warm"))
    return [
        _row(f"first after {event}, against warm", _median(results) / warm, "<= 1.3")
        for event, results in times.items()
    ]


def _after_renaming(rig: Rig) -> Row:
    """A command that names the entity, a few seconds later."""
    percents, warm, renamed = itertools.count(20, 3), [], []
    name = "desk lamp"
    # No name comes twice, or the reader would remember it.
    for new in (f"{word} lamp" for word in _LAMP_WORDS):
        warm.append(rig.say(f"Set the {name} to {next(percents)} percent"))
        rig.ha.command(
            "config/entity_registry/update", entity_id="light.desk_lamp", name=new.title()
        )
        name = new
        time.sleep(3)
        renamed.append(rig.say(f"Set the {name} to {next(percents)} percent"))
        if not renamed[-1]["done"]:
            raise SystemExit(f"The command for the {name} was not carried out.")
        rig.ha.wait_until_warm(rig.agent)
    rig.ha.command("config/entity_registry/update", entity_id="light.desk_lamp", name=None)
    time.sleep(3)
    rig.ha.wait_until_warm(rig.agent)
    return _row("first after a renaming, against warm", _median(renamed) / _median(warm), "<= 1.5")


def _said_again(rig: Rig, commands: tuple[str, ...]) -> Row:
    times = []
    for sentence in commands:
        for _ in range(2):
            rig.ha.reset_home()
            start = time.perf_counter()
            rig.ha.say(rig.agent, sentence)
        times.append(1000 * (time.perf_counter() - start))
    rig.engine.request("DELETE", "/api/lookup")
    return _row("said again: median ms", statistics.median(times))


def _in_turn_with_peer(
    rig: Rig, commands: tuple[str, ...], args: argparse.Namespace, parts: set[str]
) -> tuple[list[Row], list[Row]]:
    """Our results, and rows that compare them. llama.cpp takes its turn after each command."""
    peers = {}
    for part in parts:
        from benchmarks.latency.voice_peer import Peer  # Only these parts need llama.cpp.

        peers[part] = Peer(args.model, args.quant, args.threads)
    stock = peers["stock"].warm_for_stock(args.requests) if "stock" in parts else []
    ours, theirs = [], {part: list[float]() for part in sorted(parts)}
    for at, sentence in enumerate(commands):
        settle()
        ours.append(rig.say(sentence))
        settle()
        if "compact" in parts:
            theirs["compact"].append(peers["compact"].compact(ours[-1]["request"]))
        if stock and at % 3 == 1:  # It takes many seconds.
            theirs["stock"].append(sum(map(peers["stock"].answer, stock)))
    rows = []
    for part, times in theirs.items():
        seconds = statistics.median(times[1:] if part == "compact" else times)
        ratio, target = seconds / _median(ours[1:]), ">= 1.7" if part == "compact" else ">= 15"
        rows.append(_row(f"llama.cpp, {part} prompt: seconds", seconds))
        rows.append(_row(f"faster than llama.cpp, {part} prompt", ratio, target))
    return ours, rows
