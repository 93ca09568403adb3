import gc
import json
import shutil
import weakref

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModelForCausalLM

from specllm import kernels
from specllm.decoding.control.controller import Controller
from specllm.decoding.decoder import Decoder
from specllm.decoding.drafters.model import ModelDrafter
from specllm.decoding.task import PLAIN, Allowance, Task
from specllm.errors import ModelError, NewerFormatError
from specllm.models.cache.prefixes import PrefixCache
from specllm.models.load import load_model
from specllm.models.torch import weights as torch_weights
from specllm.models.torch.backend import load_torch_model
from specllm.models.torch.cache import MAX_CHECKPOINTS, MAX_RECOMPUTED
from tests.engine.tiny import make_checkpoint

SLIDING, HYBRID = "gemma2", "qwen3_5_text"
ARCHITECTURES = {
    SLIDING: {"sliding_window": 8, "layer_types": ["sliding_attention", "full_attention"]},
    HYBRID: {
        "layer_types": ["linear_attention", "full_attention"],
        "linear_key_head_dim": 16,
        "linear_value_head_dim": 16,
        "linear_num_key_heads": 2,
        "linear_num_value_heads": 4,
    },
    "gpt2": {},
    "qwen3_moe": {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 32},
    "mamba": {},  # Continues one token at a time.
    "rwkv": {},  # Has a state of its own kind.
    "recurrent_gemma": {"num_hidden_layers": 3, "attention_window_size": 8},
}
TOKENS = np.random.default_rng(0).integers(3, 259, 700).tolist()


@pytest.fixture(scope="module")
def folder_of(tmp_path_factory):
    root = tmp_path_factory.mktemp("torch")

    def get(arch):
        if not (root / arch).exists():
            make_checkpoint(root / arch, arch, **ARCHITECTURES[arch])
        return root / arch

    return get


@pytest.fixture
def unquantised(folder_of, tmp_path, monkeypatch):
    """Loads a model as an install with no compiler does."""
    monkeypatch.setattr(kernels, "available", lambda: False)
    return lambda arch: load_model(folder_of(arch), "int8", tmp_path)


def reference(folder, tokens):
    with torch.no_grad():
        return (
            AutoModelForCausalLM.from_pretrained(folder)(torch.tensor([tokens])).logits[0].numpy()
        )


def reply(decoder, task, allowance=PLAIN):
    generation = decoder.start(task)
    while not generation.finish:
        generation.step(allowance)
    generation.close()
    return generation


def decoder_of(model, folder=None):
    return Decoder(model, PrefixCache(model, 1 << 28, folder), Controller())


@pytest.mark.parametrize("arch", ARCHITECTURES)
def test_logits_survive_rewinding_forking_and_restoring(unquantised, folder_of, arch):
    model, expected = unquantised(arch), reference(folder_of(arch), TOKENS[:40])

    def check(cache, end, outputs):
        logits = model.forward(cache, TOKENS[len(cache.tokens) : end], outputs).logits
        np.testing.assert_allclose(logits, expected[end - outputs : end], atol=2e-3)

    cache = model.new_cache()
    check(cache, 20, 0)
    twin = cache.fork()
    model.forward(cache, [*TOKENS[20:22], 9, 9], 4)
    cache.rewind(22)
    assert cache.tokens in (TOKENS[:20], TOKENS[:22])
    restored = model.restore(cache.tokens, cache.arrays())
    for each in (cache, twin, restored):
        check(each, 39, 3)
        check(each, 40, 1)
    cache.rewind(0)
    check(cache, 3, 3)


def test_a_sliding_window_returns_to_any_token(unquantised):
    model = unquantised(SLIDING)
    cache = model.new_cache()
    expected = model.forward(cache, TOKENS[:60], 60).logits
    assert cache.fork().parts() == cache.parts()
    assert sum(cache.parts().values()) >= 60 * model.cache_bytes_per_token > 0
    cache.rewind(17)
    np.testing.assert_allclose(
        model.forward(cache, TOKENS[17:18]).logits[0], expected[17], atol=2e-3
    )


def test_rereading_stays_bounded_when_every_draft_fails(unquantised):
    model = unquantised(HYBRID)
    cache = model.new_cache()
    for length in range(30, 90):
        model.forward(cache, [*TOKENS[len(cache.tokens) : length], 9, 9, 9], 4)
        cache.rewind(length)
        assert length - len(cache.tokens) <= MAX_RECOMPUTED
        assert len(cache.marks) <= MAX_CHECKPOINTS


@pytest.mark.parametrize("arch", [SLIDING, HYBRID])
def test_speculation_gives_the_plain_text(unquantised, tiny_draft_folder, tmp_path, arch):
    model, task = unquantised(arch), Task(TOKENS[:30], 24)
    plain = reply(decoder_of(model), task)
    for draft in (model, load_model(tiny_draft_folder, "int8", tmp_path)):
        decoder = decoder_of(model)
        decoder.drafters["model"] = ModelDrafter(draft, model)
        drafted = reply(decoder, task, Allowance(insist=True, depth=3))
        assert drafted.tokens == plain.tokens
        assert drafted.stats.drafted and not decoder.failures
        assert drafted.stats.accepted or draft is not model


