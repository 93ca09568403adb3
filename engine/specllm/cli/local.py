"""An engine inside a command's own process."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from specllm.cli.progress import following
from specllm.runtime.engine import Engine
from specllm.settings import Settings


@contextmanager
def local_engine(settings: Settings) -> Iterator[Engine]:
    """Yield a ready engine that takes no lock, so that it works beside a running server."""
    with closing(Engine(settings, exclusive=False)) as engine:
        with following(engine):
            engine.start()
            engine.wait_ready()
        yield engine
