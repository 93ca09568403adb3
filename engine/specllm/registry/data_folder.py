"""The data folder: its lock, the engine's identity, and the choices made over the API."""

import hashlib
import logging
import re
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from specllm import storage
from specllm.errors import CorruptFileError, RequestError, StorageError
from specllm.registry.catalogue import DEFAULT_MODEL
from specllm.settings import NONE, Preferences, Settings, parse_preferences

T = TypeVar("T")
DECLINED = "none wanted"  # Stored as the default model when the user has chosen to have none.
_VERSION = 1
_LOGGER = logging.getLogger(__name__)


def slug(name: str) -> str:
    """A file name for what we keep about one model."""
    readable = re.sub(r"[^A-Za-z0-9.-]+", "_", Path(name).name)[:48]
    return f"{readable}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


@dataclass(frozen=True)
class Choices:
    """What settings.json holds."""

    preferences: dict[str, Any] = field(default_factory=dict)
    default_model: str | None = None  # None until one is chosen, NONE once deleted, or DECLINED.
    pinned: tuple[str, ...] = ()
    added: tuple[str, ...] = ()  # Models from outside the catalogue that we have fetched.

    def starting_model(self, settings: Settings) -> str | None:
        """The default model at start: NONE if none is wanted, and None if nobody has chosen."""
        flag, stored = settings.model, self.default_model
        if flag in (None, NONE) and stored not in (None, NONE):
            return NONE if stored == DECLINED else stored
        return flag or (None if stored or settings.awaits_choice else DEFAULT_MODEL)

    def adding(self, name: str) -> "Choices":
        return replace(self, added=tuple(dict.fromkeys((*self.added, name))))

    def without(self, name: str, was_default: bool) -> "Choices":
        """With NONE as the default, the next start does not download a model that nobody chose."""
        default = self.default_model or (name if was_default else None)
        return replace(
            self,
            default_model=NONE if default == name else default,
            pinned=tuple(other for other in self.pinned if other != name),
            added=tuple(other for other in self.added if other != name),
        )


def _parse_choices(stored: dict[str, Any]) -> Choices:
    choices = Choices(**stored)
    names = (choices.default_model or "", *choices.pinned, *choices.added)
    if not all(isinstance(name, str) for name in names):
        raise TypeError("a model's name is not text")
    preferences = parse_preferences(choices.preferences)
    return Choices(preferences, choices.default_model, (*choices.pinned,), (*choices.added,))


def _parse_identity(stored: dict[str, Any]) -> str:
    return bytes.fromhex(stored["engine_id"]).hex()


class DataFolder:
    """With `exclusive` off, it takes no lock and writes nothing."""

    def __init__(self, settings: Settings, exclusive: bool = True) -> None:
        self.exclusive = exclusive
        self._folder = settings.data_dir
        self._writing = threading.RLock()
        self._lock = FileLock(self._folder / "engine.lock", mode=0o600, thread_local=False)
        if exclusive:
            self._take_folder()
        try:
            self.choices = self._read("settings.json", _parse_choices) or Choices()
            self.engine_id = self._read("identity.json", _parse_identity) or self._new_identity()
        except StorageError:
            self.close()
            raise
        self.preferences = Preferences(**{**self.choices.preferences, **settings.preferences})

    def close(self) -> None:
        self._lock.release()

    def change(self, edit: Callable[[Choices], Choices]) -> None:
        """Store the edited choices. If they cannot be stored, nothing changes."""
        with self._writing:
            choices = edit(self.choices)
            if choices != self.choices and self.exclusive:
                storage.write_json(self._folder / "settings.json", _VERSION, vars(choices))
            self.choices = choices

    def change_preferences(self, changes: dict[str, Any]) -> None:
        with self._writing:
            self.change(lambda old: replace(old, preferences={**old.preferences, **changes}))
            self.preferences = replace(self.preferences, **changes)

    def path(self, *parts: str) -> Path | None:
        """Where to keep something, or None if this engine keeps nothing."""
        return self._folder.joinpath(*parts) if self.exclusive else None

    def remove(self, *parts: str) -> None:
        """Delete a file or a folder of ours, if it is there."""
        if path := self.path(*parts):
            storage.remove(path)

    def _take_folder(self) -> None:
        try:
            storage.make_folder(self._folder)
            self._lock.acquire(blocking=False)
        except Timeout:
            raise StorageError(
                f"Another engine is using the data folder {self._folder}. "
                "Stop it, or choose another folder with --data-dir."
            ) from None
        except OSError as error:
            message = f"Cannot write to the data folder {self._folder}: {error.strerror}."
            if not self._folder.is_dir():
                raise StorageError(message) from error
            _LOGGER.warning("%s Nothing will be saved.", message)
        else:
            storage.sweep(self._folder)

    def _read(self, name: str, parse: Callable[[dict[str, Any]], T]) -> T | None:
        """A damaged file is set aside, so that the engine starts and nothing is destroyed."""
        path = self._folder / name
        try:
            stored = storage.read_json(path, _VERSION)
            return None if stored is None else parse(stored)
        except (CorruptFileError, RequestError, TypeError, ValueError, KeyError):
            _LOGGER.warning("%s is damaged. Using the defaults in its place.", path)
            if self.exclusive:
                with suppress(OSError):
                    path.replace(path.with_suffix(".damaged"))
            return None

    def _new_identity(self) -> str:
        engine_id = secrets.token_hex(8)
        if path := self.path("identity.json"):
            try:
                storage.write_json(path, _VERSION, {"engine_id": engine_id})
            except StorageError as error:
                _LOGGER.warning("%s", error)
        return engine_id
