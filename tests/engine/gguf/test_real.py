"""Published tokenizers, and files that llama.cpp's own quantiser made from published weights."""

import json
import subprocess
from pathlib import Path

import gguf
import numpy as np
import pytest
from huggingface_hub import snapshot_download
from scipy.special import log_softmax

from harness import gguf_files, llama_programs
from specllm.chat.codec import Codec
from specllm.chat.request import ChatRequest
from specllm.models.sources.gguf.header import read_header
from specllm.models.sources.gguf.tokenizer import chat_files

pytestmark = pytest.mark.full  # Each test starts real processes.

TEXT = (
    "It's 21.5°C at 07:45; they'LL dim 1234567 lamps.\r\n\n\t  def f(x):\n        return x**2  \n"
    "Größe, cafe\u0301, Việt Nam, Ελλάδα, включи свет, שלום, أطفئ الضوء ١٢٣, बत्ती बंद करो, "
    "ปิดไฟ, 電気を消して、客厅的灯，불 꺼 줘 👩‍👩‍👧 <think> <|im_end|>\x00"
)


@pytest.mark.parametrize(
    "model",
    [
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "HuggingFaceTB/SmolLM3-3B",
        "ibm-granite/granite-4.0-350m",
    ],
)
def test_the_tokenizer_and_the_template_give_the_originals_tokens(tmp_path, model):
    folder = Path(snapshot_download(model, allow_patterns=["*.json", "*.jinja"]))
    size = json.loads((folder / "config.json").read_bytes())["vocab_size"]
    writer = gguf.GGUFWriter(tmp_path / "vocabulary.gguf", "llama")
    gguf_files.add_tokenizer(writer, folder, size)
    gguf_files.finish(writer)
    for name, content in chat_files(read_header(tmp_path / "vocabulary.gguf", "").fields).items():
        (tmp_path / name).write_bytes(content)
    ours, original = Codec(tmp_path, size), Codec(folder, size)
    assert (ours.vocabulary_id, ours.end_tokens) == (original.vocabulary_id, original.end_tokens)
    assert ours.vocabulary.special == original.vocabulary.special
    request = ChatRequest([{"role": "user", "content": TEXT}])
    assert ours.prepare(request).prompt == original.prepare(request).prompt
    # Every word of the vocabulary, so that a wrong rule about merges shows.
    for text in (TEXT, original.decode(range(size))):
        assert ours.vocabulary.encode_document(text) == original.vocabulary.encode_document(text)


@pytest.fixture(scope="module")
def unquantised(tmp_path_factory, smol_folder):
    return gguf_files.write_gguf(smol_folder, tmp_path_factory.mktemp("smol") / "f16.gguf")


@pytest.mark.parametrize("mix", ["Q4_0", "Q4_K_M", "Q5_K_M"])  # They hold Q6_K and Q8_0 too.
def test_a_quantised_file_runs_as_transformers_runs_it(
    tmp_path, unquantised, smol_folder, load, mix
):
    import torch
    from transformers import AutoModelForCausalLM

    if not (program := llama_programs.find("llama-quantize")):
        pytest.skip("It needs llama-quantize, or micromamba to install that.")
    path = tmp_path / "model.gguf"
    subprocess.run([program, unquantised, path, mix], check=True, capture_output=True)
    tokens = Codec(smol_folder, 49152).encode(
        "The kettle was still warm when she came home, so somebody must have left in a hurry. "
        "She turned on the hall light, hung up her coat and called out, but nobody answered."
    )
    model = load(path)
    ours = log_softmax(model.forward(model.new_cache(), tokens, len(tokens)).logits, axis=1)
    reference = AutoModelForCausalLM.from_pretrained(
        tmp_path, gguf_file=path.name, dtype=torch.float32
    )
    with torch.no_grad():
        theirs = reference(torch.tensor([tokens])).logits[0].log_softmax(-1).numpy()
    # What is left is the rounding of activations to 8 bits. Q4_K_M itself costs about 0.05.
    assert (np.exp(theirs) * (theirs - ours)).sum(axis=1).mean() < 0.01
