"""The weights folder: each model's converted weights, and the outline that goes with them."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import get_args

from specllm import storage
from specllm.errors import ModelError
from specllm.models.base import Quant
from specllm.models.load import can_load
from specllm.models.sources import open_source
from specllm.models.sources.outline import read_outline
from specllm.registry.data_folder import slug
from specllm.registry.labels import Labels
from specllm.settings import Settings


def size_of(path: Path) -> int:
    with suppress(OSError):  # It may have been deleted since it was listed.
        return path.stat().st_size
    return 0


class Converted:
    """`original` is where the model's checkpoint is, if that is on disk."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.labels = Labels(settings.weights_dir)

    def outline_folder(self, name: str) -> Path:
        return self._settings.weights_dir / f"{slug(name)}.outline"

    def outline(self, name: str, quant: Quant | None = None) -> Path | None:
        """The folder that the model loads from without its checkpoint, at that or any `quant`."""
        where, device = self._settings.weights_dir, self._settings.device
        outline = read_outline(self.outline_folder(name))
        quants: Iterable[Quant] = [quant] if quant else get_args(Quant)
        usable = outline and any(can_load(outline, each, where, device) for each in quants)
        return outline.path if outline and usable else None

    def all_weights(self) -> list[Path]:
        return sorted(self._settings.weights_dir.glob("*.weights"))

    def weights(self, name: str, original: Path | None) -> list[Path]:
        checkpoints = self.labels.checkpoints(name)
        with suppress(ModelError):  # A damaged checkpoint has no identity.
            if original:
                checkpoints.add(open_source(original).identity)
        return [path for path in self.all_weights() if path.name.partition("-")[0] in checkpoints]

    def nbytes(self, name: str, original: Path | None) -> int:
        files = (*self.weights(name, original), *self.outline_folder(name).glob("*"))
        return sum(map(size_of, files))

    def delete(self, name: str, original: Path | None) -> None:
        for path in (*self.weights(name, original), self.outline_folder(name)):
            storage.remove(path)
