"""Training pairs on disk, with the target's tables, so that training needs no target."""

import logging
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from specllm.arrayfile import read_arrays, write_arrays
from specllm.decoding.drafters.head import Tables
from specllm.errors import CorruptFileError, NewerFormatError
from specllm.kernels import Matrix

_LOGGER = logging.getLogger(__name__)

FORMAT_VERSION = 1
SHARD_ROWS = 2048
DISK_BYTES = 3 << 30
_HELD_OUT_ONE_IN = 32
_PRIVATE = "private"


@dataclass(frozen=True)
class Pairs:
    """Runs of consecutive positions. A row's successor is the next row, unless it is `last`."""

    states: NDArray[np.float16]  # The target's hidden state.
    tokens: NDArray[np.int32]  # The token that came next.
    best: NDArray[np.int32]  # The token that the target liked most.
    last: NDArray[np.bool_]

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def starts(self, steps: int) -> NDArray[np.intp]:
        """The rows that have `steps` successors."""
        ends = np.convolve(self.last, np.ones(steps), "full")[steps - 1 :]
        return np.flatnonzero(ends == 0)


class PairStore:
    """One target's shards. Beyond the disk budget, the oldest training shards go."""

    def __init__(self, heads_dir: Path, fingerprint: str) -> None:
        self.folder = heads_dir / "pairs" / fingerprint
        self._pending: dict[tuple[str, bool], list[Pairs]] = {}

    def add(self, run: Pairs, private: bool) -> None:
        """Which runs are held out depends on their text, so no head ever trains on one."""
        held_out = zlib.crc32(run.tokens.tobytes()) % _HELD_OUT_ONE_IN == 0
        key = ("held" if held_out else "train", private)
        self._pending.setdefault(key, []).append(run)
        if sum(len(part.tokens) for part in self._pending[key]) >= SHARD_ROWS:
            self._write(key)

    def flush(self) -> None:
        for key in list(self._pending):
            self._write(key)

    def _write(self, key: tuple[str, bool]) -> None:
        shard = Pairs.joined(self._pending.pop(key))
        name = f"{key[0]}-{time.time_ns()}.{_PRIVATE if key[1] else 'own'}.pairs"
        write_arrays(self.folder / name, FORMAT_VERSION, {}, vars(shard).items())
        for kind, share in (("train", 0.97), ("held", 0.03)):
            room = share * DISK_BYTES
            for path in reversed(self.shards(kind)):
                room -= path.stat().st_size
                if room < 0:
                    path.unlink()

    def shards(self, kind: str) -> list[Path]:
        return sorted(self.folder.glob(f"{kind}-*.pairs"))

    def read(self, path: Path) -> Pairs | None:
        try:
            return Pairs(**read_arrays(path, FORMAT_VERSION)[1]) if path.exists() else None
        except (CorruptFileError, TypeError) as error:
            _LOGGER.warning("Training pairs are discarded: %s", error)
            with suppress(OSError):
                path.unlink()
        except NewerFormatError as error:
            _LOGGER.warning("Training pairs are not used: %s", error)
        return None

    def write_tables(self, tables: Tables) -> None:
        matrices = {"embedding": tables.embedding}
        if tables.output is not tables.embedding:
            matrices["output"] = tables.output
        meta = {
            "details": [tables.fingerprint, tables.model_bytes, tables.logit_scale],
            "shape": [tables.embedding.rows, tables.embedding.cols, tables.embedding.bits],
        }
        items = ((name, matrix.data) for name, matrix in matrices.items())
        write_arrays(self.folder / "tables", FORMAT_VERSION, meta, items)


def stored_tables(heads_dir: Path) -> Tables | None:
    """The tables of the target whose pairs were collected last."""
    paths = sorted(heads_dir.glob("pairs/*/tables"), key=lambda path: path.stat().st_mtime)
    if not paths:
        return None
    meta, arrays = read_arrays(paths[-1], FORMAT_VERSION)
    matrices = [Matrix(data, *meta["shape"]) for data in arrays.values()]
    fingerprint, model_bytes, logit_scale = meta["details"]
    return Tables(fingerprint, model_bytes, logit_scale, matrices[0], matrices[-1])


def erase_private(heads_dir: Path) -> None:
    """Delete every pair that came from the household's requests."""
    for path in heads_dir.glob(f"pairs/*/*.{_PRIVATE}.pairs"):
        path.unlink(missing_ok=True)
