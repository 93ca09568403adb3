"""What the engine's benchmarks share: models, Spec-Bench prompts, alternation and reporting."""

import argparse
import json
import os
import platform
import statistics
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

from specllm import __version__, kernels
from specllm.chat.codec import Codec
from specllm.chat.request import ChatRequest
from specllm.decoding.control.controller import Controller
from specllm.decoding.decoder import Decoder
from specllm.decoding.drafters.base import Drafter
from specllm.decoding.drafters.model import ModelDrafter
from specllm.decoding.generation import Generation
from specllm.decoding.task import PLAIN, Allowance, Task
from specllm.errors import SpecLLMError
from specllm.models.base import Model, Quant
from specllm.models.cache.prefixes import PrefixCache
from specllm.models.load import load_model
from specllm.registry import download, remote
from specllm.registry.catalogue import catalogue
from specllm.registry.draft_models import model_drafter

ROOT = Path(__file__).parents[1]
CACHE = ROOT / ".cache"
TARGET = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
DRAFT = "HuggingFaceTB/SmolLM2-135M-Instruct"
OUTPUT_TOKENS = 64
_OWN_GROUPS = ("translation", "summarization", "qa", "math_reasoning", "rag")


def parser_for(description: str | None, prompts: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    if prompts:
        parser.add_argument(
            "prompts",
            nargs="?",
            type=Path,
            default=ROOT.parent / "shared/data/spec-bench",
            help="Spec-Bench's question.jsonl, or its folder",
        )
        parser.add_argument("--all", action="store_true", help="every prompt, not two a group")
    parser.add_argument("--model", default=TARGET, metavar="ID_OR_DIR")
    parser.add_argument("--draft", metavar="ID_OR_DIR|none")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--json", action="store_true", help="end with the results on one line")
    return parser


def draft_name(args: argparse.Namespace) -> str | None:
    entry = catalogue().get(args.model)
    name = args.draft or (entry and entry.draft) or "none"
    return None if name == "none" else str(name)


def folder_of(name: str) -> Path:
    if Path(name).exists():
        return Path(name)
    return download.on_disk(name) or download.download(remote.describe(name), lambda *_: None)


def load(name: str, quant: Quant) -> Model:
    weights = Path(os.environ.get("SPECLLM_WEIGHTS_DIR") or CACHE / "weights")
    return load_model(folder_of(name), quant, weights)


def load_drafter(name: str, target: Model, codec: Codec) -> ModelDrafter:
    return model_drafter(load(name, "int8"), folder_of(name), target, codec)


@dataclass(frozen=True)
class Prompt:
    group: str
    text: str
    tokens: Sequence[int]

    @property
    def turns(self) -> list[tuple[str, str]]:
        return [("user", self.text)]


def encode_question(codec: Codec, text: str) -> Sequence[int]:
    return codec.prepare(ChatRequest([{"role": "user", "content": text}])).prompt


def spec_bench(args: argparse.Namespace, codec: Codec) -> list[Prompt]:
    """The first turn of the first two prompts in each of the six groups, or of them all."""
    path = args.prompts / "question.jsonl" if args.prompts.is_dir() else args.prompts
    if not path.is_file():
        raise SpecLLMError(f"There is no {path}. Give the path of Spec-Bench's question.jsonl.")
    prompts: list[Prompt] = []
    for question in map(json.loads, filter(str.strip, path.read_text().split("\n"))):
        group = question["category"] if question["category"] in _OWN_GROUPS else "conversation"
        if args.all or sum(prompt.group == group for prompt in prompts) < 2:
            text = question["turns"][0]
            prompts.append(Prompt(group, text, encode_question(codec, text)))
    return prompts


def decoder_for(model: Model, *drafters: Drafter, prefixes: PrefixCache | None = None) -> Decoder:
    prefixes = prefixes or PrefixCache(model, model.cache_bytes(4096))
    return Decoder(model, prefixes, Controller(), {d.name: d for d in drafters})


def run(decoder: Decoder, task: Task, allowance: Allowance) -> Generation:
    generation = decoder.start(task)
    while not generation.finish:
        generation.step(allowance)
    generation.close()
    return generation


def decode_only(decoder: Decoder, task: Task, allowance: Allowance) -> Generation:
    """Prefill the prompt first, so that every timed pass is one of decoding."""
    run(decoder, Task(task.prompt, 0, learn=False), PLAIN)
    return run(decoder, task, allowance)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def settle() -> None:
    """Let the last side's threads stop spinning, so that they take no time from the next."""
    time.sleep(0.05)


def alternate(sides: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """The median of each side's results, with the order reversed from round to round."""
    results: dict[str, list[float]] = {name: [] for name in sides}
    for round_ in range(rounds):
        for name in list(sides)[:: -1 if round_ % 2 else 1]:
            settle()
            results[name].append(sides[name]())
    return {name: statistics.median(values) for name, values in results.items()}


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def machine(threads: int) -> dict[str, Any]:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    cpu = names[0] if names else platform.machine()
    return {"cpu": cpu, "kernel": kernels.name(), "threads": threads, "specllm": __version__}


def report(args: argparse.Namespace, rows: Sequence[Mapping[str, Any]], **details: Any) -> None:
    details = {"model": args.model, **machine(args.threads), **details}
    columns = list(dict.fromkeys(key for row in rows for key in row))
    table = Table(*(column.replace("_", " ") for column in columns))
    for row in rows:
        cells = (row.get(column) for column in columns)
        table.add_row(
            *("" if c is None else f"{c:.4g}" if type(c) is float else str(c) for c in cells)
        )
    console = Console(width=150, markup=False, highlight=False)
    console.print(table, *(f"{key}: {value}" for key, value in details.items()), sep="\n")
    if args.json:
        print(json.dumps({**details, "rows": rows}))
