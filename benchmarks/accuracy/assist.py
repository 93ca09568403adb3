"""How many commands and questions come out right, in a real Home Assistant.

Flags that are not listed here go to `specllm serve`.
"""

import json
import tempfile
from pathlib import Path

from benchmarks.accuracy.assist_cases import find_homes
from benchmarks.accuracy.assist_real import write_homes
from benchmarks.accuracy.assist_report import show, summarise
from benchmarks.accuracy.assist_run import choose_cases, parser_for_homes, play


def main(argv: list[str]) -> None:
    parser = parser_for_homes("assist", __doc__)
    parser.add_argument("--massive", type=Path, metavar="DIR", help="add real people's orders")
    options, flags = parser.parse_known_args(argv)
    with tempfile.TemporaryDirectory(prefix="specllm-assist-") as folder:
        if options.massive:
            write_homes(options.massive, Path(folder) / "real")
            options.folders.append(Path(folder) / "real")
        if not (homes := find_homes(options.folders)):
            parser.error("give a folder of homes, or --massive")
        results, settings = play(choose_cases(homes, options), options, flags)
    summary = summarise(results) | settings
    show(summary)
    if options.json:
        print(json.dumps(summary))
