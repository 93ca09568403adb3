"""The `specllm` command. Only the chosen subcommand is imported, after the CPU has been checked."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from specllm import __version__, cpu_check
from specllm.errors import SpecLLMError

# Each is a module of specllm.cli with `add_arguments(parser)` and `run(args) -> int`.
COMMANDS = {
    "serve": "Serve OpenAI's API, the panel and Home Assistant",
    "chat": "Ask one question, or talk in the terminal",
    "pull": "Download and convert a model ahead of time",
    "bench": "Compare speculative with plain decoding on this machine",
    "train-head": "Train a draft head for a model",
    "doctor": "Show the CPU, the memory and which models fit",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand, and turn the errors written for users into a line on stderr."""
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except SpecLLMError as error:
        print(f"specllm: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    except BrokenPipeError:  # As in `specllm chat ... | head`. The exit must not flush again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _run(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="specllm", description="A local language model engine for Home Assistant."
    )
    parser.add_argument("--version", action="version", version=f"specllm {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=f"{summary}.")
        if name in argv[:1]:
            if reason := cpu_check.refusal():
                raise SpecLLMError(reason)
            module = importlib.import_module(f"specllm.cli.{name.replace('-', '_')}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    return int(args.run(args))


if __name__ == "__main__":
    sys.exit(main())
