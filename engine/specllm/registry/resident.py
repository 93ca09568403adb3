"""A model in memory, with its caches and drafters; and the reader in memory."""

from dataclasses import dataclass, field

from specllm.chat.codec import Codec
from specllm.decoding.control.controller import Controller
from specllm.decoding.decoder import Decoder
from specllm.governor.policy import MARGIN, Decision, Holdings, Level
from specllm.governor.reasons import DraftSupply, Ruling, rule
from specllm.models.base import Model, Quant
from specllm.models.cache.prefixes import PrefixCache
from specllm.reader.embeddings import Embedder
from specllm.reader.linking.homes import Homes
from specllm.reader.reader import Reader
from specllm.registry.data_folder import DataFolder, slug
from specllm.registry.drafters import Drafters, DraftSource
from specllm.settings import MIB, Mode, Preferences, Settings
from specllm.storage import try_saving

DEFAULT_CONTEXT = 8192


@dataclass(frozen=True)
class ResidentReader:
    reader: Reader
    homes: Homes
    embedder: Embedder


@dataclass(frozen=True)
class CacheShare:
    """What one model's caches may take, in bytes."""

    limit: int
    room: int  # Its part of the free memory above the reserve.


@dataclass(frozen=True)
class ResidentView:
    """All that changes about a resident model, as the worker last published it."""

    decision: Decision = field(default_factory=Decision)  # The one that was last applied.
    drafters: tuple[str, ...] = ()
    supply: DraftSupply = field(default_factory=DraftSupply)
    waiting_draft: DraftSource | None = None
    holdings: Holdings = field(default_factory=Holdings)

    def ruling(self, mode: Mode) -> Ruling:
        return rule(self.decision, mode, self.supply)


class Resident:
    """It belongs to the thread that makes it, and from its admission on to the worker.

    Other threads may use `view`, the codec, and the attributes that never change.
    """

    def __init__(
        self,
        name: str,
        draft: str | None,
        quant: Quant,
        model: Model,
        codec: Codec,
        settings: Settings,
        data: DataFolder,
    ) -> None:
        self.name = name
        self.draft = draft
        self.quant = quant
        self.model = model
        self.codec = codec
        self.context = min(settings.context or DEFAULT_CONTEXT, model.max_context)
        self.heads_dir = settings.heads_dir
        self.load_seconds = 0.0
        self.prefixes = PrefixCache(model, 0, data.path("prefixes", slug(name), quant))
        self.controller = Controller(data.path("speed", slug(name), f"{quant}.json"))
        lookup_path = data.path("lookup", slug(name), f"{codec.vocabulary_id}.replies")
        self.drafters = Drafters(settings, model, lookup_path)
        self.decoder = Decoder(model, self.prefixes, self.controller, self.drafters.active)
        self.view = ResidentView()
        self.unloaded = False  # Replies under way still finish, but nothing more is kept.
        self.erasures = 0  # Work that sees this change must not keep its cache.
        self._dropped_pins = 0

    def apply(self, decision: Decision, share: CacheShare, preferences: Preferences) -> None:
        """Let go of, or take back, whatever the decision says."""
        prefixes, level = self.prefixes, decision.level
        if level >= Level.NO_CACHES:
            prefixes.drop_unpinned()
        self.drafters.drop_failed(self.decoder.failures)
        pays = preferences.mode == "speculative" or self.controller.earnings.pays("model")
        self.drafters.apply(level, preferences.lookup_learning, pays)
        if level >= Level.NO_PINS:
            self._dropped_pins = prefixes.pinned_bytes or self._dropped_pins
            prefixes.drop_pinned()

        # Caches grow into half of the room at most, so that they never cause the pressure.
        growth = max(0, share.room - MARGIN) // 2 if level == Level.FULL else 0
        limit = max(share.limit, self.model.cache_bytes(self.context))
        prefixes.budget_bytes = min(limit, prefixes.nbytes - prefixes.pinned_bytes + growth)
        self._publish(decision)

    def erase_prompts(self) -> None:
        """Drop every cache of a prompt but the pinned ones."""
        self.erasures += 1
        self.prefixes.erase_unpinned()
        for drafter in self.drafters.active.values():
            drafter.forget_prompts()

    def forget_head(self) -> None:
        self.decoder.forgive("head")
        self.drafters.forget_head()

    def save(self) -> None:
        try_saving(self.controller.save)
        self.drafters.save()

    def _publish(self, decision: Decision) -> None:
        drafters, pinned = self.drafters, self.prefixes.pinned_bytes
        names, waiting, drafts = tuple(drafters.active), drafters.waiting, drafters.holdings()
        waiting_mb = -(-waiting.nbytes // MIB) if waiting else 0
        supply = DraftSupply(
            frozenset(names), waiting_mb, drafters.error, self.controller.gain, drafters.resting
        )
        holdings = Holdings(
            {Level.NO_CACHES: self.prefixes.nbytes - pinned, Level.NO_PINS: pinned, **drafts.held},
            {Level.NO_PINS: self._dropped_pins, **drafts.wanted},
        )
        self.view = ResidentView(decision, names, supply, waiting, holdings)
