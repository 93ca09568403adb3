"""Train a draft head, which speeds a model up with no second model in memory."""

import argparse
import signal
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import voluptuous as vol

from specllm.cli.options import add_model_arguments, settings_from
from specllm.cli.progress import JobBars
from specllm.errors import SpecLLMError
from specllm.settings import MIB, NONE, Settings, size_mib

if TYPE_CHECKING:
    from specllm.training.job import HeadTraining

_LEAST_MEMORY = 768  # MiB; torch alone takes a third of it.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--minutes", type=float, default=60.0, help="time to collect and train in (default: 60)")
    add("--memory", default="2 GB", metavar="MiB", help="memory beyond the model (default: 2 GB)")
    add(
        "--text", type=Path, nargs="+", default=[], metavar="FILE", help="also learn from this text"
    )
    add("--reuse", action="store_true", help="train on the pairs collected last, with no model")
    add_model_arguments(parser)


def _read(path: Path) -> str:
    try:
        data = path.read_bytes()
        wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
        return data.decode("utf-16" if wide else "utf-8-sig").replace("\r\n", "\n")
    except OSError as error:
        raise SpecLLMError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise SpecLLMError(f"{path} is not UTF-8 text.") from error


def _memory(text: str) -> int:
    try:
        size = size_mib(text)
    except vol.Invalid as error:
        raise SpecLLMError(f"--memory: {error}") from None
    if size < _LEAST_MEMORY:
        raise SpecLLMError(f"--memory: training needs at least {_LEAST_MEMORY} MiB.")
    return size * MIB


def _training(args: argparse.Namespace, settings: Settings) -> "HeadTraining":
    from specllm.chat.codec import Codec
    from specllm.governor.host import HostMeter
    from specllm.models.load import load_model
    from specllm.registry.advice import Advice
    from specllm.registry.data_folder import DataFolder
    from specllm.registry.library import Library
    from specllm.registry.loading import fetch
    from specllm.training.job import HeadTraining
    from specllm.training.pairs import stored_tables

    if not 0 < args.minutes < 1e6:
        raise SpecLLMError("--minutes must be more than 0.")
    texts = [_read(path) for path in args.text]
    start = partial(
        HeadTraining,
        seconds=60 * args.minutes,
        memory_bytes=_memory(args.memory),
        device=settings.device,
    )
    if args.reuse:
        if (tables := stored_tables(settings.heads_dir)) is None:
            raise SpecLLMError("No pairs are stored yet. Run once without --reuse.")
        return start(tables, settings.heads_dir)
    name = DataFolder(settings, exclusive=False).choices.starting_model(settings)
    if name is None or name == NONE:
        raise SpecLLMError("Name the model to train a head for, with --model.")
    # A head belongs to the native model; --device only says where it is trained.
    on_cpu = replace(settings, device="cpu")
    library = Library(on_cpu, [name])
    name = library.resolve(name)
    with JobBars() as bars:
        total = HostMeter.for_settings(on_cpu).memory(None)[0].total
        folder = fetch(library, Advice(library), name, total, partial(bars.show, name)).folder
    model = load_model(folder, library.footprint(name).quant, settings.weights_dir)
    codec = Codec(folder, model.vocab_size)
    return start(model, settings.heads_dir, codec, texts=[*map(codec.encode, texts)])


def run(args: argparse.Namespace) -> int:
    from specllm.governor.host import HostMeter
    from specllm.models.load import set_threads

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Stopping saves the work so far.
    settings = settings_from(args)
    set_threads(HostMeter(settings.threads).sample().max_threads)
    with closing(_training(args, settings)) as training, JobBars() as bars:
        while not training.step():
            bars.show("for the draft head", training.stage, training.progress)
    if training.score is not None:
        old = "" if training.old_score is None else f" (the old head: {training.old_score:.1%})"
        print(f"On held-out text, the first draft is right {training.score:.1%} of the time{old}.")
    if training.improved:
        print(f"Saved in {settings.heads_dir}. It is used when the model is next loaded.")
    else:
        print("The old head stays.")
    return 0
