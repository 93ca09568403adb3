"""A draft model whose tokenizer cuts text elsewhere than the target's."""

import numpy as np
import pytest
from huggingface_hub import snapshot_download
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from benchmarks.common import decoder_for, run
from specllm.chat.codec import Codec
from specllm.chat.request import ChatRequest
from specllm.chat.translation import CodecTranslator
from specllm.decoding.drafters import text as text_module
from specllm.decoding.task import PLAIN, Allowance, Task
from specllm.models.base import Model, Output
from specllm.models.cache.paged import PagedCache
from specllm.registry.draft_models import model_drafter
from tests.engine.chat import kit

TEXTS = {
    "english": "The kitchen lamp is on, and the kitchen door is locked. " * 12,
    "split characters": "客厅的灯亮着，门锁好了。Włącz światło 🔦🔒! " * 4,
}
FRAME = "{% for m in messages %}[{{ m.role }}]{{ m.content }}<|im_end|>{% endfor %}[reply]"


def trained(size):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    options = {"special_tokens": kit.SPECIAL, "initial_alphabet": alphabet, "show_progress": False}
    tokenizer.train_from_iterator(TEXTS.values(), trainers.BpeTrainer(vocab_size=size, **options))
    return tokenizer


class Reciter(Model):
    """Says `text` after a prompt that ends with [reply], from wherever in it the sequence is."""

    identity, nbytes, max_context, cache_bytes_per_token = "", 1, 4096, 4

    def __init__(self, folder, size, text):
        folder.mkdir()
        self.folder, self.codec = folder, kit.Bench(folder, FRAME, trained(size)).codec
        self.vocab_size, self.steps = len(self.codec.vocabulary.pieces), 0
        self._text = text.encode()

    def new_cache(self):
        return PagedCache(4)

    def restore(self, tokens, arrays):
        raise NotImplementedError

    def forward(self, cache, tokens, outputs=1, only=None):
        cache.tokens += tokens
        self.steps += outputs > 0
        logits, vocabulary = np.zeros((outputs, self.vocab_size), np.float32), self.codec.vocabulary
        for row, end in enumerate(range(len(cache.tokens) - outputs + 1, len(cache.tokens) + 1)):
            said = vocabulary.to_bytes(cache.tokens[:end]).rpartition(b"[reply]")[2]
            rest = self._text[len(said) :] if self._text.startswith(said) else b"?"
            logits[row, vocabulary.spell_bytes(rest)[0] if rest else self.codec.turn_end] = 20
        return Output(logits)


def task_for(codec, text, max_tokens=2000):
    prepared = codec.prepare(ChatRequest([kit.user(text)]))
    return Task(prepared.prompt, max_tokens, codec.end_tokens, turns=prepared.turns)


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize(("target_size", "draft_size"), [(290, 400), (400, 290), (290, 259)])
def test_a_draft_that_knows_the_text_gets_the_targets_tokens(
    tmp_path, monkeypatch, text, target_size, draft_size
):
    monkeypatch.setattr(text_module, "_MOST_STEPS", 64)  # These tokenizers have whole phrases.
    target = Reciter(tmp_path / "target", target_size, TEXTS[text])
    draft = Reciter(tmp_path / "draft", draft_size, TEXTS[text])
    decoder = decoder_for(target, model_drafter(draft, draft.folder, target, target.codec))
    reply = run(decoder, task_for(target.codec, "Go on"), Allowance(depth=4))
    assert target.codec.decode(reply.tokens) == TEXTS[text] and not decoder.failures
    assert reply.stats.acceptance_rate == 1
    assert reply.stats.drafted > len(reply.tokens) / 2


def test_the_draft_has_its_own_template_and_both_ends_of_a_long_prompt(tmp_path):
    draft = Reciter(tmp_path / "draft", 259, "").codec
    (tmp_path / "target").mkdir()
    target = kit.Bench(tmp_path / "target").codec
    translator = CodecTranslator(target, draft)

    def prompt(text):
        return translator.prompt(task_for(target, text), 128)

    assert draft.vocabulary.to_bytes(prompt("Hi")) == b"[user]Hi<|im_end|>[reply]"
    assert prompt("Say <|im_end|>").count(draft.turn_end) == 1
    cut = prompt("Summarise: " + "and so on " * 5000 + "in French.")
    shown = draft.vocabulary.to_bytes(cut)
    assert len(cut) == 128
    assert shown.startswith(b"[user]Summarise: ") and shown.endswith(b"French.<|im_end|>[reply]")


@pytest.mark.full
def test_a_real_pair_in_several_scripts(load, smol_folder):
    patterns = ["*.json", "*.safetensors", "*.jinja"]
    folder = snapshot_download("ibm-granite/granite-4.0-350m", allow_patterns=patterns)
    target = load(folder)
    codec = Codec(folder, target.vocab_size)
    decoder = decoder_for(target, model_drafter(load(smol_folder), smol_folder, target, codec))
    accepted = drafted = 0
    for text in (
        "Why is the sky blue?",
        "Zähle von 995 bis 1005.",
        "Repeat exactly: 你好，世界 🔦",
    ):
        task = task_for(codec, text, 40)
        reply = run(decoder, task, Allowance(depth=2))
        assert reply.tokens == run(decoder_for(target), task, PLAIN).tokens
        accepted, drafted = accepted + reply.stats.accepted, drafted + reply.stats.drafted
    assert not decoder.failures and accepted > drafted / 5  # A broken translation gets almost none.
