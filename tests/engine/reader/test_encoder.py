"""The native encoder against transformers."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from transformers import AutoModel, BertConfig, BertModel

from specllm.kernels.library import library
from specllm.reader.base import TOKENIZER_FILE, Base, convert
from specllm.reader.encoder import Encoder

SEQUENCES = [np.random.default_rng(n).integers(4, 700, n).tolist() for n in (3, 17, 40, 65, 512)]


def check_against_transformers(base, folder):
    reference = AutoModel.from_pretrained(folder, add_pooling_layer=False)
    for ids, rows in zip(SEQUENCES, Encoder(base, base.arrays).encode(SEQUENCES), strict=True):
        with torch.no_grad():
            expected = reference(torch.tensor([ids])).last_hidden_state[0].numpy()
        assert np.linalg.norm(rows - expected) / np.linalg.norm(expected) < 0.02


def test_every_kernel_agrees_with_transformers(kernel, base, base_folder):
    check_against_transformers(base, base_folder)


def test_so_does_a_bert(tmp_path, base_folder):
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=702, num_hidden_layers=1, **sizes)).save_pretrained(tmp_path)
    (tmp_path / TOKENIZER_FILE).write_bytes((base_folder / TOKENIZER_FILE).read_bytes())
    convert(tmp_path, tmp_path / "base.encoder")
    check_against_transformers(Base(tmp_path / "base.encoder"), tmp_path)


def test_sequences_that_share_a_pass_do_not_affect_each_other(base):
    encoder = Encoder(base, base.arrays)
    for ids, rows in zip(SEQUENCES, encoder.encode(SEQUENCES), strict=True):
        assert np.array_equal(rows, next(encoder.encode([ids])))


def test_it_reads_while_a_model_holds_the_threads(reader):
    with ThreadPoolExecutor(1) as other:
        library().pool_lock()
        try:
            assert other.submit(reader.read, "turn off the lamp", "en").result(60).kind
        finally:
            library().pool_unlock()


@pytest.mark.parametrize("text", ["İki  ﬁ 😀 lamp", "把灯开到５０％", " a \t\nb "])
def test_tokens_lie_in_the_text_as_it_was_given(reader, text):
    for clause in reader.read(text, "en").clauses:
        assert all(text[span.start : span.end] == span.text for span in clause.spans)
    ranges = reader.split(text, "text").ranges[1:-1]
    assert "".join(text[start:end] for start, end in ranges).split() == ["".join(text.split())]
