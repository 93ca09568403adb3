"""The model to ask for when the user has chosen none."""

import logging
from collections.abc import Collection
from functools import partial
from pathlib import Path

from specllm import storage
from specllm.errors import CorruptFileError, StorageError

_VERSION = 1
_LOGGER = logging.getLogger(__name__)


class FirstModel:
    """Ollama lists its newest model first, so the one that was first at the start is remembered."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._kept: dict[str, object] = {}
        try:
            self._kept = (storage.read_json(path, _VERSION) if path else None) or {}
        except CorruptFileError:
            _LOGGER.warning("%s is damaged, so the upstream's model is picked afresh.", path)
        except StorageError as error:
            _LOGGER.warning("%s", error)
            self._path = None

    def among(self, url: str, models: Collection[str]) -> str:
        """The remembered model while the server has it, and otherwise the first that can talk."""
        kept = self._kept.get("model") if self._kept.get("url") == url else None
        if isinstance(kept, str) and kept in models:
            return kept
        return min(models, key=lambda name: "embed" in name.lower())

    def keep(self, url: str, model: str) -> None:
        if (self._kept.get("url"), self._kept.get("model")) != (url, model):
            self._kept = {"url": url, "model": model}
            if self._path:
                storage.try_saving(partial(storage.write_json, self._path, _VERSION, self._kept))
