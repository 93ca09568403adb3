"""The GGUF files in the user's model folder, which is only ever read."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

FILE, OLLAMA = PREFIXES = ("file:", "ollama:")  # No hub ID starts so.
MOST_FILES = 200
_DEEPEST = 5  # Folders below the given one. The hub's cache needs three, and LM Studio's two.
_MOST_FOLDERS = 5000  # Someone may name a whole media share.
_NOT_A_MODEL = re.compile(r"^\.|mmproj|-(?!00001)\d{5}-of-\d{5}\.gguf$")
_OLLAMA_WEIGHTS = "application/vnd.ollama.image.model"


def offered(folder: Path | None) -> dict[str, Path]:
    """Each file by its ID: `file:` and its path in the folder, or `ollama:` and its name there."""
    return dict(islice(_find(folder), MOST_FILES)) if folder else {}


def _find(root: Path) -> Iterator[tuple[str, Path]]:
    for name, folders, files in islice(os.walk(root), _MOST_FOLDERS):
        folder = Path(name)
        if {"manifests", "blobs"} <= set(folders):
            yield from _ollama(folder)
            folders.remove("manifests")
        folders[:] = sorted(folders) if len(folder.relative_to(root).parts) < _DEEPEST else []
        for file in sorted(files):
            if file.lower().endswith(".gguf") and not _NOT_A_MODEL.search(file.lower()):
                path = folder / file
                if (relative := path.relative_to(root).as_posix()).isprintable():
                    yield FILE + relative, path


def _ollama(store: Path) -> Iterator[tuple[str, Path]]:
    """A manifest lies at HOST/OWNER/NAME/TAG, and names its weights by their hash."""
    for manifest in sorted(store.glob("manifests/*/*/*/*")):
        _, owner, name, tag = manifest.parts[-4:]
        with suppress(OSError, ValueError, LookupError, TypeError, StopIteration):
            layers = json.loads(manifest.read_bytes())["layers"]
            digest = next(each["digest"] for each in layers if each["mediaType"] == _OLLAMA_WEIGHTS)
            if re.fullmatch("sha256:[0-9a-f]{64}", digest):
                known_as = name if owner == "library" else f"{owner}/{name}"
                yield f"{OLLAMA}{known_as}:{tag}", store / "blobs" / digest.replace(":", "-")
