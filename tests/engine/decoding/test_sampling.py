"""Sampled text has the target's distribution, whatever is drafted."""

from collections import Counter

import numpy as np
import pytest
import torch
import transformers
from scipy.stats import chisquare

from benchmarks.common import run
from specllm.decoding import sampling
from specllm.decoding.drafters.lookup import LookupDrafter
from specllm.decoding.drafters.model import ModelDrafter
from specllm.decoding.sampling import Sampler
from specllm.decoding.task import Allowance, Sampling, Task

PROMPT = [5, 6, 7, 8, 5, 6]
SETTINGS = {"temperature": 0.9, "top_k": 6, "top_p": 0.9, "min_p": 0.1, "repetition_penalty": 1.4}


def reference(logits, sequence, settings=SETTINGS):
    """The distribution by transformers' own processors."""
    processors = transformers.LogitsProcessorList(
        [
            transformers.RepetitionPenaltyLogitsProcessor(settings["repetition_penalty"]),
            transformers.TemperatureLogitsWarper(settings["temperature"]),
            transformers.TopKLogitsWarper(settings["top_k"] or len(logits)),
            transformers.TopPLogitsWarper(settings["top_p"]),
            transformers.MinPLogitsWarper(settings["min_p"]),
        ]
    )
    scores = processors(torch.tensor([sequence]), torch.tensor(logits[None]).double())
    return {i: p for i, p in enumerate(scores.softmax(-1)[0].tolist()) if p}


def p_value(counts, expected):
    if not counts.keys() <= expected.keys():
        return 0.0
    wanted = np.array(list(expected.values()))
    return chisquare(
        [counts[key] for key in expected], wanted / wanted.sum() * counts.total()
    ).pvalue


def fit_of_two_tokens(decoder, target, drafter, allowance, monkeypatch):
    def following(sequence):
        return reference(target.forward(target.new_cache(), sequence).logits[0], sequence)

    expected = {
        (a, b): p * q
        for a, p in following(PROMPT).items()
        for b, q in following([*PROMPT, a]).items()
    }
    random = np.random.default_rng(0)
    monkeypatch.setattr(np.random, "default_rng", lambda: random)
    shared, task = decoder(drafter), Task(PROMPT, 3, sampling=Sampling(**SETTINGS))
    shared.clock = iter(range(10**9)).__next__  # So that the controller's choices repeat too.
    replies = [run(shared, task, allowance) for _ in range(1200)]
    accepted = sum(reply.stats.accepted for reply in replies)
    assert 100 < accepted < sum(reply.stats.drafted for reply in replies) - 100
    return p_value(Counter(tuple(reply.tokens[:2]) for reply in replies), expected)


@pytest.mark.parametrize("allowance", [Allowance(depth=2), Allowance(insist=True)])
@pytest.mark.parametrize("name", ["model", "text", "lookup"])
def test_speculation_keeps_the_distribution(
    decoder, target, rough, foreign, monkeypatch, name, allowance
):
    drafter = {"model": ModelDrafter(rough, target), "text": foreign, "lookup": LookupDrafter()}[
        name
    ]
    assert fit_of_two_tokens(decoder, target, drafter, allowance, monkeypatch) > 0.001


def test_that_test_fails_without_the_correction(decoder, target, rough, monkeypatch):
    monkeypatch.setattr(sampling, "residual", lambda p, q: p.probabilities)
    drafter = ModelDrafter(rough, target)
    assert fit_of_two_tokens(decoder, target, drafter, Allowance(depth=2), monkeypatch) < 1e-6


@pytest.mark.parametrize("change", [{}, {"top_k": 0, "min_p": 0.0, "top_p": 0.6}, {"top_p": 1.0}])
@pytest.mark.parametrize("vary", ["seed", "position"])
def test_seeded_noise_keeps_the_distribution(vary, change):
    logits = 2 * np.random.default_rng(1).normal(size=300).astype(np.float32)
    settings, counts = SETTINGS | change, Counter()
    for i in range(2000):
        seed, length = (i, 1) if vary == "seed" else (3, i + 1)
        sampler = Sampler(Sampling(**settings, seed=seed), 1)
        counts[sampler.choose(logits, np.full(length, logits.argmax(), np.int32), None)] += 1
    assert p_value(counts, reference(logits, [int(logits.argmax())], settings)) > 0.001


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, 0),
        ({"presence_penalty": 0.6}, 0),
        ({"frequency_penalty": 0.6}, 1),
        ({"logit_bias": {2: 5.0}}, 2),
        ({"temperature": 1.0, "top_p": 0.0}, 0),
        ({"temperature": 1.0, "min_p": 1.0}, 0),
    ],
)
def test_penalties_count_the_reply_and_not_the_prompt(settings, expected):
    logits, sequence = np.array([3, 2, 0], np.float32), np.array([1, 1, 0, 0], np.int32)
    assert Sampler(Sampling(**settings), 2).choose(logits, sequence, None) == expected
