"""The wait for everyday commands: this checkout's engine and integration against a release's."""

import statistics
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks import common
from benchmarks.accuracy.assist_cases import Case, find_homes, read_cases
from harness import release
from harness.engine import VOICE_MODEL, Engine
from harness.homes import read_home
from harness.instance import COMPONENTS, HomeAssistant


@dataclass
class Stack:
    engine: Engine
    ha: HomeAssistant
    agent: str = ""

    def move_in(self, inventory: dict[str, Any]) -> None:
        self.devices, self.language = self.ha.load_home(inventory), inventory.get("language", "en")
        self.agent = self.agent or self.ha.add_engine(self.engine)
        self.ha.wait_until_warm(self.agent)

    def say(self, case: Case) -> tuple[float, int]:
        """The seconds from the sentence to the first reply, and the engine's requests in them."""
        fields = {"language": self.language}
        if device := case.test.get("context_device"):
            fields["device_id"] = self.devices[device]
        self.ha.reset_home(case.test.get("setup"), case.test.get("context_now"))
        self.ha.wait_until_warm(self.agent)
        before = self.engine.status()["totals"]["requests"]
        common.settle()
        start = time.perf_counter()
        self.ha.say(self.agent, case.sentence, **fields)
        seconds = time.perf_counter() - start
        return seconds, self.engine.status()["totals"]["requests"] - before


def main(argv: list[str]) -> None:
    parser = common.parser_for(__doc__, prompts=False)
    parser.set_defaults(model=VOICE_MODEL)
    parser.add_argument("folders", metavar="DIR", nargs="+", type=Path)
    parser.add_argument("--commit", default=release.CURRENT)
    parser.add_argument("--every", type=int, default=6, help="take every Nth case (default: 6)")
    args = parser.parse_args(argv)
    flags = ["--model", args.model, "--quant", "int4", "--threads", str(args.threads)]
    old = (release.checkout(args.commit) / "custom_components/specllm", *COMPONENTS[1:])
    results: list[list[tuple[float, int]]] = []
    with ExitStack() as stack:
        sides = []
        for components, variables in ((COMPONENTS, {}), (old, release.variables(args.commit))):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="specllm-")))
            engine = stack.enter_context(Engine(folder, flags, variables=variables))
            ha = stack.enter_context(HomeAssistant(folder / "ha", components=components))
            sides.append(Stack(engine, ha))
        for home in find_homes(args.folders):
            common.note(home.name)
            for side in sides:
                side.move_in(read_home(home))
            for case in list(read_cases(home, None))[:: args.every]:
                order = -1 if len(results) % 2 else 1
                results.append([side.say(case) for side in sides[::order]][::order])
    groups = {
        "all": results,
        "reach our model": [pair for pair in results if pair[0][1]],
        "take us one request": [pair for pair in results if pair[0][1] == 1],
        "take us several": [pair for pair in results if pair[0][1] > 1],
    }
    rows = []
    for name, pairs in groups.items():
        if pairs:
            ours, theirs = (statistics.median(pair[i][0] for pair in pairs) for i in (0, 1))
            times = {"seconds": ours, "release_seconds": theirs, "speed": theirs / ours}
            rows.append({"commands": name, "count": len(pairs), **times})
    common.report(args, rows, release=args.commit)
