"""Finished runs, one file each. They hold figures only: no prompt and no reply."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from specllm.errors import StorageError
from specllm.storage import read_json, write_json

FORMAT_VERSION = 1
KEPT_RUNS = 50
SUMMARY_FIELDS = ("id", "time", "model", "state", "progress", "verdict", "speedup", "error")
_ID = re.compile(r"[0-9a-f-]{1,40}")

Record = dict[str, Any]


def _is_whole(record: Record) -> bool:
    if not record.keys() >= {*SUMMARY_FIELDS, "results"}:
        return False
    timed = isinstance(record["time"], int | float) and 0 <= record["time"] < 2**33
    return timed and (record["state"] != "done" or isinstance(record["results"], dict))


class RunStore:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "bench"

    def get(self, run_id: str) -> Record | None:
        """None unless the run is there and readable. Files of a later release are left alone."""
        with suppress(StorageError):
            if _ID.fullmatch(run_id):
                record = read_json(self.path(run_id), FORMAT_VERSION)
                if record and _is_whole(record) and record["id"] == run_id:
                    return record
        return None

    def path(self, run_id: str) -> Path:
        return self.folder / f"{run_id}.json"

    def report_path(self, run_id: str) -> Path:
        return self.folder / f"{run_id}.html"

    def runs(self) -> list[Record]:
        """Newest first."""
        records = filter(None, (self.get(path.stem) for path in self.folder.glob("*.json")))
        return sorted(records, key=lambda record: record["time"], reverse=True)

    def save(self, record: Record) -> None:
        write_json(self.path(record["id"]), FORMAT_VERSION, record)
        for old in self.runs()[KEPT_RUNS:]:
            with suppress(OSError):
                self.path(old["id"]).unlink()
                self.report_path(old["id"]).unlink()
