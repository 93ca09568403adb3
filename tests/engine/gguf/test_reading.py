"""Tiny GGUF files, against the checkpoints that they were written from."""

import json
import struct

import gguf
import numpy as np
import pytest
from tokenizers import Tokenizer, pre_tokenizers

from harness.gguf_files import finish, write_gguf
from specllm.errors import ModelError
from specllm.kernels.matrix import pack
from specllm.models.load import load_model
from specllm.models.sources import open_source
from specllm.models.sources.gguf.blocks import packing_for, to_blocks, to_floats
from specllm.models.sources.gguf.header import read_header
from specllm.models.sources.gguf.tokenizer import chat_files
from tests.engine.chat.kit import CORPUS, SPECIAL, train
from tests.engine.tiny import FAMILIES, make_checkpoint

TOKENS = np.random.default_rng(0).integers(0, 259, 90).tolist()
SCALES = {"embedding_multiplier": 3, "residual_multiplier": 0.5, "attention_multiplier": 0.125}
YARN = {"rope_type": "yarn", "factor": 4.0, "original_max_position_embeddings": 32}
LLAMA3 = YARN | {"rope_type": "llama3", "low_freq_factor": 1.0, "high_freq_factor": 4.0}
JOINED = {"attn_qkv_gate": ("attn_qkv", "attn_gate"), "ssm_beta_alpha": ("ssm_beta", "ssm_alpha")}


def logits(model):
    return model.forward(model.new_cache(), TOKENS, len(TOKENS)).logits


def add_yarn(writer):
    writer.add_rope_scaling_type(gguf.RopeScalingType.YARN)
    writer.add_rope_scaling_factor(4)
    writer.add_rope_scaling_orig_ctx_len(32)


def add_divisors(writer):
    turns = 32 * 10000.0 ** -np.linspace(0, 1, 8, endpoint=False) / (2 * np.pi)
    kept = np.clip((turns - 1) / 3, 0, 1)
    writer.add_tensor("rope_freqs.weight", (1 / (kept + (1 - kept) / 4)).astype(np.float32))


@pytest.mark.parametrize(
    ("arch", "config", "edit"),
    [
        ("llama", {"attention_bias": True}, None),
        ("llama", {"rope_parameters": LLAMA3 | {"rope_theta": 1e4}}, add_divisors),
        ("smollm3", {"num_hidden_layers": 4}, None),
        ("qwen2", {"rope_parameters": YARN | {"rope_theta": 1e4}}, None),
        ("qwen3", {"head_dim": 32}, None),
        ("granite", SCALES | {"logits_scaling": 2}, None),
    ],
)
def test_a_float_file_gives_its_checkpoints_logits(tmp_path, load, arch, config, edit):
    folder = make_checkpoint(tmp_path / "model", arch, **config)
    path = write_gguf(folder, tmp_path / "model.gguf", "F32", edit=edit)
    np.testing.assert_allclose(logits(load(path, "none")), logits(load(folder, "none")), atol=5e-3)


@pytest.mark.parametrize("name", FAMILIES)
def test_each_family_gives_its_checkpoints_logits(tmp_path, family_folder, load, name):
    original = load(family_folder(name), "none")
    model = load(write_gguf(family_folder(name), tmp_path / "model.gguf", "F32"), "none")
    np.testing.assert_allclose(logits(model), logits(original), atol=0.02)
    assert model.weights.matrices.keys() == original.weights.matrices.keys()
    for key, vector in original.weights.vectors.items():
        np.testing.assert_allclose(
            np.sort(model.weights.vectors[key], None), np.sort(vector, None), atol=1e-5
        )
    path = write_gguf(family_folder(name), tmp_path / "q8.gguf", "Q8_0")
    models = load(path), load(family_folder(name), "int8")
    repacked, converted = (np.abs(logits(each) - logits(original)).mean() for each in models)
    assert repacked < 2 * converted  # Q8_0 has our levels, with a less careful choice of scales.


