"""Every native architecture gives the logits that transformers does."""

import json

import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM

from specllm.models.families import native_architecture
from tests.engine.tiny import SHAPE, make_checkpoint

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


def test_older_config_spelling(tmp_path, load):
    folder = make_checkpoint(tmp_path, rope_parameters=dict(LLAMA3))
    config = json.loads((folder / "config.json").read_text())
    config["rope_scaling"] = config.pop("rope_parameters")
    config["rope_theta"] = config["rope_scaling"].pop("rope_theta")
    (folder / "config.json").write_text(json.dumps(config))
    assert error_against_transformers(load(folder, "none"), folder) < 0.003


def test_real_model(smol_folder, load):
    tokens = list(range(1000, 1070))
    assert error_against_transformers(load(smol_folder, "none"), smol_folder, tokens) < 0.003


@pytest.mark.parametrize(
    "change",
    [
        {"model_type": "gemma2"},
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
