"""Builds the data, trains the reader, calibrates it and exports it. Run it again to resume."""

import argparse
import hashlib
import re
import sys
from dataclasses import replace
from pathlib import Path

from specllm.errors import SpecLLMError
from specllm.reader.trained import SHIPPED, read_trained

from .bases import BASES, fetch
from .data.syntax import PatternError
from .pipeline import Effort, Run
from .training import Schedule

_FULL = Effort(Schedule(steps=7700), homes=900, calibration_batches=100)
_SHORT = Effort(Schedule(steps=1000), homes=200, calibration_batches=20)
_TUNING = Schedule(steps=1400, rate=8e-5, output_rate=6e-4, detached_steps=150)
_CACHE = Path(__file__).parent.parent / ".cache/reader"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train-reader", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with massive/, clinc/ and device-lists/")
    parser.add_argument("--short", action="store_true", help="a trial, which is not shipped")
    parser.add_argument("--tune", action="store_true", help="start from the shipped reader")
    parser.add_argument("--since", metavar="COMMIT", help="dwell on the patterns added after it")
    parser.add_argument("--base", choices=BASES, default=next(iter(BASES)))
    parser.add_argument("--steps", type=int)
    parser.add_argument("--batch", type=int, default=Schedule.batch, help="sentences in a step")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--out", type=Path, help="default: the package's own reader")
    arguments = parser.parse_args()
    for name in ("massive", "clinc", "device-lists"):
        if not (arguments.data / name).is_dir():
            parser.error(f"{arguments.data} has no folder {name}")
    if arguments.since and not arguments.tune:
        parser.error("--since needs --tune")
    try:
        run = _run(arguments)
        out = arguments.out or (run.folder / "trial.reader" if arguments.short else SHIPPED)
        run.build().write(out)
    except (SpecLLMError, PatternError) as error:
        sys.exit(str(error))
    print(f"Wrote {out}. To train afresh, delete {run.folder}.")


def _run(arguments: argparse.Namespace) -> Run:
    effort = _SHORT if arguments.short else _FULL
    name, base, schedule, start = arguments.base, BASES[arguments.base], effort.schedule, None
    if arguments.tune:
        # Each shipped reader has a folder and a seed of its own, so tuning twice draws new data.
        start, digest = read_trained(SHIPPED), hashlib.sha256(SHIPPED.read_bytes()).hexdigest()[:6]
        since = re.sub(r"\W", "_", arguments.since or "all")
        name, base = f"tune-{digest}-{since}", start.base
        schedule = replace(_TUNING, steps=min(_TUNING.steps, schedule.steps), seed=int(digest, 16))
    seed = schedule.seed if arguments.seed is None else arguments.seed
    steps, batch = arguments.steps or schedule.steps, arguments.batch
    schedule = replace(schedule, steps=steps, batch=batch, seed=seed)
    folder, effort = _CACHE / f"{name}-{steps}x{batch}-{seed}", replace(effort, schedule=schedule)
    return Run(
        base, fetch(base), arguments.data, folder, effort, start=start, since=arguments.since
    )


if __name__ == "__main__":
    main()