def test_tensors_that_llama_cpp_has_joined_are_parted_again(tmp_path, family_folder, load):
    def join(writer):
        tensors = writer.tensors[0]
        for layer in ("blk.0", "blk.2"):
            for whole, parts in JOINED.items():
                data = np.vstack([tensors.pop(f"{layer}.{part}.weight").tensor for part in parts])
                writer.add_tensor(
                    f"{layer}.{whole}.weight", data, raw_dtype=gguf.GGMLQuantizationType.Q8_0
                )

    apart, joined = (
        write_gguf(family_folder("qwen3.5"), tmp_path / f"{i}.gguf", "Q8_0", edit=edit)
        for i, edit in enumerate((None, join))
    )
    assert logits(load(joined)).tobytes() == logits(load(apart)).tobytes()


@pytest.mark.parametrize("kind", ["llama", "gemma4"])
def test_a_sentencepiece_vocabulary_gives_the_originals_tokens(tmp_path, kind):
    original = train(sentencepiece=True, tags=[])
    original.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="never", split=False)
    model = json.loads(original.to_str())["model"]
    pieces, ranks = sorted(model["vocab"], key=model["vocab"].get), [*map("".join, model["merges"])]
    writer = gguf.GGUFWriter(tmp_path / "vocabulary.gguf", "llama")
    writer.add_tokenizer_model(kind)
    writer.add_token_list(pieces)
    writer.add_token_types([3 if p in SPECIAL else 6 if p.startswith("<0x") else 1 for p in pieces])
    writer.add_token_scores([-float(ranks.index(p)) if p in ranks else -1e3 for p in pieces])
    writer.add_add_space_prefix(False)
    if kind == "gemma4":
        writer.add_token_merges([" ".join(pair) for pair in model["merges"]])
    finish(writer)
    files = chat_files(read_header(tmp_path / "vocabulary.gguf", "").fields)
    ours = Tokenizer.from_buffer(files["tokenizer.json"])
    for text in (*CORPUS, "Größe  客厅灯 بت<|im_end|> on"):
        assert ours.encode(text).ids == original.encode(text).ids
        assert ours.decode(ours.encode(text).ids, False) == text


@pytest.mark.parametrize("kind", ["F16", "BF16"])
def test_a_float_file_is_quantised_as_asked(tmp_path, tiny_folder, load, kind):
    path = write_gguf(tiny_folder, tmp_path / "model.gguf", kind)
    assert [load(path, quant).weights.matrices["0.up"].bits for quant in ("int4", "int8")] == [4, 8]
    assert np.abs(logits(load(path)) - logits(load(tiny_folder))).mean() < 0.05


def stored(path, *modules):
    tensors = {tensor.name: tensor for tensor in gguf.GGUFReader(path).tensors}
    parts = (tensors[f"{module}.weight"] for module in modules)
    return np.vstack([gguf.quants.dequantize(part.data, part.tensor_type) for part in parts])


@pytest.mark.parametrize(("kind", "quant"), [("Q4_0", "int4"), ("Q8_0", "int8")])
def test_q4_0_and_q8_0_lose_nothing_whatever_is_asked(tmp_path, tiny_folder, load, kind, quant):
    path = write_gguf(tiny_folder, tmp_path / "model.gguf", kind)
    model, source = load(path, "none"), open_source(path)
    for name, modules in (
        ("embedding", ["token_embd"]),
        ("1.up", ["blk.1.ffn_gate", "blk.1.ffn_up"]),
        ("0.down", ["blk.0.ffn_down"]),
    ):
        matrix = model.weights.matrices[name]
        np.testing.assert_array_equal(matrix.take(range(matrix.rows)), stored(path, *modules))
    assert source.quant == quant and source.weight_bytes == pytest.approx(model.nbytes, rel=0.05)


def test_a_mixed_file_keeps_each_matrix_as_narrow_as_its_parts_allow(tmp_path, tiny_folder, load):
    others = {"attn_v": "Q5_0", "ffn_down": "Q5_1", "attn_output": "F16"}
    path = write_gguf(tiny_folder, tmp_path / "model.gguf", "Q4_1", others)
    matrices = load(path).weights.matrices
    narrow = {name for name, matrix in matrices.items() if matrix.bits == 4}
    assert narrow == {"0.up", "1.up"}
    for name, modules in (("0.up", ["ffn_gate", "ffn_up"]), ("0.down", ["ffn_down"])):
        expected = stored(path, *(f"blk.0.{module}" for module in modules))
        # Within half a step of int8, which is also far more than a shift's rounding.
        limit = np.abs(expected).max() / 240
        np.testing.assert_allclose(matrices[name].take(range(len(expected))), expected, atol=limit)


