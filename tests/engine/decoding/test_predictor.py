"""The predictor that Qwen3.5's checkpoints carry, and whole replies from each newer family."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM

from specllm.decoding.control.controller import Controller
from specllm.decoding.decoder import Decoder
from specllm.decoding.drafters.heads import head_for
from specllm.decoding.drafters.model import ModelDrafter
from specllm.decoding.task import PLAIN, Allowance, Sampling, Task
from specllm.errors import ModelError
from specllm.models.cache.prefixes import PrefixCache
from specllm.training.job import HeadTraining
from tests.engine.helpers import ask
from tests.engine.tiny import FAMILIES, make_family, rewrite

PROMPT = np.random.default_rng(0).integers(3, 259, 150).tolist()


def reply(model, task, allowance, *drafters):
    decoder = Decoder(
        model, PrefixCache(model, 1 << 30), Controller(), {d.name: d for d in drafters}
    )
    generation = decoder.start(task)
    while not generation.finish:
        generation.step(allowance)
    generation.close()
    assert not decoder.failures
    return generation


class Reference:
    """The predictor in torch: two norms, a projection, one of transformers' layers, and a norm."""

    def __init__(self, folder):
        self.target, self.own = (AutoModelForCausalLM.from_pretrained(folder) for _ in range(2))
        tensors = load_file(folder / "model.safetensors")
        self.weights = {k.removeprefix("mtp."): v for k, v in tensors.items() if "mtp." in k}
        inner = self.own.model
        inner.layers = inner.layers[1:2]
        inner.config.layer_types, inner.config.num_hidden_layers = ["full_attention"], 1
        inner.load_state_dict(self.weights, strict=False)

    def norm(self, x, name):
        weight = 1 + self.weights[f"pre_fc_norm_{name}.weight"]
        return torch.nn.functional.rms_norm(x, weight.shape, weight, 1e-6)

    @torch.no_grad()
    def logits(self, tokens, confirmed):
        tokens = torch.tensor([tokens])
        states = self.target.model(tokens[:, : confirmed - 1], use_cache=False).last_hidden_state
        while True:
            embedded = self.target.model.embed_tokens(tokens[:, 1 : 1 + states.shape[1]])
            both = torch.cat([self.norm(embedded, "embedding"), self.norm(states, "hidden")], -1)
            inputs = both @ self.weights["fc.weight"].T
            last = self.own.model(inputs_embeds=inputs, use_cache=False).last_hidden_state[:, -1:]
            if states.shape[1] == tokens.shape[1] - 1:
                return self.target.lm_head(last)[0, 0].numpy()
            states = torch.cat([states, last], 1)


def test_every_draft_of_a_reply_has_the_references_logits(
    family_folder, load, tmp_path, monkeypatch
):
    model, seen = load(family_folder("qwen3.5"), "none"), []

    def draft(context, source, logits):
        seen.append((context.sequence.tolist(), context.confirmed, logits))
        return context.sampler.propose(source, logits, context.sequence, context.mask)

    monkeypatch.setattr("specllm.decoding.drafters.base.Context.draft", draft)
    reply(model, Task(PROMPT, 8), Allowance(depth=3), head_for(model, tmp_path))
    assert {len(tokens) - confirmed for tokens, confirmed, _ in seen} == {0, 1, 2}
    reference = Reference(family_folder("qwen3.5"))
    for tokens, confirmed, logits in seen:
        expected = reference.logits(tokens, confirmed)
        assert np.linalg.norm(logits - expected) < 0.01 * np.linalg.norm(expected)


@pytest.mark.parametrize(
    "sampling", [Sampling(frequency_penalty=2), Sampling(temperature=0.9, seed=3)]
)
@pytest.mark.parametrize("name", FAMILIES)
def test_drafting_gives_the_plain_text(family_folder, load, tmp_path, name, sampling):
    model, task = load(family_folder(name)), replace(Task(PROMPT, 120), sampling=sampling)
    plain = reply(model, task, PLAIN).tokens
    # The same model at int4 is right often enough for drafts to be both accepted and rejected.
    drafters = [ModelDrafter(load(family_folder(name), "int4"), model), head_for(model, tmp_path)]
    for drafter in filter(None, drafters):
        drafted = reply(model, task, Allowance(depth=4), drafter)
        assert drafted.tokens == plain and drafted.stats.drafted > drafted.stats.accepted
        assert drafted.stats.accepted or drafter.name == "head"


def test_an_engine_drafts_with_the_predictor_and_trains_no_other(
    start, family_folder, load, tmp_path
):
    engine = start(model=family_folder("qwen3.5"), drafters="head")
    drafted = ask(engine, mode="speculative")
    assert drafted.text == ask(engine, mode="plain").text and drafted.figures["drafted"]
    with pytest.raises(ModelError, match="head of its own"):
        HeadTraining(load(family_folder("qwen3.5")), tmp_path)


def test_a_checkpoint_that_has_lost_its_predictor_runs_without(tmp_path, load):
    folder = rewrite(
        make_family(tmp_path, "qwen3.5"), config=lambda c: c | {"mtp_num_hidden_layers": 1}
    )
    model = load(folder)
    assert (
        head_for(model, tmp_path) is None and len(reply(model, Task(PROMPT, 3), PLAIN).tokens) == 3
    )
