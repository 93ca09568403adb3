"""What is known of the upstream. Any thread may read it, and the server's loop keeps it true."""

import logging
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from specllm.settings import Preferences, Use
from specllm.upstream.first_model import FirstModel
from specllm.upstream.secret import Secret

ServerKind = Literal["specllm", "llama.cpp", "vllm", "ollama", "other"]
_LOGGER = logging.getLogger(__name__)


@dataclass(frozen=True)
class Endpoint:
    url: str
    token: str | None = field(default=None, repr=False)
    model: str | None = None  # The one that the user chose.


@dataclass(frozen=True)
class Standing:
    """The outcome of the last probe of one endpoint."""

    endpoint: Endpoint
    state: Literal["checking", "up", "down"] = "checking"
    error: str | None = None
    server: ServerKind = "other"
    models: Mapping[str, int | None] = field(default_factory=dict)  # Each one's context length.
    version: tuple[int, ...] = ()  # Only Ollama's is asked for.
    first_model: str | None = None  # The one to use if the user chose none.

    @property
    def model(self) -> str:
        return self.endpoint.model or self.first_model or next(iter(self.models), "default")

    @property
    def lack(self) -> str | None:
        """Says so if the chosen model is not listed. To Ollama, a name with no tag is `latest`."""
        chosen, listed = self.endpoint.model, {name.lower() for name in self.models}
        if not (chosen and listed) or listed & {chosen.lower(), f"{chosen.lower()}:latest"}:
            return None
        if self.server == "specllm" and chosen == "default":
            return None
        some = ", ".join([*self.models][:3]) + (" and more" if len(listed) > 3 else "")
        return f"The upstream has no model named '{chosen}'. It has {some}."


class Upstream:
    def __init__(
        self, preferences: Callable[[], Preferences], secret: Secret, changed: threading.Event
    ) -> None:
        self.secret = secret
        self._preferences, self._changed = preferences, changed
        self._standing: Standing | None = None
        self._outcome: tuple[Endpoint, str | None] | None = None  # The last request's failure.
        self._first = FirstModel(secret.path and secret.path.with_name("upstream_model.json"))

    @property
    def standing(self) -> Standing | None:
        """None with no upstream. What was learned under other settings does not carry over."""
        preferences, known = self._preferences(), self._standing
        if (url := preferences.upstream) is None:
            return None
        endpoint = Endpoint(url, self.secret.for_address(url), preferences.upstream_model)
        return known if known and known.endpoint == endpoint else Standing(endpoint)

    @property
    def use(self) -> Use:
        return self._preferences().upstream_use

    def update(self, standing: Standing) -> Standing:
        """Take in a probe's outcome, and give it back with the model that is to be used."""
        known, endpoint = self.standing, standing.endpoint
        # Another engine is asked for its default model, which its owner changes on purpose.
        if standing.models and not endpoint.model and standing.server != "specllm":
            first = self._first.among(endpoint.url, standing.models)
            standing = replace(standing, first_model=first)
        if known is None or known.endpoint != endpoint or known == standing:
            return standing
        if standing.first_model:
            self._first.keep(endpoint.url, standing.first_model)
        if standing.state != known.state:
            self._outcome = None
            _LOGGER.info("%s", standing.error or f"The upstream is up, with {standing.model!r}.")
        self._standing = standing
        self._changed.set()
        return standing

    def note_outcome(self, endpoint: Endpoint, failure: str | None) -> None:
        """A server that is up may still fail every request, which its owner must be able to see."""
        if self._outcome != (endpoint, failure):
            self._outcome = endpoint, failure
            self._changed.set()

    def describe(self) -> dict[str, Any] | None:
        """The status's `upstream`."""
        if (standing := self.standing) is None:
            return None
        asked, failure = self._outcome or (None, None)
        # Some servers answer to names that they do not list, which only a reply can show.
        if asked != standing.endpoint:
            fault = standing.lack
        else:
            fault = failure and (standing.lack or failure)
        return {
            "state": standing.state,
            "error": standing.error or fault,
            "server": standing.server,
            "model": standing.model,
            "use": self.use,
            "has_token": bool(standing.endpoint.token),
        }
