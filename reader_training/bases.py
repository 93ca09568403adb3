"""The encoders that training can start from. The first is the default."""

from pathlib import Path

from huggingface_hub import snapshot_download

from specllm.reader.base import FILES, BaseName

BASES = {
    "minilm": BaseName(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        "mean",
    ),
    "granite": BaseName(
        "ibm-granite/granite-embedding-107m-multilingual",
        "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
        "first",
    ),
}


def fetch(base: BaseName) -> Path:
    return Path(snapshot_download(base.model, revision=base.revision, allow_patterns=[*FILES]))
