"""Logits do not depend on width, chunking, threads, or what the cache has been through."""

import itertools

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from specllm import kernels
from specllm.models.base import Feed
from tests.engine.tiny import FAMILIES, make_checkpoint

TOKENS = np.random.default_rng(0).integers(0, 259, 200).tolist()
DETOURS = st.sampled_from(
    ["none", "rejected draft", "half accepted", "fork", "abandoned fork", "restore"]
)
STEPS = st.lists(st.tuples(st.integers(1, 70), st.integers(1, 4), DETOURS), min_size=1, max_size=8)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    window = {"use_sliding_window": True, "sliding_window": 75, "max_window_layers": 1}
    return make_checkpoint(tmp_path_factory.mktemp("odd"), "qwen3", num_attention_heads=6, **window)


def one_at_a_time(model, tokens):
    kernels.set_threads(1)
    cache = model.new_cache()
    return np.vstack([model.forward(cache, [token]).logits for token in tokens])


@pytest.mark.parametrize("case", ["int4", "int8", "none", *FAMILIES])
def test_any_way_of_reading_gives_the_same_bits(folder, family_folder, load, kernel, case):
    model = load(family_folder(case), "int4") if case in FAMILIES else load(folder, case)
    expected = one_at_a_time(model, TOKENS)

    @settings(max_examples=12, suppress_health_check=list(HealthCheck))
    @given(STEPS)
    def check(steps):
        cache = model.new_cache()
        for width, threads, detour in steps:
            done = len(cache.tokens)
            kernels.set_threads(threads)
            if detour == "rejected draft":
                model.forward(cache, [5] * width, width)
                cache.rewind(done)
            elif detour == "half accepted":
                model.forward(cache, TOKENS[done : done + 3] + [5] * 4, 7)
                cache.rewind(min(done + 3, len(TOKENS)))
            elif detour == "fork":
                cache = cache.fork()
            elif detour == "abandoned fork":
                other = cache.fork()
                other.rewind(done // 2)
                model.forward(other, [6] * width)
            elif detour == "restore":
                cache = model.restore(cache.tokens, cache.arrays())
            done = len(cache.tokens)  # Layers that forget may have gone further back.
            if chunk := TOKENS[done : done + width]:
                outputs = (len(chunk) + 1) // 2 if threads == 2 else len(chunk)
                logits = model.forward(cache, chunk, outputs).logits
                assert logits.tobytes() == expected[: done + len(chunk)][-outputs:].tobytes()

    check()


@pytest.mark.parametrize("patience", [0, 1])
@pytest.mark.parametrize("family", [None, "qwen3.5", "gemma 4"])
def test_a_prefill_that_is_given_up_leaves_no_trace(folder, family_folder, load, family, patience):
    model, asked = load(family_folder(family) if family else folder, "int4"), itertools.count()
    cache = model.new_cache()
    model.prefill(cache, TOKENS[:40], lambda: False)
    model.prefill(cache, [7] * 50, lambda: next(asked) >= patience)
    assert cache.tokens == TOKENS[:40]
    logits = model.forward(cache, TOKENS[40:]).logits
    assert logits.tobytes() == one_at_a_time(model, TOKENS)[-1].tobytes()


def test_a_masked_pass_gives_the_same_bits_for_allowed_tokens(folder, load):
    model, only = load(folder), np.isin(np.arange(259), [3, 100, 258])
    logits = model.forward(model.new_cache(), TOKENS[:9], 9, only).logits
    assert logits[:, only].tobytes() == one_at_a_time(model, TOKENS[:9])[:, only].tobytes()
    assert np.isneginf(logits[:, 50]).all()


def test_sequences_that_share_a_pass_do_not_affect_each_other(folder, load):
    model, texts = load(folder), [TOKENS[:70], TOKENS[70:75], TOKENS[75:]]
    caches = [model.new_cache() for _ in texts]
    for cache, text in zip(caches, texts, strict=True):
        model.forward(cache, text[:-1], 0)
    together = model.forward_each(caches, [text[-1] for text in texts]).logits
    assert together.tobytes() == np.stack([one_at_a_time(model, t)[-1] for t in texts]).tobytes()


@pytest.mark.parametrize("widths", [(1, 1, 1, 1), (3, 1, 9), (17,) * 8, (70, 2)])
@pytest.mark.parametrize("family", [None, "qwen3.5", "gemma 4"])
def test_logits_do_not_depend_on_who_shares_the_pass(
    kernel, load, tiny_folder, family_folder, family, widths
):
    model = load(family_folder(family) if family else tiny_folder, "int4")

    def feeds():
        for at, width in enumerate(widths):
            cache = model.new_cache()
            model.forward(cache, list(range(3, 4 + 20 * at)), 0)
            yield Feed(cache, list(range(50 + at, 50 + at + width)), width, None)

    for shared, feed in zip(model.forward_together(list(feeds())), feeds(), strict=True):
        assert np.array_equal(shared.logits, model.forward(*feed).logits)
