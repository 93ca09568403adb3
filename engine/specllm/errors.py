"""Errors whose message is written for the user, and how any error is named and logged."""

import errno
import logging
import traceback

_LOGGER = logging.getLogger(__name__)


class SpecLLMError(Exception):
    """Something went wrong, and the message names the cause."""


class RequestError(SpecLLMError):
    """The caller asked for something invalid. `param` names the field and `code` the kind."""

    def __init__(self, message: str, param: str | None = None, code: str | None = None) -> None:
        super().__init__(message)
        self.param = param
        self.code = code


class ModelError(SpecLLMError):
    """A model cannot be fetched, converted or loaded."""


class LostWeightsError(ModelError):
    """Converted weights are unusable, and the checkpoint must be fetched to make them again."""


class DownloadError(ModelError):
    """The hub did not deliver.

    `refused` means that asking again will not help, and `wait` that it will after so many seconds.
    """

    def __init__(self, message: str, refused: bool = False, wait: float | None = None) -> None:
        super().__init__(message)
        self.refused = refused
        self.wait = wait


class StorageError(SpecLLMError):
    """A file cannot be read or written."""


class CorruptFileError(StorageError):
    """A stored file is cut short or damaged. A cache may be rebuilt over it."""


class NewerFormatError(StorageError):
    """A stored file comes from a later release, and must be left untouched."""


def error_code(error: BaseException) -> str:
    if isinstance(error, RequestError) and error.code in ("does_not_fit", "disk_full"):
        return str(error.code)
    if isinstance(error, DownloadError):
        return "download_refused"
    if isinstance(error, MemoryError):
        return "does_not_fit"
    full = getattr(error.__cause__ or error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
    return "disk_full" if full else "load_failed"


def error_text(error: BaseException) -> str:
    if isinstance(error, SpecLLMError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The machine ran out of memory."
    return "The engine met a fault of its own. Its log says where."


def log_failure(what: str, error: BaseException) -> None:
    """Log where a bug struck, without its message, which may quote someone's words."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    _LOGGER.error("%s failed with %s:\n%s", what, type(error).__name__, frames)
