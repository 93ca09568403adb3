from pathlib import Path

import pytest
from huggingface_hub import snapshot_download
from hypothesis import settings

from specllm.kernels import library
from specllm.models.load import load_model
from tests.engine.tiny import make_checkpoint

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tiny_folder(tmp_path_factory):
    return make_checkpoint(tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="session")
def tiny_draft_folder(tmp_path_factory):
    return make_checkpoint(tmp_path_factory.mktemp("tiny-draft"), seed=1, num_hidden_layers=1)


@pytest.fixture(scope="session")
def smol_folder():
    patterns = ["*.json", "*.safetensors"]
    return Path(snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=patterns))


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    """Loads a checkpoint, converting it once for the whole run."""
    weights = tmp_path_factory.mktemp("weights")
    return lambda folder, quant="int8": load_model(folder, quant, weights)


@pytest.fixture
def use_kernel(monkeypatch):
    def use(name):
        monkeypatch.setenv("SPECLLM_KERNEL", name)
        library.chosen.cache_clear()

    yield use
    library.chosen.cache_clear()


@pytest.fixture(params=library.runnable())
def kernel(request, use_kernel):
    """Each kernel that this CPU runs."""
    use_kernel(request.param)
    assert library.name() == request.param
