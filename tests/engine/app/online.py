"""Lets an engine process download from the loopback stand-in for the model hub."""

from contextlib import contextmanager

from tests.engine.hub import Hub

MODELS = ("test/first", "test/second")


@contextmanager
def hub_environment(checkpoint):
    with Hub() as hub:
        for model in MODELS:
            hub.add(model, checkpoint)
        try:
            yield {"HF_ENDPOINT": hub.url, "HF_HUB_OFFLINE": None, "HF_TOKEN": None}
        finally:
            hub.shutdown()
