import pytest

from specllm.decoding.control.controller import Controller
from specllm.decoding.decoder import Decoder
from specllm.models.cache.prefixes import PrefixCache


@pytest.fixture(scope="session")
def target(tiny_folder, load):
    return load(tiny_folder)


@pytest.fixture(scope="session")
def rough(tiny_folder, load):
    """The target at int4: a draft that is right more often than not."""
    return load(tiny_folder, "int4")


@pytest.fixture(scope="session")
def decoder(target):
    def make(*drafters):
        named = {drafter.name: drafter for drafter in drafters}
        return Decoder(target, PrefixCache(target, 1 << 24), Controller(), named)

    return make
