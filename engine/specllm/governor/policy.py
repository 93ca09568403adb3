"""What the engine may hold and use, as a pure function of a snapshot and the last decision."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum

from specllm.governor.apps import App
from specllm.governor.host import Host, Memory
from specllm.settings import MIB

MARGIN = 64 * MIB  # Room that must be left after something comes back.
HOLD_SECONDS = 5.0  # How long the calm must last before it does.
LONGEST_HOLD_SECONDS = 300.0
RELAPSE_SECONDS = 30.0  # Pressure this soon after coming back doubles the hold.
STALL = 0.1
SWAP_RATE = 4 * MIB
THRASH_STEP_SECONDS = 2.0
APP_BUSY_CORES, APP_CALM_CORES = 0.25, 0.1
CORE_TAKEN, CORE_FREED = 0.35, 0.25
LOAD_SAMPLES = 4


class Level(IntEnum):
    """How far we have given way. Each level includes those before it."""

    FULL = 0
    NO_CACHES = 1
    NO_DRAFT = 2
    PLAIN = 3
    NO_PINS = 4


@dataclass(frozen=True)
class Holdings:
    """The engine's memory that a decision can change."""

    held: Mapping[Level, int] = field(default_factory=dict)  # Bytes that each level would free.
    wanted: Mapping[Level, int] = field(default_factory=dict)  # Bytes that undoing it would take.

    def at(self, *levels: Level) -> int:
        return sum(self.held.get(level, 0) for level in levels)


@dataclass(frozen=True)
class Snapshot:
    """The host, with the two fields of our `Holdings`."""

    host: Host
    held: Mapping[Level, int] = field(default_factory=dict)
    wanted: Mapping[Level, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Decision:
    level: Level = Level.FULL
    memory_text: str = ""  # The figures behind `level`.
    threads: int = 1
    cpu_text: str | None = None  # Set while other processes take cores that we would use.
    busy_app: App | None = None

    # What the next decision needs to know of the past.
    changed: float = -math.inf  # When `level` last changed.
    returned: float = -math.inf  # When it last fell.
    short: float = -math.inf  # When there was last no room to come back.
    hold: float = 0.0  # The calm that coming back needs at present.
    app_seen: float = -math.inf
    loads: tuple[float, ...] = (0.0,)


def decide(snapshot: Snapshot, last: Decision) -> Decision:
    return _named_apps(snapshot.host, _threads(snapshot.host, _memory(snapshot, last)))


def _memory(snapshot: Snapshot, last: Decision) -> Decision:
    """Give way at once and as far as needed; come back only after a calm spell."""
    host, memory = snapshot.host, snapshot.host.tightest
    now = host.time
    text = memory.text
    thrashing = _thrashing(host)
    if memory.room < 0 or thrashing:
        level = max(last.level, _enough(-memory.room, snapshot.held))
        if thrashing:  # This does not say how much is lacking, so go one level at a time.
            text = f"{thrashing}; {text}"
            if now - last.changed >= THRASH_STEP_SECONDS:
                level = max(level, Level(min(last.level + 1, Level.NO_PINS)))
        if level == last.level:
            return replace(last, short=now)
        hold = last.hold
        if last.returned >= last.changed:
            relapse = now - last.returned < RELAPSE_SECONDS + hold
            hold = min(2 * hold, LONGEST_HOLD_SECONDS) if relapse else HOLD_SECONDS
        return replace(last, level=level, memory_text=text, changed=now, short=now, hold=hold)

    level = _affordable(last.level, memory.room - MARGIN, snapshot.wanted)
    if level == last.level:
        return replace(last, short=now)
    if now - last.short < last.hold:
        return last
    return replace(last, level=level, memory_text=text, changed=now, returned=now, short=now)


def _thrashing(host: Host) -> str | None:
    """Stalls and swapping count only near the reserve: another container's limit is not ours."""
    if host.memory.room > min(host.memory.reserve, host.memory.total // 10):
        return None
    if host.stall > STALL:
        return f"apps wait for memory {min(host.stall, 1):.0%} of the time"
    if host.swap_rate > SWAP_RATE:
        return f"swapping {host.swap_rate / MIB:,.0f} MB a second"
    return None


def _enough(shortage: int, held: Mapping[Level, int]) -> Level:
    """The first level that frees `shortage` bytes, or the last one."""
    for level in Level:
        shortage -= held.get(level, 0)
        if shortage <= 0:
            return level
    return Level.NO_PINS


def _affordable(level: Level, room: int, wanted: Mapping[Level, int]) -> Level:
    """The level that `room` bytes would bring us back to."""
    while level > Level.FULL and (room := room - wanted.get(level, 0)) >= 0:
        level = Level(level - 1)
    return level


def cache_may_grow(memory: Memory, grown: int, next_bytes: int) -> bool:
    """Whether a reply whose cache has grown by `grown` bytes may take `next_bytes` more.

    It must leave the reserve free. A short reply need not, or a full machine would get no answers.
    """
    return next_bytes <= memory.room or grown <= min(MARGIN, memory.free // 2)


def _threads(host: Host, last: Decision) -> Decision:
    """Leave a core only to steady load, and take it back at the first quiet sample.

    Speech recognition fills every core until the moment that a voice command arrives.
    """
    loads = (*last.loads, host.other_cores)[-LOAD_SAMPLES:]
    spare = math.floor(host.cpus - min(loads) + (CORE_FREED if last.cpu_text else CORE_TAKEN))
    if spare >= min(host.max_threads, host.cpus):
        return replace(last, threads=host.max_threads, cpu_text=None, loads=loads)
    threads = max(1, spare)
    text = last.cpu_text if threads == last.threads else None
    text = text or _describe_load(host, min(loads))
    return replace(last, threads=threads, cpu_text=text, loads=loads)


def _describe_load(host: Host, load: float) -> str:
    text = f"other apps use {load:.1f} of {host.cpus} CPUs"
    busiest = max(host.apps, key=lambda app: app.cores, default=None)
    return f"{text}, mostly {busiest.name}" if busiest and busiest.cores > load / 2 else text


def _named_apps(host: Host, last: Decision) -> Decision:
    app = max((app for app in host.apps if app.named), key=lambda app: app.cores, default=None)
    if app and app.cores >= (APP_CALM_CORES if last.busy_app else APP_BUSY_CORES):
        same = last.busy_app and last.busy_app.name == app.name
        return replace(last, busy_app=last.busy_app if same else app, app_seen=host.time)
    return last if host.time - last.app_seen < HOLD_SECONDS else replace(last, busy_app=None)
