"""One model's drafters: made when there is room, and let go in order when there is not."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from specllm.decoding.drafters.base import Drafter
from specllm.decoding.drafters.heads import head_for
from specllm.decoding.drafters.lookup import LookupDrafter
from specllm.decoding.drafters.model import ModelDrafter
from specllm.decoding.drafters.self_draft import SelfDrafter
from specllm.errors import ModelError, SpecLLMError, error_text, log_failure
from specllm.governor.policy import Holdings, Level
from specllm.models.base import Model
from specllm.settings import Settings
from specllm.storage import try_saving

_LOGGER = logging.getLogger(__name__)


@dataclass(frozen=True)
class DraftSource:
    """A draft model that is on disk."""

    load: Callable[[], ModelDrafter]
    nbytes: int

    def try_load(self) -> ModelDrafter | Exception:
        """Takes seconds, so it is done off the worker, which is then given the outcome."""
        try:
            return self.load()
        except Exception as error:
            return error


def _dropped_at(name: str) -> Level:
    return Level.NO_DRAFT if name == "model" else Level.PLAIN


class Drafters:
    """The only code that adds or removes a model's drafters. `active` is a read-only view."""

    def __init__(self, settings: Settings, target: Model, lookup_path: Path | None) -> None:
        self._active: dict[str, Drafter] = {}
        self.active: Mapping[str, Drafter] = MappingProxyType(self._active)
        self.draft_model: ModelDrafter | None = None
        self._source: DraftSource | None = None
        self._errors: dict[str, str] = {}
        self._settings = settings
        self._target = target
        self._lookup_path = lookup_path
        self.resting = False  # The draft model is left unloaded, because it did not pay.
        self._has_no_head = False
        self._released_bytes: dict[str, int] = {}  # What making each one again would take.
        self._self_drafter: SelfDrafter | None = None  # Slow to calibrate, and free to keep.
        if "self" in settings.drafters:
            try:
                self._self_drafter = SelfDrafter(target)
            except ModelError as error:
                self._fail("self", error)

    @property
    def error(self) -> str | None:
        """Why a drafter is unused, the draft model first."""
        name = "model" if "model" in self._errors else next(iter(self._errors), None)
        subject = "The draft model" if name == "model" else f"The {name} drafter"
        return name and f"{subject} is unused. {self._errors[name]}"

    @property
    def waiting(self) -> DraftSource | None:
        """A draft model that is not in use only for want of memory."""
        unwanted = "model" in self._errors or "model" in self._active or self.resting
        return None if unwanted else self._source

    def borrow_draft(self) -> ModelDrafter:
        """For a benchmark, with caches of its own. A resting one is loaded for the purpose."""
        if self.resting and self._source:
            return self._source.load()
        if self.draft_model is None:
            raise ModelError(self.error or "No draft model is loaded.")
        return self.draft_model.fresh()

    def offer_draft(self, draft: DraftSource | ModelDrafter | Exception) -> None:
        """Take the draft model's files, its weights for the next `apply`, or why it has neither."""
        if isinstance(draft, Exception):
            self._fail("model", draft)
        elif isinstance(draft, DraftSource):
            self._source = draft
        else:
            self.draft_model = draft

    def apply(self, level: Level, learning: bool, draft_pays: bool = True) -> None:
        self.resting = self._source is not None and not draft_pays
        for name in self._settings.drafters:
            if level >= _dropped_at(name) or (name == "model" and self.resting):
                self._release(name)
            elif name not in self._active and name not in self._errors:
                try:
                    if (drafter := self._make(name)) is not None:
                        self._active[name] = drafter
                except Exception as error:
                    self._fail(name, error)
        if level >= Level.NO_DRAFT or "model" in self._errors or self.resting:
            self.draft_model = None
        for drafter in self._active.values():
            if isinstance(drafter, LookupDrafter):
                drafter.learning = learning
            if level >= Level.NO_CACHES:
                drafter.shed()

    def drop_failed(self, failures: Mapping[str, str]) -> None:
        """Remove those that raised an error while drafting."""
        self._errors.update(failures)
        for name in failures:
            self._active.pop(name, None)

    def holdings(self) -> Holdings:
        released = {name: n for name, n in self._released_bytes.items() if name not in self._active}
        released["model"] = self.waiting.nbytes if self.waiting else 0
        held = {name: drafter.nbytes for name, drafter in self._active.items()}
        return Holdings(_by_level(held), _by_level(released))

    def save(self) -> None:
        for drafter in self._active.values():
            try_saving(drafter.save)

    def erase_lookup(self) -> None:
        if isinstance(drafter := self._active.get("lookup"), LookupDrafter):
            drafter.erase()

    def forget_head(self) -> None:
        """Have the next `apply` load the head from disk again."""
        self._active.pop("head", None)
        self._errors.pop("head", None)
        self._has_no_head = False

    def _fail(self, name: str, error: Exception) -> None:
        if not isinstance(error, SpecLLMError):
            log_failure(f"Making the {name} drafter", error)
        self._errors[name] = error_text(error)
        _LOGGER.warning("%s", self.error)

    def _release(self, name: str) -> None:
        if (drafter := self._active.pop(name, None)) is not None:
            self._released_bytes[name] = drafter.nbytes
            try_saving(drafter.save)

    def _make(self, name: str) -> Drafter | None:
        if name == "model":
            return self.draft_model
        if name == "lookup":
            return LookupDrafter(self._lookup_path)
        if name == "self":
            return self._self_drafter
        if self._has_no_head:
            return None
        head = head_for(self._target, self._settings.heads_dir)
        self._has_no_head = head is None
        return head


def _by_level(sizes: Mapping[str, int]) -> dict[Level, int]:
    totals = {Level.NO_DRAFT: 0, Level.PLAIN: 0}
    for name, size in sizes.items():
        totals[_dropped_at(name)] += size
    return totals
