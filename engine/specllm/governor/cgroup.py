"""The memory and CPU limits of our own container, from cgroups v1 or v2."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_UNLIMITED = 2**60  # v1 spells "no limit" as a huge number.


def read_words(path: Path) -> list[str]:
    """The words of a kernel file; none where this kernel or platform lacks it."""
    try:
        return path.read_text().split()
    except OSError:
        return []


def _number(path: Path) -> int | None:
    words = read_words(path)
    return int(words[0]) if words and words[0].isdigit() and int(words[0]) < _UNLIMITED else None


class Cgroup:
    """Our group and its ancestors, any of which may hold the tightest limit."""

    def __init__(self, root: Path = Path("/")) -> None:
        self._memory = list(_folders(root, "memory"))
        self._cpu = list(_folders(root, "cpu"))

    def memory(self) -> tuple[int, int] | None:
        """The limit and the bytes left under it, counting the page cache as free."""
        found = [pair for folder in self._memory if (pair := _memory(folder))]
        if not found:
            return None
        return min(limit for limit, _ in found), min(free for _, free in found)

    def cpus(self) -> float | None:
        """The CPU quota, in cores. A cpuset shows in the process's affinity instead."""
        quotas = []
        for folder in self._cpu:
            words = read_words(folder / "cpu.max") or (
                read_words(folder / "cpu.cfs_quota_us") + read_words(folder / "cpu.cfs_period_us")
            )
            if len(words) == 2 and words[0].isdigit():
                quotas.append(int(words[0]) / int(words[1]))
        return min(quotas, default=None)


def _memory(folder: Path) -> tuple[int, int] | None:
    names = ("memory.max", "memory.high", "memory.limit_in_bytes")
    limits = [limit for name in names if (limit := _number(folder / name))]
    if not limits:
        return None
    used = _number(folder / "memory.current") or _number(folder / "memory.usage_in_bytes") or 0
    words = read_words(folder / "memory.stat")
    stat = dict(zip(words[::2], words[1::2], strict=False))
    for key in ("active_file", "inactive_file"):
        used -= int(stat.get(f"total_{key}", stat.get(key, "0")))  # v1's totals include children.
    return min(limits), max(0, min(limits) - max(0, used))


def _folders(root: Path, controller: str) -> Iterator[Path]:
    """The folders of `controller` that apply to this process, innermost first."""
    with suppress(OSError):
        lines = (root / "proc/self/cgroup").read_text().splitlines()
        groups = {
            name: path
            for _, names, path in (line.split(":", 2) for line in lines)
            for name in names.split(",")
        }
        kind, key = ("cgroup", controller) if controller in groups else ("cgroup2", "")
        for line in (root / "proc/self/mountinfo").read_text().splitlines():
            mount, _, filesystem = (part.split() for part in line.partition(" - "))
            if filesystem[0] != kind or (key and key not in filesystem[-1].split(",")):
                continue
            group = PurePosixPath(groups.get(key, "/"))
            # A container sees only its own part of the tree, mounted as the top.
            inside = group.relative_to(mount[3]) if group.is_relative_to(mount[3]) else Path()
            for relative in (inside, *inside.parents):
                yield root / mount[4].lstrip("/") / relative
            return
