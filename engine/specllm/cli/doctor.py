"""Show this machine's CPU, memory and limits, and which models fit."""

import argparse
import platform
from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

from specllm import __version__, kernels
from specllm.cli.options import add_model_arguments, settings_from
from specllm.errors import StorageError
from specllm.governor.host import HostMeter, Memory
from specllm.models.load import set_threads
from specllm.reader.reader import MEMORY_BYTES
from specllm.reader.trained import read_trained
from specllm.registry import speed
from specllm.registry.advice import Advice
from specllm.registry.base_encoder import converted_path
from specllm.registry.data_folder import DataFolder
from specllm.registry.download import cache_dir
from specllm.registry.library import Library, disk_of
from specllm.settings import MIB, NONE, Settings

# The CPU flags that the kernels choose by, as Linux spells them.
_FEATURES = (
    "ssse3",
    "sse4_1",
    "avx2",
    "fma",
    "f16c",
    "avx_vnni",
    "avx512_vnni",
    "asimd",
    "asimddp",
    "i8mm",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_arguments(parser)


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    store = DataFolder(settings, exclusive=False)
    probe = HostMeter.for_settings(settings)
    host = probe.sample(store.preferences.memory_reserve)
    limit, quota = min(probe.limits(), default=None), probe.cgroup.cpus()
    library = Library(settings)
    advice = Advice(library)
    set_threads(host.max_threads)
    advice.note_speed(speed.measure(host.memory.room) if settings.device == "cpu" else None)

    cpu = _cpu_info()
    flags = cpu.get("flags", cpu.get("Features", "")).split()
    facts = {
        "SpecLLM": f"{__version__}, on Python {platform.python_version()}",
        "CPU": f"{cpu.get('model name', platform.machine())}, {host.cpus} usable",
        "CPU features": " ".join(name for name in _FEATURES if name in flags) or "none in use",
        "Kernel": kernels.name() if kernels.available() else "none",
        "Slow path": kernels.slow_path(),
        "Threads": str(host.max_threads),
        "Bandwidth": advice.speed and f"{advice.speed.bandwidth / 1e9:.1f} GB/s",
        "CPU limit": f"{quota:g} cores" if quota else "none",
        "Memory limit": f"{limit[0] // MIB:,} MB" if limit else "none",
        "Memory": _memory(host.memory),
        "GPU memory": host.gpu and _memory(host.gpu),
        "Reader": _reader(settings),
        "Model": "none, as chosen" if store.choices.starting_model(settings) == NONE else None,
        "Data folder": _disk(settings.data_dir),
        "Downloads": _disk(cache_dir()),
    }
    console = Console(markup=False, highlight=False)
    for label, fact in facts.items():
        if fact:
            console.out(f"{label:<14}{fact}")

    room = host.gpu.room if host.gpu else host.memory.room - MEMORY_BYTES * bool(settings.reader)
    given = [library.resolve(settings.model)] if settings.model and settings.model != NONE else []
    console.line()
    console.print(_models(advice.describe((*given, *store.choices.added), room)))
    console.line()
    console.out("Weak models often pick the wrong device or tool, and are never recommended.")
    console.out(
        "Untested ones have not been run by this project.\nTime is an estimate for one command."
    )
    console.out(f"Recommended: {_recommendation(advice, room)}")
    return 0


def _recommendation(advice: Advice, room: int) -> str:
    if (name := advice.recommend(room)) != NONE:
        return name
    return (
        "none (--model none). No good model fits and is quick here.\n"
        "The reader works alone. For talk, add a bigger machine with --upstream."
    )


def _reader(settings: Settings) -> str:
    if settings.reader is None:
        return "switched off"
    try:
        base = read_trained(settings.reader).base
    except StorageError as error:
        return str(error)
    where = "on disk" if converted_path(settings, base).exists() else "to be downloaded"
    return f"takes {MEMORY_BYTES // MIB} MB of memory; its base {base.model} is {where}"


def _cpu_info() -> dict[str, str]:
    with suppress(OSError):
        lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
        return {key.strip(): value.strip() for key, _, value in lines}
    return {}


def _memory(memory: Memory) -> str:
    total, free, reserve = (size // MIB for size in (memory.total, memory.free, memory.reserve))
    return f"{total:,} MB in all, {free:,} MB free, {reserve:,} MB reserved"


def _disk(path: Path) -> str:
    return f"{path} ({disk_of(path)[1] // MIB:,} MB free)"


def _number(value: int | None) -> str:
    return "" if value is None else f"{value:,}"


def _models(rows: list[dict[str, Any]]) -> Table:
    table = Table(box=None, padding=(0, 1, 0, 0))
    table.add_column("Model", no_wrap=True)
    for heading in ("RAM MB", "Disk MB", "Fits", "Time"):
        table.add_column(heading, justify="right")
    table.add_column("Notes")
    for row in rows:
        seconds = row["command_seconds"]
        notes = {"local": row["on_disk"], "weak": row["weak_at_control"]}
        notes["untested"] = not row["measured"]
        table.add_row(
            row["id"],
            _number(row["memory_mb"]),
            _number(row["disk_mb"]),
            "yes" if row["fits"] else "no",
            "" if seconds is None else f"{seconds:.1f} s",
            " ".join(note for note, applies in notes.items() if applies),
        )
    return table