def refusal(path):
    with pytest.raises(ModelError) as caught:
        load_model(path, "int8", path.parent / "weights")
    assert path.name in str(caught.value) and not list(path.parent.glob("weights/*"))
    return str(caught.value)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda w: w.add_string("general.architecture", "mamba"), "architecture 'mamba'"),
        (lambda w: w.add_uint16("split.count", 2), "split model"),
        (lambda w: w.add_tokenizer_model("t5"), "tokenizer of the kind 't5'"),
        (lambda w: w.add_tokenizer_pre("viking"), "rules called 'viking'"),
        (lambda w: w.add_rope_dimension_count(8), "rope.dimension_count"),
        (lambda w: w.add_head_count([4, 2]), "not one number"),
        (lambda w: (add_yarn(w), w.add_rope_scaling_yarn_log_mul(0.1)), "yarn_log_multiplier"),
        (lambda w: w.add_rope_scaling_type(gguf.RopeScalingType.LONGROPE), "cannot run"),
        (lambda w: w.add_tensor("blk.0.ffn_gate_inp.weight", np.ones(4, "f4")), "ffn_gate_inp"),
        (lambda w: w.add_block_count(3), "lacks the tensor"),
        (lambda w: w.kv_data[0].pop("llama.embedding_length"), "lacks its embedding_length"),
    ],
)
def test_what_cannot_be_run_is_refused_by_name(tmp_path, tiny_folder, edit, cause):
    assert cause in refusal(write_gguf(tiny_folder, tmp_path / "model.gguf", "Q8_0", edit=edit))


@pytest.mark.parametrize(("number", "cause"), [(20, "type IQ4_NL"), (99, "unknown type: 99")])
def test_a_type_that_is_not_read_is_named(tmp_path, tiny_folder, number, cause):
    path = write_gguf(tiny_folder, tmp_path / "model.gguf", "Q4_0")
    content = bytearray(path.read_bytes())
    name = b"token_embd.weight"  # Two lengths and their count follow it, and then its type.
    struct.pack_into("<I", content, content.index(name) + len(name) + 20, number)
    path.write_bytes(content)
    assert cause in refusal(path)


def test_a_file_that_is_cut_anywhere_says_so(tmp_path, tiny_folder):
    content = write_gguf(tiny_folder, tmp_path / "whole.gguf", "Q4_0").read_bytes()
    for length in (*range(4, 9000, 211), *range(9000, len(content) - 32, 4001)):
        (path := tmp_path / f"{length}.gguf").write_bytes(content[:length])
        assert "cut short" in refusal(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "git-lfs pointer"),
        (b"<!DOCTYPE html>", "not a GGUF file"),
        (b"", "not a GGUF file"),
        (b"GGUF" + struct.pack("<IQQ", 1, 0, 0), "version"),
        (b"GGUF" + struct.pack(">IQQ", 3, 0, 0), "big-endian"),
    ],
)
def test_what_is_no_model_says_what_it_is(tmp_path, content, cause):
    (path := tmp_path / "model.gguf").write_bytes(content)
    assert cause in refusal(path)


def test_q4_k_keeps_the_weights_that_the_gguf_package_reads():
    data = np.random.default_rng(0).integers(0, 256, (20, 3, 144), np.uint8)
    data.view(np.float16)[:, :, :2] = 0.001
    data = data.reshape(20, -1)
    matrix = pack(*to_blocks(data, "Q4_K", packing_for(["Q4_K"], is_table=False)))
    expected = to_floats(data, "Q4_K")
    limit = np.abs(expected).max() / 1000  # Scales and shifts are rounded to half precision.
    np.testing.assert_allclose(matrix.take(range(20)), expected, atol=limit)
