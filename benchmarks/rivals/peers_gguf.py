"""A Llama or SmolLM3 checkpoint as a GGUF file that llama.cpp has quantised."""

import ctypes
from pathlib import Path

import llama_cpp

from benchmarks.common import CACHE, note
from harness.gguf_files import write_gguf
from specllm.errors import SpecLLMError
from specllm.models.families import native_architecture
from specllm.models.sources.safetensors import Checkpoint

MIXES = ("Q4_0", "Q4_K_M", "Q5_K_M", "Q6_K", "Q8_0")
_EQUIVALENTS = {"int4": "Q4_0", "int8": "Q8_0"}


def gguf_file(folder: Path, quant: str) -> Path:
    """`quant` is one of MIXES, or int4 for Q4_0 and int8 for Q8_0."""
    checkpoint, mix = Checkpoint(folder), _EQUIVALENTS.get(quant, quant)
    path = CACHE / "gguf" / f"{checkpoint.identity}-{mix}.gguf"
    if path.exists():
        return path
    arch = native_architecture(checkpoint.config)
    known = checkpoint.config["model_type"] in ("llama", "smollm3") and mix in MIXES
    if not (arch and known and arch.rope["rope_type"] == "default"):
        raise SpecLLMError("The peer takes Llama or SmolLM3 with plain RoPE, at int4 or int8.")
    note(f"Writing llama.cpp's {quant} file")
    path.parent.mkdir(parents=True, exist_ok=True)
    source, partial = path.with_suffix(".f16"), path.with_suffix(".partial")
    try:
        write_gguf(folder, source)
        settings = llama_cpp.llama_model_quantize_default_params()
        settings.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{mix}")
        with llama_cpp._utils.suppress_stdout_stderr(disable=False):
            failed = llama_cpp.llama_model_quantize(
                bytes(source), bytes(partial), ctypes.byref(settings)
            )
        if failed:
            raise SpecLLMError("llama.cpp could not quantise the model.")
        return partial.replace(path)
    finally:
        source.unlink(missing_ok=True)
