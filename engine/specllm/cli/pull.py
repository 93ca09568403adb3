"""Download and convert a model and its draft, so that the engine starts with no internet."""

import argparse
from functools import partial

from specllm.cli.options import add_model_arguments, settings_from
from specllm.cli.progress import JobBars
from specllm.errors import SpecLLMError
from specllm.governor.advice import Advice
from specllm.governor.host import Probe
from specllm.governor.library import Library
from specllm.governor.loading import fetch, fetch_draft
from specllm.governor.store import Store
from specllm.models.catalogue import DEFAULT_MODEL
from specllm.settings import NONE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="MODEL", help="the same as --model")
    add_model_arguments(parser)


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args, model=args.name)
    if settings.model == NONE:
        raise SpecLLMError("Name a model to pull. `specllm doctor` lists those that fit.")
    stored = Store(settings, exclusive=False).choices.default_model or DEFAULT_MODEL
    library = Library(settings, [stored])
    name = library.resolve(settings.model or stored)
    main, gpu = Probe(device=settings.device).memory(None)
    with JobBars() as bars:
        folder = fetch(
            library, Advice(library), name, (gpu or main).total, partial(bars.show, name)
        )
    print(f"{name} is ready, from {folder}")
    if draft := library.draft_of(name):
        with JobBars() as bars:
            folder, _ = fetch_draft(library, draft, partial(bars.show, draft))
        print(f"Its draft {draft} is ready, from {folder}")
    return 0
