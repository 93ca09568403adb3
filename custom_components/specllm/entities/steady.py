"""Throughput and acceptance rate over recent replies, in which each token counts alike."""

from collections import deque
from collections.abc import Iterable

from ..client.api import Json

RECENT_REPLIES = 20


def says_little(reply: Json) -> bool:
    """A one-token reply, such as the agent's yes or no to itself, has no figures of decoding."""
    return bool(reply["output_tokens"] <= 1)


class RecentReplies:
    """A figure is None until a reply has it."""

    def __init__(self, earlier: Iterable[Json] = ()) -> None:
        """Start from the replies that the engine remembers, oldest first."""
        self._replies: deque[Json] = deque(maxlen=RECENT_REPLIES)
        for reply in earlier:
            self.add(reply)

    def add(self, reply: Json) -> None:
        """A reply that ends while the earlier ones are being fetched comes twice."""
        is_whole = reply["finish_reason"] not in ("abandoned", "error")  # Those are listed too.
        if is_whole and not says_little(reply) and reply not in self._replies:
            self._replies.append(reply)

    @property
    def latest_id(self) -> str | None:
        """The ID of the last reply that counts."""
        return self._replies[-1]["id"] if self._replies else None

    @property
    def throughput(self) -> float | None:
        """All output tokens, over all the time that they took."""
        timed = [reply for reply in self._replies if reply.get("tokens_per_second")]
        seconds = sum(reply["output_tokens"] / reply["tokens_per_second"] for reply in timed)
        return round(sum(reply["output_tokens"] for reply in timed) / seconds, 2) if timed else None

    @property
    def acceptance_rate(self) -> float | None:
        """The percentage of all drafted tokens that were kept."""
        drafted, accepted = (
            sum(reply.get(key) or 0 for reply in self._replies) for key in ("drafted", "accepted")
        )
        return round(100 * accepted / drafted, 2) if drafted else None
