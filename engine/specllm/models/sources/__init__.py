"""The forms in which a model comes."""

from pathlib import Path

from specllm.models.sources.gguf.checkpoint import GgufCheckpoint
from specllm.models.sources.outline import Outline, read_outline
from specllm.models.sources.safetensors import Checkpoint

Source = Checkpoint | GgufCheckpoint | Outline


def open_source(path: Path) -> Source:
    """A file is taken as GGUF whatever its name, since Ollama's have no suffix."""
    if (path := Path(path)).is_file():
        return GgufCheckpoint(path)
    return read_outline(path) or Checkpoint(path)
