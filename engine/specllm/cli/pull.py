"""Download and convert a model, its draft and the reader, so that the engine needs no internet."""

import argparse
from functools import partial

from specllm.cli.options import add_model_arguments, settings_from
from specllm.cli.progress import JobBars
from specllm.errors import SpecLLMError
from specllm.governor.host import HostMeter
from specllm.reader.trained import read_trained
from specllm.registry.advice import Advice
from specllm.registry.base_encoder import load_base
from specllm.registry.catalogue import catalogue
from specllm.registry.data_folder import DataFolder
from specllm.registry.library import Library
from specllm.registry.loading import fetch, fetch_draft, open_model
from specllm.registry.verdicts import Verdicts
from specllm.settings import NONE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="MODEL", help="the same as --model")
    add_model_arguments(parser)


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args, model=args.name)
    name = DataFolder(settings, exclusive=False).choices.starting_model(settings)
    if name is None or NONE in (name, settings.model):
        raise SpecLLMError("Name a model to pull. `specllm doctor` lists those that fit.")
    library = Library(settings, [name])
    name = library.resolve(name)
    main, gpu = HostMeter.for_settings(settings).memory(None)
    with JobBars() as bars:
        report, memory = partial(bars.show, name), gpu or main
        target = fetch(library, Advice(library), name, memory.total, report)
        if target.footprint.memory <= memory.room:  # Otherwise, its first load tests it.
            verdicts = Verdicts(settings.weights_dir, [])
            error = verdicts.test(name, *open_model(settings, target, report), report)
            if error and name in catalogue():
                raise SpecLLMError(f"{error} `specllm doctor` lists other models that fit.")
    print(f"{name} is ready, from {target.folder}")
    if draft := library.draft_of(name):
        with JobBars() as bars:
            folder = fetch_draft(library, draft, partial(bars.show, draft)).folder
        print(f"Its draft {draft} is ready, from {folder}")
    if settings.reader:
        with JobBars() as bars:
            load_base(
                settings, read_trained(settings.reader).base, partial(bars.show, "the reader")
            )
        print("The reader is ready.")
    return 0
