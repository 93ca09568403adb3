"""The loads and downloads that the user has ordered and not yet got, kept across a restart."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from specllm import storage
from specllm.errors import StorageError
from specllm.registry.data_folder import DataFolder
from specllm.runtime.jobs import Job

FORMAT_VERSION = 1


class Order(NamedTuple):
    kind: str  # "load" or "download"
    model: str
    default: bool = False
    resumes: int = 0  # How often it has been resumed since the engine last stopped cleanly.


class Unfinished:
    """`orders` is what the file holds. `is_successor` says whether a load is to be the default."""

    def __init__(self, data: DataFolder, is_successor: Callable[[str], bool]) -> None:
        self._path, self._is_successor = data.path("unfinished.json"), is_successor
        self._resumes: dict[Job, int] = {}
        self._lock = threading.RLock()
        self.orders: list[Order] = []
        with suppress(StorageError, KeyError, TypeError):
            if self._path and (stored := storage.read_json(self._path, FORMAT_VERSION)):
                self.orders = list(filter(_is_sound, (Order(**each) for each in stored["orders"])))

    def follow(self, job: Job, resumes: int) -> None:
        """Have `save` keep this job until it ends."""
        with self._lock:
            self._resumes[job] = resumes
        job.handle.future.add_done_callback(lambda _: self.save())

    def save(self) -> None:
        with self._lock:
            self._resumes = {job: count for job, count in self._resumes.items() if job.running}
            orders = [
                Order(job.kind, job.model, job.kind == "load" and self._is_successor(job.model), n)
                for job, n in self._resumes.items()
            ]
            if self._path and orders != self.orders:
                content = {"orders": [order._asdict() for order in orders]}
                storage.try_saving(partial(storage.write_json, self._path, FORMAT_VERSION, content))
            self.orders = orders

    def close(self) -> None:
        """Call it before the engine cancels its jobs, which then stay in the file."""
        with self._lock:
            if self._resumes:
                self._resumes = dict.fromkeys(self._resumes, 0)
                self.save()
            self._path = None


def _is_sound(order: Order) -> bool:
    return order.kind in ("load", "download") and tuple(map(type, order)) == (str, str, bool, int)
