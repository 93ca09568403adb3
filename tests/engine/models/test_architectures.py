"""Every native architecture gives the logits that transformers does."""

import json

import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM

from specllm.errors import ModelError
from specllm.models.families import native_architecture
from specllm.models.sizes import sizes_of
from specllm.registry.catalogue import catalogue
from tests.engine.tiny import FAMILIES, SHAPE, make_checkpoint, make_family, rewrite

TOKENS = np.random.default_rng(0).integers(3, 259, 150).tolist()
STRETCHED = {"rope_theta": 500.0, "factor": 4.0, "original_max_position_embeddings": 64}
LLAMA3 = {"rope_type": "llama3", "low_freq_factor": 1.0, "high_freq_factor": 4.0, **STRETCHED}
GRANITE = {
    "embedding_multiplier": 3.0,
    "residual_multiplier": 0.4,
    "attention_multiplier": 0.1,
    "logits_scaling": 2.0,
}
SLIDING = {"use_sliding_window": True, "sliding_window": 20}
CASES = {
    "llama": ("llama", {}),
    "tied, with biases": (
        "llama",
        {"tie_word_embeddings": True, "attention_bias": True, "mlp_bias": True},
    ),
    "linear rope": ("llama", {"rope_parameters": {"rope_type": "linear", "factor": 3.0}}),
    "dynamic rope": ("llama", {"rope_parameters": {"rope_type": "dynamic", "factor": 3.0}}),
    "llama3 rope": ("llama", {"rope_parameters": LLAMA3}),
    "yarn": ("qwen2", {"rope_parameters": {"rope_type": "yarn", **STRETCHED}}),
    "mistral": ("mistral", {"sliding_window": 70}),
    "qwen2": ("qwen2", {**SLIDING, "max_window_layers": 1}),
    "qwen3": ("qwen3", {"head_dim": 48}),
    "smollm3": ("smollm3", {**SLIDING, "no_rope_layer_interval": 2}),
    "granite": ("granite", GRANITE),
    "granite 4.1 3b, narrowed": (
        "granite",
        {
            k: v
            for k, v in catalogue()["ibm-granite/granite-4.1-3b"].shape.items()
            if k != "model_type"
        }
        | {"hidden_size": 320, "intermediate_size": 96, "vocab_size": 259, "num_hidden_layers": 2}
        | {"num_attention_heads": 5, "num_key_value_heads": 1, "head_dim": 64}
        | {"embedding_multiplier": 12.0, "logits_scaling": 10.0},
    ),
    "granite 4": (
        "granitemoehybrid",
        {
            **GRANITE,
            "num_local_experts": 0,
            "shared_intermediate_size": 128,
            "layer_types": ["attention"] * 2,
            "position_embedding_type": "rope",
        },
    ),
}


def error_against_transformers(model, folder, tokens=TOKENS):
    reference = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    with torch.no_grad():
        expected = reference(torch.tensor([tokens]), use_cache=False).logits[0].numpy()
    assert model.backend == "native"
    logits = model.forward(model.new_cache(), tokens, len(tokens)).logits
    return np.linalg.norm(logits - expected) / np.linalg.norm(expected)


@pytest.mark.parametrize(("arch", "config"), CASES.values(), ids=CASES)
def test_logits_match(tmp_path, load, arch, config):
    folder = make_checkpoint(tmp_path, arch, **config)
    assert error_against_transformers(load(folder, "none"), folder) < 0.003


@pytest.mark.parametrize(("quant", "limit"), [("int8", 0.05), ("int4", 0.5)])
def test_quantised_logits_stay_close(tiny_folder, load, quant, limit):
    assert error_against_transformers(load(tiny_folder, quant), tiny_folder) < limit


@pytest.mark.parametrize("name", FAMILIES)
@pytest.mark.full
def test_a_family_matches_on_every_kernel(family_folder, load, kernel, name):
    folder = family_folder(name)
    assert error_against_transformers(load(folder, "none"), folder) < 0.003


@pytest.mark.parametrize("name", FAMILIES)
@pytest.mark.full
def test_a_family_can_be_quantised_and_its_size_is_known_in_advance(family_folder, load, name):
    folder = family_folder(name)
    errors = [error_against_transformers(load(folder, quant), folder) for quant in ("int8", "int4")]
    # Unrelated logits would be 1.4 apart. Sixteen times the levels should give a far smaller error.
    assert 4 * errors[0] < errors[1] < 1
    model, config = load(folder, "int4"), json.loads((folder / "config.json").read_text())
    sizes = sizes_of(config, 0, "int4")
    size, per_token = sizes.weights, sizes.cache_per_token
    assert (size, per_token) == (pytest.approx(model.nbytes, rel=0.03), model.cache_bytes_per_token)


@pytest.mark.parametrize(
    ("name", "config"),
    [
        ("qwen3.5", {"layer_types": ["full_attention", "linear_attention"] * 2}),
        ("qwen3.5", {"linear_key_head_dim": 128, "linear_value_head_dim": 128}),
        ("gemma 4", {"hidden_size_per_layer_input": 0, "num_kv_shared_layers": 0}),
        ("gemma 4", {"global_head_dim": 512, "num_attention_heads": 8}),
    ],
)
@pytest.mark.full
def test_a_familys_variants_match(tmp_path, load, name, config):
    folder = make_family(tmp_path, name, **config)
    assert error_against_transformers(load(folder, "none"), folder) < 0.003


