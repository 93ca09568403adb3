"""A model in memory, with its caches and drafters."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from specllm.chat.codec import Codec
from specllm.decoding.controller import Controller
from specllm.decoding.decoder import Decoder
from specllm.decoding.task import Allowance
from specllm.governor.drafters import Drafters, keep_going
from specllm.governor.policy import MARGIN, Decision, Level
from specllm.governor.reasons import Ruling, rule
from specllm.governor.store import Store
from specllm.models.base import Model, Quant
from specllm.models.prefix_cache import PrefixCache
from specllm.settings import Mode, Settings

DEFAULT_CONTEXT = 8192


def slug(name: str) -> str:
    """A file name for what we keep about one model."""
    readable = re.sub(r"[^A-Za-z0-9.-]+", "_", Path(name).name)[:48]
    return f"{readable}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


@dataclass(frozen=True)
class Share:
    """What one model's caches may take, in bytes."""

    limit: int
    room: int  # Its part of the free memory above the reserve.


class Resident:
    """Methods that change anything run on the worker. Any thread may read the attributes."""

    def __init__(
        self,
        name: str,
        folder: Path,
        quant: Quant,
        model: Model,
        codec: Codec,
        settings: Settings,
        store: Store,
    ) -> None:
        self.name = name
        self.folder = folder
        self.quant = quant
        self.model = model
        self.codec = codec
        self.context = min(settings.context or DEFAULT_CONTEXT, model.max_context)
        self.heads_dir = settings.heads_dir
        self.draft: str | None = None
        self.load_seconds = 0.0
        self.prefixes = PrefixCache(model, 0, store.path("prefixes", slug(name), quant))
        self.controller = Controller(store.path("speed", slug(name), f"{quant}.json"))
        self.decoder = Decoder(model, self.prefixes, self.controller)
        lookup_path = store.path("lookup", slug(name), f"{codec.vocabulary_id}.replies")
        self.drafters = Drafters(settings, self.decoder, model, lookup_path)
        self.decision = Decision()
        self.held: dict[Level, int] = {}  # As in `Snapshot`, as of the last `apply`.
        self.wanted: dict[Level, int] = {}
        self._gain: float | None = None
        self._store = store
        self._dropped_pins = 0

    @property
    def draft_model(self) -> Model | None:
        return self.drafters.draft_model

    @property
    def draft_error(self) -> str | None:
        return self.drafters.error

    def ruling(self, mode: Mode | None = None) -> Ruling:
        mode = mode or self._store.preferences.mode
        return rule(self.decision, mode, self.drafters.describe(self._gain))

    def allowance(self, mode: Mode | None = None) -> Allowance:
        """What the governor permits now."""
        return self.ruling(mode).allowance

    def apply(self, decision: Decision, share: Share) -> None:
        """Let go of, or take back, whatever the decision says."""
        prefixes, level = self.prefixes, decision.level
        if level >= Level.NO_CACHES:
            prefixes.drop_unpinned()
        self.drafters.apply(level, self._store.preferences.lookup_learning)
        if level >= Level.NO_PINS:
            self._dropped_pins = prefixes.pinned_bytes or self._dropped_pins
            prefixes.drop_pinned()

        # Caches grow into half of the room at most, so that they never cause the pressure.
        growth = max(0, share.room - MARGIN) // 2 if level == Level.FULL else 0
        limit = max(share.limit, self.context * self.model.cache_bytes_per_token)
        prefixes.budget_bytes = min(limit, prefixes.nbytes - prefixes.pinned_bytes + growth)

        pinned = prefixes.pinned_bytes
        caches = {Level.NO_CACHES: prefixes.nbytes - pinned, Level.NO_PINS: pinned}
        self.held = caches | self.drafters.held()
        self.wanted = {Level.NO_PINS: self._dropped_pins} | self.drafters.wanted()
        self._gain = self.controller.gain
        self.decision = decision

    def save(self) -> None:
        keep_going(self.controller.save)
        self.drafters.save()