@pytest.mark.parametrize("arch", [SLIDING, HYBRID])
def test_a_shared_prefix_is_reused(unquantised, arch):
    model = unquantised(arch)
    decoder = decoder_of(model)
    tasks = [Task(TOKENS[:500] + [100 + i] * 30, 4) for i in range(4)]
    replies = [reply(decoder, task) for task in tasks]
    assert replies[1].stats.cached_tokens >= 300
    assert replies[3].stats.cached_tokens >= 500 - 4 * MAX_RECOMPUTED
    assert replies[3].tokens == reply(decoder_of(model), tasks[3]).tokens


@pytest.mark.parametrize("arch", [SLIDING, HYBRID])
def test_a_pin_survives_a_restart(folder_of, tmp_path, arch):
    def start():
        return decoder_of(load_model(folder_of(arch), "int8", tmp_path), tmp_path / "pins")

    first, task = start(), Task(TOKENS[:60], 6)
    reply(first, Task(TOKENS[:50], 0, pin="home"))
    again = reply(start(), task)
    assert again.stats.cached_tokens == 50
    assert again.tokens == reply(first, task).tokens


@pytest.mark.parametrize("arch", [SLIDING, HYBRID, "mamba"])
def test_quantised_layers(folder_of, tmp_path, arch):
    expected, sizes = reference(folder_of(arch), TOKENS[:24]), []
    for quant, least in (("none", 0.999), ("int8", 0.98), ("int4", 0.7)):
        model = load_model(folder_of(arch), quant, tmp_path)
        logits = model.forward(model.new_cache(), TOKENS[:24], 24).logits
        assert np.corrcoef(logits.ravel(), expected.ravel())[0, 1] > least
        sizes.append(model.nbytes)
    assert sizes[0] > sizes[1] > sizes[2]


def test_products_run_on_our_kernels_beside_one_torch_thread(folder_of, tmp_path, monkeypatch):
    model, seen = load_model(folder_of(SLIDING), "int4", tmp_path), []

    def matmul(matrix, x):
        seen.append(torch.get_num_threads())
        return kernels.matmul(matrix, x)

    monkeypatch.setattr(torch_weights, "matmul", matmul)
    model.forward(model.new_cache(), [5])
    assert seen == [1] * (2 * 7 + 1)


def test_a_recurrent_layers_output_keeps_8_bits(folder_of, tmp_path):
    load_model(folder_of(HYBRID), "int4", tmp_path)
    [path] = tmp_path.glob("*-torch-int4.weights")
    matrices = torch_weights.read_arrays(path, torch_weights.FORMAT_VERSION)[0]["matrices"]
    wide = [name for name, (_, _, bits) in matrices.items() if bits == 8 and "layers" in name]
    assert wide == ["model.layers.0.linear_attn.out_proj"]


def test_weights_are_converted_once_and_rebuilt_when_damaged(folder_of, tmp_path):
    def conversions():
        steps = []
        load_model(folder_of(SLIDING), "int4", tmp_path, progress=lambda *step: steps.append(step))
        return steps

    done, total = conversions()[-1]
    assert done == total and not conversions()
    [path] = tmp_path.glob("*-torch-int4.weights")
    path.write_bytes(path.read_bytes()[:-100])
    assert conversions()
    torch_weights.write_arrays(path, torch_weights.FORMAT_VERSION + 1, {}, [])
    with pytest.raises(NewerFormatError):
        conversions()


def test_dropping_the_model_frees_its_weights(folder_of, tmp_path):
    model = load_model(folder_of(SLIDING), "int4", tmp_path)
    matrix = weakref.ref(model._network.lm_head.weight.matrix)
    gc.disable()
    try:
        del model
        assert matrix() is None
    finally:
        gc.enable()


def test_unusable_devices(folder_of, tmp_path):
    for device, message in (("cuda:99", "Use --device cpu"), ("abacus", "unknown")):
        with pytest.raises(ModelError, match=message):
            load_torch_model(folder_of(SLIDING), "int8", tmp_path, device)


def test_a_checkpoints_own_code_never_runs(folder_of, tmp_path):
    folder = shutil.copytree(folder_of("gpt2"), tmp_path / "custom")
    classes = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(ModelError, match="never run"):
        load_torch_model(folder, "int8", tmp_path)
    assert not (tmp_path / "ran").exists()


def test_pickles_and_missing_tensors_are_refused(folder_of, tmp_path):
    folder = shutil.copytree(folder_of(SLIDING), tmp_path / "broken")
    tensors = load_file(folder_of(SLIDING) / "model.safetensors")
    del tensors["model.norm.weight"]
    save_file(tensors, folder / "model.safetensors")
    with pytest.raises(ModelError, match=r"lacks the tensor model\.norm\.weight"):
        load_torch_model(folder, "int8", tmp_path)
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(ModelError, match="Pickled"):
        load_torch_model(folder, "int8", tmp_path)
