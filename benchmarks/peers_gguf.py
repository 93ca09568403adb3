"""Writes a Llama or SmolLM3 checkpoint as a GGUF file, and has llama.cpp quantise it."""

import ctypes
import json
from pathlib import Path
from typing import Any

import gguf
import llama_cpp
import numpy as np

from benchmarks.common import CACHE, note
from specllm.errors import SpecLLMError
from specllm.models.architecture import Architecture
from specllm.models.families import native_architecture
from specllm.models.sources.safetensors import Checkpoint

_FILE_TYPES = {
    "int4": llama_cpp.LLAMA_FTYPE_MOSTLY_Q4_0,
    "int8": llama_cpp.LLAMA_FTYPE_MOSTLY_Q8_0,
}
_ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "smollm3": gguf.MODEL_ARCH.SMOLLM3}


def _add_tokenizer(writer: Any, checkpoint: Checkpoint, size: int) -> None:
    tokenizer = json.loads((checkpoint.folder / "tokenizer.json").read_bytes())
    settings = json.loads((checkpoint.folder / "tokenizer_config.json").read_bytes())
    tokens, kinds = [f"[PAD{i}]" for i in range(size)], [gguf.TokenType.UNUSED] * size
    for text, i in tokenizer["model"]["vocab"].items():
        tokens[i], kinds[i] = text, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]], kinds[added["id"]] = added["content"], kind
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smaug-bpe" if size > 100_000 else "smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(checkpoint.config["bos_token_id"])
    writer.add_eos_token_id(tokens.index(settings["eos_token"]))
    writer.add_add_bos_token(False)
    template = checkpoint.folder / "chat_template.jinja"
    writer.add_chat_template(
        template.read_text() if template.exists() else settings["chat_template"]
    )


def _write_unquantised(checkpoint: Checkpoint, arch: Architecture, path: Path) -> None:
    kind = checkpoint.config["model_type"]
    writer = gguf.GGUFWriter(path, kind, use_temp_file=True)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    writer.add_context_length(arch.max_context)
    writer.add_embedding_length(arch.hidden_size)
    writer.add_feed_forward_length(arch.intermediate_size)
    writer.add_block_count(arch.layers)
    writer.add_head_count(arch.heads.queries)
    writer.add_head_count_kv(arch.heads.keys)
    writer.add_rope_dimension_count(arch.heads.size)
    writer.add_rope_freq_base(arch.rope["rope_theta"])
    writer.add_layer_norm_rms_eps(arch.epsilon)
    _add_tokenizer(writer, checkpoint, arch.vocab_size)
    names = gguf.get_tensor_name_map(_ARCHITECTURES[kind], arch.layers)
    for name in checkpoint.shapes:
        values = checkpoint.rows(name)
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # llama.cpp rotates neighbouring values, where transformers pairs a head's two halves.
            halves = values.reshape(-1, 2, arch.heads.size // 2, arch.hidden_size)
            values = halves.swapaxes(1, 2).reshape(values.shape)
        stored = values.astype(np.float16) if values.ndim == 2 else values
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), stored)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def gguf_file(folder: Path, quant: str) -> Path:
    """Q4_0 for int4 and Q8_0 for int8, with llama.cpp's own choice for the output layer."""
    checkpoint = Checkpoint(folder)
    path = CACHE / "gguf" / f"{checkpoint.identity}-{quant}.gguf"
    if path.exists():
        return path
    arch = native_architecture(checkpoint.config)
    known = checkpoint.config["model_type"] in _ARCHITECTURES and quant in _FILE_TYPES
    if not (arch and known and arch.rope["rope_type"] == "default"):
        raise SpecLLMError("The peer takes Llama or SmolLM3 with plain RoPE, at int4 or int8.")
    note(f"Writing llama.cpp's {quant} file")
    path.parent.mkdir(parents=True, exist_ok=True)
    source, partial = path.with_suffix(".f16"), path.with_suffix(".partial")
    try:
        _write_unquantised(checkpoint, arch, source)
        settings = llama_cpp.llama_model_quantize_default_params()
        settings.ftype = _FILE_TYPES[quant]
        with llama_cpp._utils.suppress_stdout_stderr(disable=False):
            failed = llama_cpp.llama_model_quantize(
                bytes(source), bytes(partial), ctypes.byref(settings)
            )
        if failed:
            raise SpecLLMError("llama.cpp could not quantise the model.")
        return partial.replace(path)
    finally:
        source.unlink(missing_ok=True)
