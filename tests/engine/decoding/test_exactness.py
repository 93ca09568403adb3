"""Speculation changes the speed and nothing else."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.common import run
from specllm.decoding.drafters.base import Drafter
from specllm.decoding.drafters.lookup import LookupDrafter
from specllm.decoding.drafters.model import ModelDrafter
from specllm.decoding.drafters.self_draft import SelfDrafter
from specllm.decoding.passes import run_together
from specllm.decoding.task import PLAIN, Allowance, Sampling, Task
from tests.engine.tiny import make_checkpoint

PROMPT = [*range(10, 40)] * 2
SAMPLINGS = st.builds(
    Sampling,
    temperature=st.sampled_from([0.0, 0.3, 1.0, 2.0]),
    top_p=st.sampled_from([1.0, 0.8]),
    top_k=st.sampled_from([0, 1, 5]),
    min_p=st.sampled_from([0.0, 0.2]),
    presence_penalty=st.sampled_from([0.0, 1.0]),
    frequency_penalty=st.sampled_from([0.0, -0.7]),
    repetition_penalty=st.sampled_from([1.0, 1.3]),
    logit_bias=st.sampled_from([{}, {11: 3.0}]),
    seed=st.integers(-(2**63), 2**63),
)
ALLOWANCES = st.builds(
    Allowance,
    speculate=st.sampled_from([True, True, True, False]),
    drafters=st.frozensets(st.sampled_from(["model", "lookup", "self"]), min_size=1),
    insist=st.booleans(),
    depth=st.none() | st.integers(1, 16),
)


class Cycle:
    """A grammar: any token, then a multiple of 50, then exactly 77, and so on."""

    structured = True

    def __init__(self):
        self.position = 0

    def mask(self):
        ids = np.arange(259)
        return [None, ids % 50 == 0, ids == 77][self.position % 3]

    def forced(self):
        return [77] if self.position % 3 == 2 else []

    def guess(self):
        return 100 if self.position % 3 == 1 else None

    def advance(self, token):
        assert (mask := self.mask()) is None or mask[token]
        self.position += 1

    def rollback(self, count):
        self.position -= count


@pytest.mark.parametrize("same_tokenizer", [True, False])
def test_any_drafting_gives_the_plain_text(decoder, target, rough, foreign, same_tokenizer):
    model = ModelDrafter(rough, target) if same_tokenizer else foreign
    speculating = decoder(model, LookupDrafter(), SelfDrafter(target))
    totals = np.zeros(3)

    @settings(max_examples=120)
    @given(
        st.integers(1, 150),
        st.integers(1, 40),
        SAMPLINGS,
        st.lists(ALLOWANCES, min_size=1),
        st.booleans(),
    )
    def check(length, max_tokens, sampling, allowances, grammar):
        def task():
            ends = frozenset({2, 90})
            return Task(
                (PROMPT * 3)[:length], max_tokens, ends, sampling, Cycle() if grammar else None
            )

        generation = speculating.start(task())
        for allowance in itertools.cycle(allowances):
            generation.step(allowance)
            if generation.finish:
                break
        generation.close()
        plain, stats = run(decoder(), task(), PLAIN), generation.stats
        assert (generation.tokens, generation.finish) == (plain.tokens, plain.finish)
        totals[:] += stats.accepted, stats.drafted - stats.accepted, stats.forced

    check()
    assert not speculating.failures
    assert totals.min() > 30, "drafts were accepted, rejected and forced"


@pytest.mark.parametrize(
    "sampling", [Sampling(), Sampling(temperature=1.0, seed=4), Sampling(temperature=1.0)]
)
def test_the_target_as_its_own_draft_is_always_right(decoder, target, sampling):
    sources = []
    task = Task(PROMPT, 20, sampling=sampling, on_token=lambda _, source: sources.append(source))
    stats = run(decoder(ModelDrafter(target, target)), task, Allowance(depth=4)).stats
    assert stats.accepted == stats.drafted >= 15
    assert stats.passes <= 5 and "corrected" not in sources


@pytest.mark.parametrize("at", range(1, 9))
def test_a_reply_can_end_anywhere_inside_a_block(decoder, target, at):
    task = Task(PROMPT[:9], 30, sampling=Sampling(presence_penalty=99.0))
    expected = run(decoder(), task, PLAIN).tokens[:at]
    for ending, finish in [
        ({"max_tokens": at}, "length"),
        ({"end_tokens": frozenset(expected[-1:])}, "stop"),
        ({"on_token": lambda token, _: token == expected[-1]}, "stop"),
    ]:
        reply = run(
            decoder(ModelDrafter(target, target)), replace(task, **ending), Allowance(depth=8)
        )
        assert (reply.tokens, reply.finish, reply.stats.output_tokens) == (expected, finish, at)
        assert reply.stats.passes == 1


def test_interleaved_replies_do_not_disturb_each_other(decoder, target, rough):
    shared = decoder(ModelDrafter(rough, target), LookupDrafter())
    tasks = [Task([*PROMPT, ending], 30) for ending in range(3)]
    generations = [shared.start(task) for task in tasks]
    while running := [generation for generation in generations if not generation.finish]:
        for generation in running:
            generation.step(Allowance(depth=3))
    assert [g.tokens for g in generations] == [run(decoder(), t, PLAIN).tokens for t in tasks]
    assert all(generation.stats.accepted for generation in generations)


def test_sequences_that_share_passes_get_the_text_that_they_get_alone(decoder, target, rough):
    shared, widths = decoder(ModelDrafter(rough, target), LookupDrafter()), set()

    @settings(max_examples=30)
    @given(
        st.lists(
            st.tuples(st.integers(1, 90), SAMPLINGS, ALLOWANCES, st.booleans()),
            min_size=2,
            max_size=8,
        )
    )
    def check(requests):
        def task(length, sampling, _, grammar):
            prompt, constraint = (PROMPT * 2)[:length], Cycle() if grammar else None
            return Task(prompt, 20, frozenset({90}), sampling, constraint)

        generations = {shared.start(task(*request)): request[2] for request in requests}
        while running := [each for each in generations if not each.finish]:
            plans = {g: plan for g in running if (plan := g.plan(generations[g], len(running)))}
            results = run_together(list(plans.values())) if plans else []
            for generation, result in zip(plans, results, strict=True):
                generation.commit(result)
                widths.add(result.width)
        for generation, request in zip(generations, requests, strict=True):
            generation.close()
            assert generation.tokens == run(decoder(), task(*request), PLAIN).tokens

    check()
    assert not shared.failures and min(widths) < 8 < max(widths)


def test_a_request_reuses_the_prefill_of_one_that_is_still_going(decoder):
    shared = decoder()
    first = shared.start(Task(PROMPT, 50))
    while not first.stats.output_tokens:
        first.step(PLAIN)
    second = run(shared, Task([*PROMPT, 8], 9), PLAIN)
    assert second.stats.cached_tokens == len(PROMPT)
    assert second.tokens == run(decoder(), Task([*PROMPT, 8], 9), PLAIN).tokens
    while not first.finish:
        first.step(PLAIN)
    assert first.tokens == run(decoder(), Task(PROMPT, 50), PLAIN).tokens


def test_a_generation_only_plans_its_passes(decoder, target, monkeypatch):
    expected = run(decoder(), Task(PROMPT, 12), PLAIN).tokens
    generation = decoder(LookupDrafter()).start(Task(PROMPT, 12))
    while not generation.finish:
        with monkeypatch.context() as barred:
            barred.setattr(target, "forward", None)
            planned = generation.plan(Allowance(depth=3))
        result = planned.run()
        with monkeypatch.context() as barred:
            barred.setattr(target, "forward", None)
            generation.commit(result)
    assert generation.tokens == expected


def test_a_failing_drafter_is_dropped_and_the_reply_goes_on(decoder):
    class Broken(Drafter):
        name, cost, asked = "model", 0.01, 0

        def propose(self, context):
            Broken.asked += 1
            raise RuntimeError("out of ideas")

    broken = decoder(Broken())
    reply = run(broken, Task(PROMPT, 9), Allowance(insist=True))
    assert reply.tokens == run(decoder(), Task(PROMPT, 9), PLAIN).tokens
    assert Broken.asked == 1 and "out of ideas" in broken.failures["model"]


@pytest.mark.parametrize(
    "shape", [{"vocab_size": 288}, {"vocab_size": 32}, {"max_position_embeddings": 70}]
)
def test_a_draft_with_other_padding_or_a_shorter_context(decoder, target, load, tmp_path, shape):
    odd = decoder(ModelDrafter(load(make_checkpoint(tmp_path, **shape)), target))
    reply = run(odd, Task(PROMPT, 30), Allowance(depth=3))
    assert reply.tokens == run(decoder(), Task(PROMPT, 30), PLAIN).tokens
    assert reply.stats.drafted and not odd.failures


def test_a_second_request_prefills_only_what_is_new(decoder):
    shared = decoder()
    first = run(shared, Task(PROMPT, 5), PLAIN)
    second = run(shared, Task([*PROMPT, *first.tokens, 8, 9], 5), PLAIN)
    assert (first.stats.cached_tokens, second.stats.cached_tokens) == (0, len(PROMPT) + 4)
