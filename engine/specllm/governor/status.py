"""The status document, and telling listeners when it changes."""

from collections.abc import Callable
from typing import Any

from specllm import kernels
from specllm.governor.host import Host, peak_bytes
from specllm.governor.policy import Level
from specllm.governor.reasons import NO_MODEL
from specllm.governor.resident import Resident
from specllm.governor.worker import log_failure
from specllm.settings import MIB

Json = dict[str, Any]
Listener = Callable[[str, Json], None]
API_VERSION = 1
_MEMORY_STEP_MB = 32  # Memory moves all the time. Less than this is not news.


def describe_model(resident: Resident | None) -> Json:
    """The part of the status that is about the default model."""
    ruling = resident.ruling() if resident else NO_MODEL
    model = resident.model if resident else None
    return {
        "model": resident and resident.name,
        "quant": resident and resident.quant,
        "context": resident and resident.context,
        "backend": model and model.backend,
        "kernel": kernels.name() if kernels.available() else None,
        "slow_path": kernels.slow_path(),
        "logprobs": True,  # An integration may be newer than its engine, and must know.
        "draft": resident and resident.draft,
        "draft_loaded": bool(resident and resident.drafters.active("model")),
        "draft_error": resident and resident.draft_error,
        "drafters": list(resident.decoder.drafters) if resident else [],
        "mode": ruling.mode,
        "reason": ruling.reason,
        "reason_text": ruling.text,
    }


def describe_memory(host: Host, residents: list[Resident]) -> Json:
    def held(*levels: Level) -> int:
        return sum(resident.held.get(level, 0) for resident in residents for level in levels)

    memory = host.memory
    sizes = {
        "total": memory.total,
        "free": memory.free,
        "reserve": memory.reserve,
        "engine": host.engine_bytes,
        "peak": max(peak_bytes(), host.engine_bytes),
        "target": sum(resident.model.nbytes for resident in residents),
        "draft": held(Level.NO_DRAFT, Level.PLAIN),
        "caches": held(Level.NO_CACHES, Level.NO_PINS),
        "other_apps": max(0, memory.total - memory.free - host.engine_bytes),
    }
    return {f"{name}_mb": round(size / MIB) for name, size in sizes.items()}


class Publisher:
    def __init__(self, status: Callable[[], Json]) -> None:
        self._status = status
        self._listeners: dict[object, Listener] = {}
        self._last: Json | None = None

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        def unsubscribe() -> None:
            self._listeners.pop(key, None)

        key = object()
        self._listeners[key] = listener
        self._last = None  # The newcomer may have read a status that was never published.
        return unsubscribe

    def publish(self, kind: str, payload: Json) -> None:
        for listener in list(self._listeners.values()):
            try:
                listener(kind, payload)
            except Exception as error:
                log_failure("A listener", error)

    def publish_status(self) -> None:
        """Publish the status if it has changed."""
        if not self._listeners:
            return
        status, last = self._status(), self._last
        if last and {**status, "memory": None} == {**last, "memory": None}:
            moves = (abs(size - last["memory"][key]) for key, size in status["memory"].items())
            if max(moves) < _MEMORY_STEP_MB:
                return
        self._last = status
        self.publish("status", status)
