"""What the user can set, and how it is checked. An error names the key."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import voluptuous as vol

from specllm.decoding.task import DRAFTER_NAMES
from specllm.errors import RequestError
from specllm.models.base import Quant
from specllm.reader.trained import SHIPPED
from specllm.upstream.address import read_address, read_token

Mode = Literal["auto", "speculative", "plain"]
MODES = ("auto", "speculative", "plain")
Use = Literal["all", "heavy", "none"]  # Which requests may go to the upstream.
USES = ("all", "heavy", "none")
QUANTS = ("int4", "int8", "none")
NONE = "none"  # As a model or a draft: run without one.
DEFAULT_PORT = 8765
MIB = 2**20
LEAST_MEMORY_LIMIT = 256  # MiB. Less is surely a number of GB without its unit.

_SIZE = re.compile(r"(\d{1,3}(?:,\d{3})+|\d{1,12}(?:\.\d+)?|\.\d+)\s*(?:([kmgt])(?:i?b)?)?")
_MIB_PER_UNIT = {"k": 1 / 1024, "m": 1, "g": 1024, "t": 1024**2, None: 1}


def default_data_dir() -> Path:
    """Where settings, caches and learned drafts live unless the user says otherwise."""
    if chosen := os.environ.get("SPECLLM_DATA_DIR"):
        return Path(chosen).expanduser()
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "specllm"


@dataclass(frozen=True)
class Preferences:
    """The settings that can change while the engine runs, and are then stored."""

    mode: Mode = "auto"
    memory_reserve: int | None = None  # MiB. None follows the size of the machine.
    give_way_to: tuple[str, ...] = ()
    lookup_learning: bool = True
    idle_training: bool = False
    train_on_requests: bool = False
    upstream: str | None = None
    upstream_model: str | None = None  # None takes the first that the upstream lists.
    upstream_use: Use = "all"


@dataclass(frozen=True)
class Settings:
    """How an engine starts. None leaves the choice to the engine."""

    model: str | None = None
    draft: str | None = None
    drafters: tuple[str, ...] = ("model", "lookup", "head")
    quant: Quant | None = None
    device: str = "cpu"
    threads: int | None = None
    context: int | None = None
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    data_dir: Path = field(default_factory=default_data_dir)
    queue_limit: int = 16
    # Fields of `Preferences` that were given at start. They win over the stored ones.
    preferences: Mapping[str, Any] = field(default_factory=dict)
    model_folder: Path | None = None
    memory_limit: int | None = None  # MiB, for a limit that the system does not show us.
    reader: Path | None = SHIPPED  # None runs without one.
    awaits_choice: bool = False  # With no model given or stored, download none until one is chosen.

    @property
    def weights_dir(self) -> Path:
        """Where converted weights go. Several engines may share it."""
        return Path(os.environ.get("SPECLLM_WEIGHTS_DIR") or self.data_dir / "weights")

    @property
    def heads_dir(self) -> Path:
        """Where trained draft heads go."""
        return self.data_dir / "heads"


def size_mib(value: object) -> int:
    """MiB from a number of MiB or a size such as "1.5 GB". Units are binary, as for RAM."""
    match = _SIZE.fullmatch(str(value).strip().lower())
    if match is None:
        raise vol.Invalid('expected MiB, or a size such as "1.5 GB"')
    return round(float(match[1].replace(",", "")) * _MIB_PER_UNIT[match[2]])


def _memory_limit(value: object) -> int | None:
    if str(value).strip().lower() in (NONE, "0"):
        return None
    if (size := size_mib(value)) < LEAST_MEMORY_LIMIT:
        raise vol.Invalid(
            f'expected at least {LEAST_MEMORY_LIMIT} MiB, such as "4 GB"; a bare number is in MiB'
        )
    return size


def _whole(lowest: int, highest: int) -> Callable[[object], int]:
    def check(value: object) -> int:
        text = str(value).strip()
        if not re.fullmatch(r"[0-9]{1,10}", text) or not lowest <= int(text) <= highest:
            raise vol.Invalid(f"expected a whole number from {lowest:,} to {highest:,}")
        return int(text)

    return check


def _text(value: object) -> str:
    text = str(value).strip() if isinstance(value, str | Path) else ""
    if not 0 < len(text) <= 1024 or any(c < " " or "\ud800" <= c <= "\udfff" for c in text):
        raise vol.Invalid("expected one line of text, of at most 1,024 characters")
    return text


def _model(value: object) -> str:
    """A name keeps its case, but the word for no model is a choice like any other."""
    text = _text(value)
    return NONE if text.lower() == NONE else text


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise vol.Invalid("expected true or false")
    return value


def _one_of(choices: tuple[str, ...]) -> vol.All:
    return vol.All(vol.Strip, vol.Lower, vol.In(choices, f"expected one of {', '.join(choices)}"))


def _or_none(read: Callable[[object], object]) -> Callable[[object], object]:
    """For a setting that can be cleared."""
    return lambda value: None if value is None or not str(value).strip() else read(value)


def _names(value: object) -> tuple[str, ...]:
    """A list of names, or one string of them with commas between."""
    items = value.split(",") if isinstance(value, str) else value
    if not isinstance(items, list | tuple) or len(items) > 64:
        raise vol.Invalid("expected a list of at most 64 names")
    return tuple(dict.fromkeys(_text(item) for item in items if str(item).strip()))


def _drafters(value: object) -> tuple[str, ...]:
    names = tuple(name for name in dict.fromkeys(map(str.lower, _names(value))) if name != NONE)
    if not set(names) <= set(DRAFTER_NAMES):
        raise vol.Invalid(f"expected some of {', '.join(DRAFTER_NAMES)}, or none")
    return names


_PREFERENCES: dict[str, Any] = {
    "mode": _one_of(MODES),
    "memory_reserve": lambda value: None if value is None else size_mib(value),
    "give_way_to": _names,
    "lookup_learning": _switch,
    "idle_training": _switch,
    "train_on_requests": _switch,
    "upstream": read_address,
    "upstream_model": _or_none(_text),
    "upstream_use": _one_of(USES),
}
PREFERENCES_SCHEMA = vol.Schema(_PREFERENCES)
_CHANGES_SCHEMA = PREFERENCES_SCHEMA.extend({"upstream_token": read_token})
SCHEMA = PREFERENCES_SCHEMA.extend(
    {
        "model": _model,
        "draft": _model,
        "drafters": _drafters,
        "reader": vol.All(
            _model, lambda text: None if text == NONE else Path(text).expanduser().absolute()
        ),
        "quant": _one_of(QUANTS),
        "device": vol.All(
            _text,
            vol.Lower,
            vol.Match(r"(cpu|mps|(cuda|xpu)(:\d+)?)$", "expected cpu, cuda or cuda:N"),
        ),
        "threads": _whole(1, 256),
        "context": _whole(16, 2**24),
        "memory_limit": _memory_limit,
        "host": _text,
        "port": _whole(0, 65535),
        "data_dir": vol.All(_text, lambda text: Path(text).expanduser()),
        "model_folder": vol.All(_text, lambda text: Path(text).expanduser().absolute()),
        "queue_limit": _whole(1, 1024),
    }
)


def _validate(schema: vol.Schema, values: object) -> dict[str, Any]:
    if not isinstance(values, Mapping):
        raise RequestError("Settings must be keys with values.", code="invalid_setting")
    for key in values:
        if key not in schema.schema:
            known = ", ".join(schema.schema)
            message = f"Unknown setting {key!r:.80}. The settings are: {known}."
            raise RequestError(message, ascii(key).strip("'")[:80], "invalid_setting")
    try:
        return dict(schema(dict(values)))
    except vol.Invalid as error:
        key = str(error.path[0])
        raise RequestError(f"Setting '{key}': {error.msg}.", key, "invalid_setting") from error


def parse_preferences(values: object) -> dict[str, Any]:
    """Some fields of `Preferences`, checked and normalised."""
    return _validate(PREFERENCES_SCHEMA, values)


def parse_changes(values: object) -> dict[str, Any]:
    """Preferences, and perhaps `upstream_token`, which is kept apart from them and never shown."""
    return _validate(_CHANGES_SCHEMA, values)


def parse_settings(values: Mapping[str, Any]) -> Settings:
    """Settings from the flat keys of a file or of flags. A value of None counts as not given."""
    checked = _validate(SCHEMA, {key: value for key, value in values.items() if value is not None})
    preferences = {key: checked.pop(key) for key in _PREFERENCES if key in checked}
    return Settings(**checked, preferences=preferences)
