"""Single passes against a release's, and against this machine's limits of memory and arithmetic."""

import os
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks import common
from benchmarks.decoding.limits import limit_sides, shares
from harness import release
from specllm.models.load import set_threads

# The tokens cached, in the pass and given logits; and how many rounds.
_CASES = {
    "plain decoding": (32, 1, 1, 25),
    "a pass over 4": (32, 4, 4, 25),
    "a pass over 8": (32, 8, 8, 15),
    "a pass over 16": (32, 16, 16, 15),
    "a prefill of 512": (0, 512, 1, 3),
}


def _timed(timer: "subprocess.Popen[str]", cached: int, width: int, outputs: int) -> float:
    assert timer.stdin and timer.stdout
    print(cached, width, outputs, file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


def main(argv: list[str]) -> None:
    parser = common.parser_for(__doc__, prompts=False)
    parser.add_argument("--commit", default=release.CURRENT)
    parser.add_argument("--quant", choices=("int4", "int8"), default="int4")
    args = parser.parse_args(argv)
    set_threads(args.threads)
    model, folder = common.load(args.model, args.quant), common.folder_of(args.model)
    ours = {
        "SPECLLM_WEIGHTS_DIR": os.environ.get("SPECLLM_WEIGHTS_DIR", str(common.CACHE / "weights"))
    }
    rows = []
    with ExitStack() as stack:
        timers = {}
        for side, variables in (("ours", ours), ("release", release.variables(args.commit))):
            script = Path(__file__).with_name("pass_timer.py")
            given = (folder, args.quant, variables["SPECLLM_WEIGHTS_DIR"], args.threads)
            timer = subprocess.Popen(
                [sys.executable, "-P", *map(str, (script, *given))],
                env=os.environ | variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            timers[side] = stack.enter_context(timer)
            _timed(timer, 0, 1, 1)
        for name, (cached, width, outputs, rounds) in _CASES.items():
            sides = {side: partial(_timed, t, cached, width, outputs) for side, t in timers.items()}
            times = common.alternate(sides | limit_sides(model, width, outputs), rounds)
            figures = {"ms": times["ours"], "release_ms": times["release"]}
            speed = times["release"] / times["ours"]
            rows.append({"case": name, **figures, "speed": speed, **shares(times)})
    common.report(args, rows, quant=args.quant, release=args.commit)
