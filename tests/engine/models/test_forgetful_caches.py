"""Recurrent and sliding-window layers: how far they rewind, what they free, and what is saved."""

import numpy as np
import pytest

from specllm.errors import CorruptFileError
from specllm.models import weights
from specllm.models.cache.prefixes import PrefixCache
from specllm.models.load import load_model

TOKENS = np.random.default_rng(0).integers(3, 259, 700).tolist()


@pytest.fixture(params=["qwen3.5", "gemma 3", "gemma 4"])
def model(request, family_folder, load):
    return load(family_folder(request.param))


def finish(model, cache, tokens):
    """Feed what the cache lacks of `tokens`, and check the result against a fresh cache's."""
    assert cache.tokens == tokens[: len(cache.tokens)]
    model.prefill(cache, tokens[len(cache.tokens) : -1], lambda: False)
    logits = model.forward(cache, tokens[-1:]).logits
    assert logits.tobytes() == model.forward(model.new_cache(), tokens).logits.tobytes()
    return cache


def test_rejected_drafts_cost_no_accepted_token(model):
    cache = finish(model, model.new_cache(), TOKENS[:300])
    for accepted in (0, 16, 5, 1):
        done = len(cache.tokens)
        model.forward(cache, TOKENS[done : done + 1 + accepted] + [1] * (16 - accepted), 17)
        cache.rewind(done + 1 + accepted)
        assert len(cache.tokens) == done + 1 + accepted
    finish(model, cache, TOKENS[:330])


def test_a_draft_model_can_take_back_tokens_that_it_was_fed_one_by_one(model):
    cache = finish(model, model.new_cache(), TOKENS[:300])
    cache.expect_rewinds(16)
    for _ in range(16):
        model.forward(cache, [1])
    cache.rewind(300)
    assert len(cache.tokens) == 300
    finish(model, cache, TOKENS[:305])


def test_a_follow_up_that_respells_the_last_reply_starts_near_the_prompts_end(model):
    prefixes, cache = PrefixCache(model, 1 << 30), finish(model, model.new_cache(), TOKENS[:300])
    for token in TOKENS[300:500]:
        model.forward(cache, [token])
    prefixes.store(cache)
    follow_up = [*TOKENS[:296], 1, 2, 3]
    cache, _ = prefixes.checkout(follow_up)
    assert len(cache.tokens) == 296
    finish(model, cache, follow_up)


def test_where_prompts_have_parted_once_the_next_starts(model):
    prefixes, found = PrefixCache(model, 1 << 30), []
    for ending in range(3):
        prompt = TOKENS[:333] + [ending] * 250
        cache, _ = prefixes.checkout(prompt[:-1])
        found.append(len(cache.tokens))
        prefixes.store(finish(model, cache, prompt))
    assert found == [0, 0, 333]


def test_a_pin_comes_back_from_disk_with_its_state(model, tmp_path):
    cache = model.new_cache()
    model.forward(cache, TOKENS[:400], 0)
    PrefixCache(model, 0, tmp_path).pin("home", cache)
    prompt = [*TOKENS[:398], 1, 2, 3]
    cache, _ = PrefixCache(model, 0, tmp_path).checkout(prompt)
    assert len(cache.tokens) == 398
    finish(model, cache, prompt)


def test_a_long_reply_grows_only_by_what_is_kept_for_good(model):
    cache, sizes = model.new_cache(), {}
    for token in TOKENS:
        model.forward(cache, [token])
        sizes[len(cache.tokens)] = sum(cache.parts().values())
    assert sizes[640] - sizes[320] == 320 * model.cache_bytes_per_token
    assert all(size <= model.cache_bytes(length + 64) for length, size in sizes.items())


def test_layer_embeddings_stay_on_disk_and_are_still_checked(family_folder, tmp_path):
    model = load_model(family_folder("gemma 4"), "int8", tmp_path)
    (path,) = tmp_path.glob("*.weights")
    table_bytes = 272 * 6 * 34  # Rows in whole tiles, six layers, and a block of int8 for each.
    resident = model.embedding.data.base.nbytes
    assert resident <= path.stat().st_size - table_bytes + 64
    with path.open("r+b") as file:
        file.seek(model.weights.layer_embedding.extent._start + 100)
        file.write(b"damage")
    with pytest.raises(CorruptFileError, match="checksum"):
        weights.read(path)
    path.unlink()
    assert np.isfinite(model.forward(model.new_cache(), TOKENS[:5]).logits).all()
