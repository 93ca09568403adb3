"""Builds the data, trains the reader, calibrates it and exports it. Run it again to resume."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from specllm.errors import SpecLLMError
from specllm.reader.trained import SHIPPED

from .bases import BASES, fetch
from .data.syntax import PatternError
from .pipeline import Effort, Run
from .training import Schedule

_FULL = Effort(Schedule(steps=7700), homes=900, calibration_batches=100)
_SHORT = Effort(Schedule(steps=1000), homes=200, calibration_batches=20)
_CACHE = Path(__file__).parent.parent / ".cache/reader"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train-reader", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with massive/, clinc/ and device-lists/")
    parser.add_argument("--short", action="store_true", help="a trial, which is not shipped")
    parser.add_argument("--base", choices=BASES, default=next(iter(BASES)))
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="default: the package's own reader")
    arguments = parser.parse_args()
    for name in ("massive", "clinc", "device-lists"):
        if not (arguments.data / name).is_dir():
            parser.error(f"{arguments.data} has no folder {name}")
    effort = _SHORT if arguments.short else _FULL
    steps = arguments.steps or effort.schedule.steps
    base = BASES[arguments.base]
    effort = replace(effort, schedule=Schedule(steps, seed=arguments.seed))
    folder = _CACHE / f"{arguments.base}-{steps}-{arguments.seed}"
    out = arguments.out or (folder / "trial.reader" if arguments.short else SHIPPED)
    try:
        Run(base, fetch(base), arguments.data, folder, effort).build().write(out)
    except (SpecLLMError, PatternError) as error:
        sys.exit(str(error))
    print(f"Wrote {out}. To train afresh, delete {folder}.")


if __name__ == "__main__":
    main()
