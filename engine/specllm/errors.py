"""Errors whose message is written for the user."""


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


class StorageError(SpecLLMError):
    """A file cannot be read or written."""


class CorruptFileError(StorageError):
    """A stored file is cut short or damaged. A cache may be rebuilt over it."""


class NewerFormatError(StorageError):
    """A stored file comes from a later release, and must be left untouched."""
