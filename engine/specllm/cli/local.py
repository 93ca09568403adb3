"""An engine inside a command's own process."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from specllm.cli.progress import following
from specllm.governor.engine import Engine
from specllm.settings import Settings

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


@contextmanager
def local_engine(settings: Settings) -> Iterator[Engine]:
    """Yield a ready engine that takes no lock, so that it works beside a running server."""
    engine = Engine(settings, exclusive=False)
    try:
        with following(engine):
            engine.start()
            if settings.model is None and engine.status()["error_code"] == "no_model":
                print(f"No --model was given, so using {DEFAULT_MODEL}.", file=sys.stderr)
                engine.close()
                engine = Engine(replace(settings, model=DEFAULT_MODEL), exclusive=False)
        with following(engine):
            engine.start()
            engine.wait_ready()
        yield engine
    finally:
        engine.close()