@pytest.mark.parametrize(
    ("name", "outer", "start"),
    [
        ("qwen3.5", "qwen3_5", "model.language_model."),
        ("gemma 3", "gemma3", "language_model.model."),
        ("gemma 4", "gemma4", "model.language_model."),
        ("ministral 3", "mistral3", "language_model.model."),
    ],
)
def test_the_language_model_is_found_inside_one_that_also_sees(tmp_path, load, name, outer, start):
    def moved(tensors):
        head = start.partition("model.")[0] and "language_model."
        inner = {(start + k[6:] if k[:6] == "model." else head + k): v for k, v in tensors.items()}
        return inner | {"vision_tower.patches.weight": torch.ones(3, 5)}

    def logits():
        model = load(tmp_path)
        return model.backend, model.forward(model.new_cache(), TOKENS).logits.tobytes()

    make_family(tmp_path, name)
    alone = logits()
    # The outer settings do not always agree with the inner about tied weights.
    rewrite(
        tmp_path,
        moved,
        lambda c: {"model_type": outer, "text_config": c, "tie_word_embeddings": True},
    )
    assert logits() == alone and alone[0] == "native"


def test_gemmas_as_first_published(tmp_path, load):
    """Those files leave out the defaults, and spell the rest as transformers 4 did."""

    def older(config):
        kept = {key: config[key] for key in (*SHAPE, "model_type", "sliding_window")}
        scaling = {"rope_type": "linear", "factor": 8.0}
        return kept | {
            "sliding_window_pattern": 2,
            "rope_scaling": scaling,
            "rope_local_base_freq": 90.0,
        }

    folder = rewrite(make_family(tmp_path / "3", "gemma 3"), config=older)
    assert error_against_transformers(load(folder, "none"), folder) < 0.003
    folder = rewrite(
        make_family(tmp_path / "4", "gemma 4"),
        config=lambda c: (
            {k: v for k, v in c.items() if k != "per_layer_config"} | {"global_head_dim": 32}
        ),
    )
    assert error_against_transformers(load(folder, "none"), folder) < 0.003


def to_fp8(folder, block):
    """Quantise a checkpoint's layers, and return the tensors that it then stands for."""
    meant = {}

    def quantised(tensors):
        meant.update(tensors)
        for name in [name for name in tensors if name.endswith("_proj.weight")]:
            rows, cols = tensors[name].shape
            grid = (-(-rows // block[0]), -(-cols // block[1])) if block else ()
            scales = each = (1 + torch.rand(grid)) / 300
            if block:
                each = torch.kron(scales, torch.ones(block))[:rows, :cols]
            tensors[name] = (tensors[name] / each).to(torch.float8_e4m3fn)
            tensors[f"{name}_scale_inv"], meant[name] = scales, tensors[name].float() * each
            tensors[name.replace("weight", "activation_scale")] = torch.tensor(0.5)
        return tensors

    method = {"quant_method": "fp8", "activation_scheme": "static", "weight_block_size": block}
    rewrite(folder, quantised, lambda config: config | {"quantization_config": method})
    return meant


@pytest.mark.parametrize("block", [None, (48, 32)])
def test_fp8_is_read_as_the_numbers_that_it_stands_for(tmp_path, load, block):
    folder, plain = (make_family(tmp_path / name, "ministral 3") for name in ("fp8", "plain"))
    meant = to_fp8(folder, block)
    rewrite(plain, lambda _: meant)
    assert error_against_transformers(load(folder, "none"), plain) < 0.003


def without_scales(tensors):
    return {name: each for name, each in tensors.items() if "scale" not in name}


@pytest.mark.parametrize(
    ("tensors", "settings", "cause"),
    [
        (dict, {"quantization_config": {"quant_method": "awq"}}, "quantised, with awq"),
        (
            dict,
            {"quantization_config": {"quant_method": "compressed-tensors"}},
            "compressed-tensors",
        ),
        (dict, {"quantization_config": None, "quantization": {"bits": 4}}, "with mlx"),
        (
            dict,
            {"quantization_config": {"quant_method": "fp8", "weight_block_size": [8, 8]}},
            "no scales",
        ),
        (without_scales, {"quantization_config": None}, "FP8, with no scales"),
    ],
)
def test_other_quantised_checkpoints_are_refused_by_name(tmp_path, load, tensors, settings, cause):
    to_fp8(make_checkpoint(tmp_path), (48, 32))
    with pytest.raises(ModelError, match=cause):
        load(rewrite(tmp_path, tensors, lambda config: config | settings))


def test_older_config_spelling(tmp_path, load):
    folder = make_checkpoint(tmp_path, rope_parameters=dict(LLAMA3))
    config = json.loads((folder / "config.json").read_text())
    config["rope_scaling"] = config.pop("rope_parameters")
    config["rope_theta"] = config["rope_scaling"].pop("rope_theta")
    (folder / "config.json").write_text(json.dumps(config))
    assert error_against_transformers(load(folder, "none"), folder) < 0.003


@pytest.mark.full
def test_real_model(smol_folder, load):
    tokens = list(range(1000, 1070))
    assert error_against_transformers(load(smol_folder, "none"), smol_folder, tokens) < 0.003


@pytest.mark.parametrize(
    "change",
    [
        {"model_type": "gemma2"},
        {"model_type": "gemma4_text", "enable_moe_block": True},
        {"model_type": "gemma3_text", "attn_logit_softcapping": 50},
        {"model_type": "mistral3", "text_config": {"model_type": "mistral", **SHAPE}},
        {"hidden_act": "gelu"},
        {"hidden_size": 48},
        {"layer_types": ["mamba", "attention"]},
        {"rope_scaling": {"rope_type": "longrope"}},
    ],
)
def test_other_models_are_left_to_torch(change):
    config = {"model_type": "llama", **SHAPE}
    assert native_architecture(config)
    assert native_architecture(config | change) is None
