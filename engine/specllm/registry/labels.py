"""Says which model each file of converted weights was made from.

Such a file is named after its checkpoint's contents. With a label beside it, it can still be listed
and deleted when that checkpoint is gone.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from specllm import storage
from specllm.errors import StorageError
from specllm.registry.data_folder import slug

FORMAT_VERSION = 1


class Labels:
    """One small file for each model, so that engines which share the folder need no lock."""

    def __init__(self, weights_dir: Path) -> None:
        self._folder = weights_dir

    def models(self) -> list[str]:
        labels = filter(None, map(_read, sorted(self._folder.glob("*.label"))))
        return [model for model, _ in labels]

    def checkpoints(self, model: str) -> set[str]:
        """The identities of the checkpoints that were converted under this name."""
        return label[1] if (label := _read(self._path(model))) else set()

    def note(self, model: str, checkpoints: Iterable[str] = ()) -> None:
        known = self.checkpoints(model)
        wanted = known.union(checkpoints)
        if _read(self._path(model)) != (model, wanted):
            content = {"model": model, "checkpoints": sorted(wanted)}
            with suppress(StorageError):  # The weights would then be listed as leftovers.
                storage.write_json(self._path(model), FORMAT_VERSION, content)

    def remove(self, model: str) -> None:
        storage.remove(self._path(model))

    def _path(self, model: str) -> Path:
        return self._folder / f"{slug(model)}.label"


def _read(path: Path) -> tuple[str, set[str]] | None:
    with suppress(StorageError, KeyError, TypeError):
        if stored := storage.read_json(path, FORMAT_VERSION):
            return str(stored["model"]), set(map(str, stored["checkpoints"]))
    return None
