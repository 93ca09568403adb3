"""The flags that every subcommand shares, and how they combine with a settings file."""

import argparse
from pathlib import Path
from typing import Any

from specllm.cli.config_file import read_config
from specllm.errors import RequestError, SpecLLMError
from specllm.settings import SCHEMA, Settings, parse_settings

_FLAGS = (
    ("--model", "ID_OR_DIR|none", "a hub ID, OWNER/REPO:QUANT, a .gguf file or a model's folder"),
    ("--draft", "ID_OR_DIR|none", "a smaller model to draft with, of any tokenizer"),
    ("--reader", "FILE|none", "a reader that you trained, in place of the package's own"),
    ("--model-folder", "DIR", "GGUF files to offer as models, such as Ollama's store"),
    ("--drafters", "A,B", "some of model, lookup, self and head, or none"),
    ("--quant", "int4|int8|none", "how the weights are stored"),
    ("--mode", "auto|speculative|plain", "how to decode (default: auto)"),
    ("--device", "DEVICE", "cpu (default) or cuda"),
    ("--threads", "N", "threads for inference (default: the cores available)"),
    ("--context", "TOKENS", "the longest prompt and reply together"),
    ("--memory-reserve", "MiB", 'memory to keep free, in MiB or as "1.5 GB"'),
    ("--memory-limit", "MiB|none", 'the most memory to use, in MiB or as "4 GB"'),
    ("--data-dir", "DIR", "where settings and caches go (default: ~/.local/share/specllm)"),
)


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the flags that choose a model and what it may use."""
    group = parser.add_argument_group("model")
    for flag, metavar, explanation in _FLAGS:
        group.add_argument(flag, metavar=metavar, help=explanation)
    group.add_argument(
        "--config", type=Path, metavar="FILE.yaml", help="settings in a file; flags win over it"
    )


def settings_from(args: argparse.Namespace, **overrides: Any) -> Settings:
    """Settings from the file, then the flags, then `overrides`. None counts as not given."""
    values = read_config(args.config) if args.config else {}
    for layer in (vars(args), overrides):
        values |= {k: v for k, v in layer.items() if k in SCHEMA.schema and v is not None}
    try:
        return parse_settings(values)
    except RequestError as error:
        raise SpecLLMError(f"--{str(error.param).replace('_', '-')}: {error}") from None
