import pytest

from specllm.chat.codec import Codec
from specllm.decoding.control.controller import Controller
from specllm.decoding.decoder import Decoder
from specllm.decoding.drafters.text import TextDrafter
from specllm.models.cache.prefixes import PrefixCache
from specllm.registry.draft_models import model_drafter


@pytest.fixture(scope="session")
def target(tiny_folder, load):
    return load(tiny_folder)


@pytest.fixture(scope="session")
def rough(tiny_folder, load):
    """The target at int4: a draft that is right more often than not."""
    return load(tiny_folder, "int4")


@pytest.fixture
def foreign(target, tiny_folder, foreign_folder, load):
    """The drafter of such a draft, whose tokenizer is not the target's."""
    codec = Codec(tiny_folder, target.vocab_size)
    drafter = model_drafter(load(foreign_folder, "int4"), foreign_folder, target, codec)
    assert isinstance(drafter, TextDrafter)
    return drafter


@pytest.fixture(scope="session")
def decoder(target):
    def make(*drafters):
        named = {drafter.name: drafter for drafter in drafters}
        return Decoder(target, PrefixCache(target, 1 << 24), Controller(), named)

    return make
