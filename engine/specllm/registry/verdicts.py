"""What the self-test found. It is kept beside the weights, so each conversion is tested once."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from specllm import storage
from specllm.chat.codec import Codec
from specllm.errors import StorageError
from specllm.models.base import Model
from specllm.registry import self_test
from specllm.registry.data_folder import slug
from specllm.registry.library import Report

FORMAT_VERSION = 1
_LOGGER = logging.getLogger(__name__)


class Verdicts:
    """`failures` has a sentence for each model that failed its last test.

    It starts with those among `names`, since other engines may share the folder.
    """

    def __init__(self, weights_dir: Path, names: Iterable[str]) -> None:
        self._folder = weights_dir
        self.failures = {name: error for name in names if (error := self._read(name)[1])}

    def test(self, name: str, model: Model, codec: Codec, report: Report) -> str | None:
        """Why the model fails, if it does. Other weights or another kernel are tested afresh."""
        subject = f"{model.identity}-{codec.vocabulary_id}-{self_test.REVISION}"
        tested, error = self._read(name)
        if tested != subject:
            fault = self_test.fault_of(model, codec, partial(report, "testing", 0))
            error = fault and f"{name} failed its self-test: {fault}."
            verdict = {"subject": subject, "error": error}
            storage.try_saving(
                partial(storage.write_json, self._path(name), FORMAT_VERSION, verdict)
            )
        if error:
            _LOGGER.warning("%s", error)
            self.failures[name] = error
        else:
            self.failures.pop(name, None)
        return error

    def remove(self, name: str) -> None:
        storage.remove(self._path(name))
        self.failures.pop(name, None)

    def _path(self, name: str) -> Path:
        return self._folder / f"{slug(name)}.verdict"

    def _read(self, name: str) -> tuple[str | None, str | None]:
        with suppress(StorageError):
            match storage.read_json(self._path(name), FORMAT_VERSION):
                case {"subject": str(subject), "error": str() | None as error}:
                    return subject, error
        return None, None
