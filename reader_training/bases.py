"""The encoders that training can start from. The first is the default."""

from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import snapshot_download

from specllm.reader.base import FILES, BaseName


@dataclass(frozen=True)
class Start:
    name: BaseName
    rate: float  # In proportion to the size of its weights.

    def fetch(self) -> Path:
        name = self.name
        return Path(snapshot_download(name.model, revision=name.revision, allow_patterns=[*FILES]))


BASES = {
    "granite": Start(
        BaseName(
            "ibm-granite/granite-embedding-107m-multilingual",
            "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
            "first",
        ),
        rate=6e-4,
    ),
    "minilm": Start(
        BaseName(
            "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
            "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
            "mean",
        ),
        rate=2e-4,
    ),
}
