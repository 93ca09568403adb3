"""The upstream's token. It belongs to the one address that it was given for."""

import logging
import os
from pathlib import Path

import voluptuous as vol

from specllm import storage
from specllm.errors import CorruptFileError, SpecLLMError
from specllm.upstream.address import read_token

VARIABLE = "SPECLLM_UPSTREAM_TOKEN"
_VERSION = 1
_LOGGER = logging.getLogger(__name__)


class Secret:
    """`starting_url` is the address from a flag or a config file, which the variable is for.

    Were the variable for any address, whoever may change the settings could have it sent to them.
    """

    def __init__(self, path: Path | None, starting_url: str | None) -> None:
        self.path = path
        self._tokens = _stored(path) if path else {}
        try:
            token = read_token(os.environ.get(VARIABLE))
        except vol.Invalid as error:
            raise SpecLLMError(f"{VARIABLE}: {error.msg}.") from None
        if token and starting_url:
            self._tokens[starting_url] = token
        elif token:
            _LOGGER.warning("%s is unused, since no --upstream says where it may go.", VARIABLE)

    def for_address(self, url: str) -> str | None:
        return self._tokens.get(url)

    def replace(self, url: str | None, token: str | None) -> None:
        """Store the token for `url`, or none, and forget any other."""
        if self.path and url and token:
            storage.write_json(self.path, _VERSION, {"url": url, "token": token})
        elif self.path:
            storage.remove(self.path)
        self._tokens = {url: token} if url and token else {}


def _stored(path: Path) -> dict[str, str]:
    try:
        stored = storage.read_json(path, _VERSION)
        return {} if stored is None else {stored["url"]: read_token(stored["token"]) or ""}
    except (CorruptFileError, KeyError, TypeError, vol.Invalid):
        _LOGGER.warning("%s is damaged. Enter the upstream's token again.", path)
        return {}
