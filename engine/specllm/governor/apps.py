"""How busy other apps are: those that Home Assistant reports, and processes the user named."""

import os
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import psutil

REPORT_SECONDS = 60.0
_YOUNG_SECONDS = 2.0  # A process this new may still become another program.
_RESCAN_SECONDS = 60.0


@dataclass(frozen=True)
class App:
    name: str
    cores: float
    named: bool  # Whether the user asked us to give way to it.


@dataclass
class _Process:
    name: str | None  # The user's name for it, if it has one.
    seen: float
    cpu_seconds: float | None = None


def _match(names: Sequence[str], *labels: str) -> str | None:
    """The first name that is part of a label, so that "plex" covers "Plex Transcoder"."""
    text = "\n".join(labels).casefold()
    return next((name for name in names if name.casefold() in text), None)


def _name_of(pid: int, names: Sequence[str]) -> str | None:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        # The second word names the script of an interpreter.
        return _match(names, process.name(), *(PurePath(w).name for w in process.cmdline()[:2]))
    return None


class Apps:
    """Looks up each process's name once, so that watching costs little on a crowded host."""

    def __init__(self) -> None:
        self._reported: tuple[float, Sequence[Mapping[str, Any]]] = (0.0, ())
        self._names: Sequence[str] = ()
        self._processes: dict[int, _Process] = {}
        self._sampled = self._scanned = 0.0

    def report(self, apps: Sequence[Mapping[str, Any]]) -> None:
        """Take the figures of `PUT /api/apps`."""
        self._reported = (time.monotonic(), apps)

    def sample(self, names: Sequence[str], now: float) -> tuple[App, ...]:
        """Each app's CPU use since the last call."""
        since, reported = self._reported
        apps = [
            App(
                app.get("name") or app["slug"],
                (app.get("cpu_percent") or 0) / 100 * (os.cpu_count() or 1),
                _match(names, app.get("slug") or "", app.get("name") or "") is not None,
            )
            for app in (reported if now - since < REPORT_SECONDS else ())
            if not app.get("slug", "").endswith("specllm")
        ]
        return (*apps, *self._named_processes(names, now))

    def _named_processes(self, names: Sequence[str], now: float) -> list[App]:
        elapsed, self._sampled = max(now - self._sampled, 0.01), now
        rescan = names != self._names or now - self._scanned > _RESCAN_SECONDS
        if rescan:
            self._names, self._scanned = names, now
        known, self._processes = self._processes, {}
        cores = dict.fromkeys(names, 0.0)
        for pid in set(psutil.pids()) - {os.getpid()} if names else ():
            process = self._processes[pid] = known.get(pid) or _Process(None, now if known else 0)
            if rescan or pid not in known or now - process.seen < _YOUNG_SECONDS:
                process.name = _name_of(pid, names)
            before, process.cpu_seconds = process.cpu_seconds, None
            if process.name:
                with suppress(psutil.Error):
                    process.cpu_seconds = sum(psutil.Process(pid).cpu_times()[:2])
                    if before is not None:
                        cores[process.name] += max(0, process.cpu_seconds - before) / elapsed
        return [App(name, used, True) for name, used in cores.items() if used]
