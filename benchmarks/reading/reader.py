"""How right the reader is on sentences that it has not seen, and what it costs."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from benchmarks.common import CACHE, ROOT, note, parser_for, report
from benchmarks.reading import reader_accuracy, reader_cost
from harness.engine import VOICE_MODEL
from specllm.errors import SpecLLMError
from specllm.reader.reader import Reader
from specllm.reader.trained import SHIPPED, read_trained
from specllm.registry.base_encoder import load_base
from specllm.settings import Settings


def main(arguments: Sequence[str]) -> None:
    parser = parser_for(__doc__, prompts=False)
    parser.set_defaults(model=VOICE_MODEL)
    parser.add_argument(
        "data",
        nargs="?",
        type=Path,
        default=ROOT.parent / "shared/data",
        help="the folder that holds massive/",
    )
    parser.add_argument("--reader", type=Path, default=SHIPPED, metavar="FILE")
    parser.add_argument("--cost", action="store_true", help="time and memory, instead of accuracy")
    args = parser.parse_args(arguments)
    if args.cost:
        report(args, reader_cost.measure(args))
    else:
        _accuracy(args)


def _accuracy(args: argparse.Namespace) -> None:
    if not (args.data / "massive").is_dir():
        raise SpecLLMError(f"There is no {args.data / 'massive'}. Give the folder that holds it.")
    trained = read_trained(args.reader)
    reader = Reader(load_base(Settings(data_dir=CACHE), trained.base, lambda *_: None), trained)
    note("Reading the cases, and then MASSIVE")
    cases = reader_accuracy.judge_cases(reader)
    rows = [
        *reader_accuracy.table("cases", cases),
        *reader_accuracy.table(
            "massive", reader_accuracy.judge_massive(reader, args.data / "massive")
        ),
    ]
    args.model, args.threads = trained.base.model, 1
    report(args, rows, **reader_accuracy.lacking_devices(reader))
