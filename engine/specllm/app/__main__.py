"""`python -m specllm.app [serve] [flags]`. Any other subcommand goes to `specllm` unchanged."""

import sys

from specllm import cpu_check
from specllm.__main__ import COMMANDS
from specllm.__main__ import main as specllm
from specllm.errors import SpecLLMError


def main(argv: list[str]) -> int:
    if argv and argv[0] in COMMANDS:
        if argv[0] != "serve":
            return specllm(argv)
        argv = argv[1:]
    try:
        if reason := cpu_check.refusal():
            raise SpecLLMError(reason)
        from specllm.app.launch import launch  # Imports NumPy, which an old CPU cannot run.

        launch(argv)
    except SpecLLMError as error:
        print(f"specllm: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
