"""Tells checkpoints apart without reading all of them."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path

from specllm.errors import ModelError


def _revision(path: Path) -> str:
    """The hub's cache names a file by its hash. Elsewhere, size and time have to do."""
    if re.fullmatch("[0-9a-f]{40,}", name := path.resolve().name):
        return name
    return f"{path.stat().st_size}:{path.stat().st_mtime_ns}"


def identity_of(config: object, files: Sequence[Path]) -> str:
    try:
        # The last bytes tell apart two checkpoints written at the same instant.
        with files[-1].open("rb") as file:
            file.seek(max(0, files[-1].stat().st_size - 4096))
            tail = file.read()
        described = json.dumps([config, [_revision(file) for file in files]], sort_keys=True)
    except OSError as error:
        raise ModelError(f"Cannot read {error.filename}: {error.strerror}.") from error
    return hashlib.sha256(described.encode() + tail).hexdigest()[:20]
