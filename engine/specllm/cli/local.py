"""An engine inside a command's own process."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from specllm.cli.progress import following
from specllm.runtime import jobs
from specllm.runtime.engine import Engine
from specllm.settings import Settings


@contextmanager
def local_engine(settings: Settings) -> Iterator[Engine]:
    """Yield a ready engine that takes no lock, so that it works beside a running server."""
    with closing(Engine(replace(settings, reader=None), exclusive=False)) as engine:
        with following(engine), _failures_unlogged():
            engine.start()
            engine.wait_ready()
        yield engine


@contextmanager
def _failures_unlogged() -> Iterator[None]:
    """A failed load is raised, and the command prints it. The job must not print it as well."""
    logger = logging.getLogger(jobs.__name__)
    before, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = before
