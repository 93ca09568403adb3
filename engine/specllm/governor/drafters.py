"""One model's drafters: made when there is room, and let go in order when there is not."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from specllm.decoding.decoder import Decoder
from specllm.decoding.drafters.base import Drafter
from specllm.decoding.drafters.head import HeadDrafter
from specllm.decoding.drafters.lookup import LookupDrafter
from specllm.decoding.drafters.model import ModelDrafter
from specllm.decoding.drafters.reduced import SelfDrafter
from specllm.errors import ModelError, SpecLLMError, StorageError
from specllm.governor.jobs import error_text
from specllm.governor.policy import Level
from specllm.governor.reasons import Drafting
from specllm.governor.worker import log_failure
from specllm.models.base import Model
from specllm.settings import MIB, Settings

_LOGGER = logging.getLogger(__name__)


@dataclass(frozen=True)
class DraftSource:
    """A draft model that is on disk and shares the target's vocabulary."""

    load: Callable[[], Model]
    nbytes: int


def _dropped_at(name: str) -> Level:
    return Level.NO_DRAFT if name == "model" else Level.PLAIN


def keep_going(save: Callable[[], object]) -> None:
    """Save something that can be learned again. A full disk must not stop the answers."""
    try:
        save()
    except StorageError as error:
        _LOGGER.warning("%s", error)


class Drafters:
    """Made on a loader's thread. After that, all changes but `load_draft` run on the worker."""

    def __init__(
        self, settings: Settings, decoder: Decoder, target: Model, lookup_path: Path | None
    ) -> None:
        self.source: DraftSource | None = None
        self.draft_model: Model | None = None
        self.errors: dict[str, str] = {}
        self._settings = settings
        self._decoder = decoder
        self._target = target
        self._lookup_path = lookup_path
        self._absent: set[str] = set()  # Wanted, with nothing to make them from.
        self._sizes: dict[str, int] = {}  # Of the drafters that we have let go.
        self._reduced: SelfDrafter | None = None  # Slow to calibrate and free to keep.
        if "self" in settings.drafters:
            try:
                self._reduced = SelfDrafter(target)
            except ModelError as error:
                self.fail("self", error)

    @property
    def error(self) -> str | None:
        """Why a drafter is unused, the draft model first."""
        errors = {**self.errors, **self._decoder.failures}
        name = "model" if "model" in errors else next(iter(errors), None)
        subject = "The draft model" if name == "model" else f"The {name} drafter"
        return name and f"{subject} is unused. {errors[name]}"

    @property
    def waiting_bytes(self) -> int:
        """The size of a draft model that is not in use only for want of memory."""
        usable = self.source and not self._failed("model")
        return self.source.nbytes if self.source and usable and not self.active("model") else 0

    def active(self, name: str) -> bool:
        return name in self._decoder.drafters

    def describe(self, gain: float | None) -> Drafting:
        waiting_mb = -(-self.waiting_bytes // MIB)
        return Drafting(frozenset(self._decoder.drafters), waiting_mb, self.error, gain)

    def load_draft(self) -> None:
        """Read the draft's weights, which takes seconds. `apply` then puts them to use."""
        try:
            self.draft_model = self.source.load() if self.source else None
        except Exception as error:
            self.fail("model", error)

    def fail(self, name: str, error: Exception) -> None:
        if not isinstance(error, SpecLLMError):
            log_failure(f"Making the {name} drafter", error)
        self.errors[name] = error_text(error)
        _LOGGER.warning("%s", self.error)

    def apply(self, level: Level, learning: bool) -> None:
        active = self._decoder.drafters
        for name in self._settings.drafters:
            if level >= _dropped_at(name):
                self._release(name)
            elif not (name in active or name in self._absent or self._failed(name)):
                try:
                    if (drafter := self._make(name)) is not None:
                        active[name] = drafter
                except Exception as error:
                    self.fail(name, error)
        if level >= Level.NO_DRAFT or self._failed("model"):
            self.draft_model = None
        for drafter in active.values():
            if isinstance(drafter, LookupDrafter):
                drafter.learning = learning
            if level >= Level.NO_CACHES:
                drafter.shed()

    def held(self) -> dict[Level, int]:
        return _by_level({name: d.nbytes for name, d in self._decoder.drafters.items()})

    def wanted(self) -> dict[Level, int]:
        sizes = {name: size for name, size in self._sizes.items() if not self.active(name)}
        return _by_level({**sizes, "model": self.waiting_bytes})

    def save(self) -> None:
        for drafter in self._decoder.drafters.values():
            keep_going(drafter.save)

    def erase_lookup(self) -> None:
        if isinstance(drafter := self._decoder.drafters.get("lookup"), LookupDrafter):
            drafter.erase()

    def forget_head(self) -> None:
        """Have the next `apply` read the head from disk again."""
        self._decoder.drafters.pop("head", None)
        self._decoder.failures.pop("head", None)
        self.errors.pop("head", None)
        self._absent.discard("head")

    def _failed(self, name: str) -> bool:
        return name in self.errors or name in self._decoder.failures

    def _release(self, name: str) -> None:
        if (drafter := self._decoder.drafters.pop(name, None)) is not None:
            self._sizes[name] = drafter.nbytes
            keep_going(drafter.save)

    def _make(self, name: str) -> Drafter | None:
        if name == "model":
            return ModelDrafter(self.draft_model, self._target) if self.draft_model else None
        if name == "lookup":
            return LookupDrafter(self._lookup_path)
        if name == "self":
            return self._reduced
        head = HeadDrafter.load(self._settings.heads_dir, self._target)
        if head is None:
            self._absent.add(name)
        return head


def _by_level(sizes: Mapping[str, int]) -> dict[Level, int]:
    totals = {Level.NO_DRAFT: 0, Level.PLAIN: 0}
    for name, size in sizes.items():
        totals[_dropped_at(name)] += size
    return totals
