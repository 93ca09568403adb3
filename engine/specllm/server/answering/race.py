"""Starts the sides of one request in turn, and picks the single one whose reply is sent."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from specllm.server.answering.attempt import Attempt
from specllm.server.answering.local import LocalAttempt
from specllm.server.answering.remote import RemoteAttempt
from specllm.upstream.link import UpstreamError
from specllm.upstream.policy.patience import HEDGE_SECONDS


class Race:
    """A side is started by a function that takes the reason why, and is None if it may not run.

    The local one also takes the seconds that have been lost on the upstream.
    """

    def __init__(
        self,
        news: asyncio.Event,
        streamed: bool,
        start_local: Callable[[str | None, float], LocalAttempt] | None,
        start_remote: Callable[[str | None], RemoteAttempt] | None,
    ) -> None:
        self.local: LocalAttempt | None = None
        self.remote: RemoteAttempt | None = None
        self._news, self._streamed = news, streamed
        self._start_local, self._start_remote = start_local, start_remote

    async def winner(self, upstream_first: bool, text: str | None) -> Attempt:
        """The first to finish, or for a stream the first to begin. The other may still run."""
        if self._start_local and not upstream_first:
            self.local = self._start_local(text, 0.0)
        elif self._start_remote:
            self.remote = self._start_remote(text)
        while True:
            self._news.clear()
            started = [each for each in (self.local, self.remote) if each]
            if winner := next(filter(self._has_won, started), None):
                return winner
            patience = self._start_spare()
            errors = [each.error for each in (self.local, self.remote) if each]
            if all(errors) and errors[0]:
                raise errors[0]  # The local model's, which names the field at fault.
            with suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await self._news.wait()

    def _has_won(self, attempt: Attempt) -> bool:
        if attempt.task.done():
            return not attempt.error
        # With no rival, a stream opens as soon as the engine has taken the request.
        is_alone = attempt is self.local and self.remote is None and bool(attempt.id)
        return self._streamed and (is_alone or attempt.has_begun)

    def _start_spare(self) -> float | None:
        """Start the other side if it is due. Returns the seconds until it may be."""
        local, remote = self.local, self.remote
        if remote and not local and self._start_local:
            waited = time.monotonic() - remote.began
            if remote.error:
                self.local = self._start_local(_cause(remote), waited)
            elif (left := HEDGE_SECONDS - remote.quiet_seconds) > 0:
                return left
            else:
                how = "fell silent" if remote.timing.first else "was slow to start"
                how = "began by reasoning" if remote.is_reasoning else how
                self.local = self._start_local(f"The upstream {how}.", waited)
        elif local and local.error and not remote and self._start_remote:
            self.remote = self._start_remote("The local model could not answer.")
        return None


def _cause(remote: RemoteAttempt) -> str:
    """Figures hold no words, and a refusal may quote the request."""
    if isinstance(remote.error, UpstreamError):
        return remote.error.summary
    is_invalid = getattr(remote.error, "code", None) == "invalid_reply"
    return f"The upstream {'gave a reply that failed its checks' if is_invalid else 'failed'}."
