import openai
import pytest
from tokenizers import Tokenizer

from harness.serving import serving

TOKEN = "correct-horse-battery-staple"


@pytest.fixture(scope="session")
def server(tmp_path_factory, tiny_folder, tiny_draft_folder):
    """One engine with no token, for the tests that leave it as they found it."""
    flags = ("--model", tiny_folder, "--draft", tiny_draft_folder)
    with serving(tmp_path_factory.mktemp("open"), *flags) as running:
        yield running
        assert "Traceback" not in running.log and "A request failed" not in running.log


@pytest.fixture(scope="session")
def guarded(tmp_path_factory, tiny_folder):
    """One engine with a token."""
    folder = tmp_path_factory.mktemp("guarded") / "data"
    with serving(folder, "--model", tiny_folder, token=TOKEN) as running:
        running.data_dir = folder
        yield running


@pytest.fixture
def client(server):
    with openai.OpenAI(base_url=f"{server.url}/v1", api_key="unused", max_retries=0) as official:
        yield official


@pytest.fixture(scope="session")
def favouring(tiny_folder):
    """Gives the `logit_bias` that confines a reply to the bytes of some text."""
    tokenizer = Tokenizer.from_file(str(tiny_folder / "tokenizer.json"))

    def bias(text):
        return {str(token): 100 for token in tokenizer.encode(text, add_special_tokens=False).ids}

    return bias
