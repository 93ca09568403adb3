"""Whether one side beat plain decoding on the whole reply, and if not, why."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from specllm.bench.rig import Measurement

_SMALLEST_GAIN = 0.03  # Timing noise alone gives this much.
_POOR_ACCEPTANCE = 0.25


def _total(replies: Sequence[Measurement], field: str) -> float:
    return float(sum(getattr(reply.stats, field) for reply in replies))


@dataclass(frozen=True)
class Comparison:
    """A side's replies, paired with plain decoding's to the same prompts."""

    plain: Sequence[Measurement]
    replies: Sequence[Measurement]

    @property
    def identical(self) -> bool:
        return [one.tokens for one in self.plain] == [one.tokens for one in self.replies]

    @property
    def latencies(self) -> list[tuple[float, float]]:
        """Plain's and ours. Should the texts differ, a shorter reply earns no credit."""
        pairs = []
        for plain, ours in zip(self.plain, self.replies, strict=True):
            missing = plain.stats.output_tokens / ours.stats.output_tokens - 1
            pairs.append((plain.latency_ms, ours.latency_ms + missing * ours.stats.decode_ms))
        return pairs

    def ratio(self, part: str, whole: str) -> float | None:
        """One total of the replies' counts over another."""
        total = _total(self.replies, whole)
        return _total(self.replies, part) / total if total else None

    @property
    def speedup(self) -> float:
        """Plain's total wait over ours, prompt reading included."""
        plain, ours = zip(*self.latencies, strict=True)
        return float(sum(plain) / sum(ours))

    @property
    def error(self) -> float:
        """The standard error of `speedup`, as of any ratio of sums."""
        pairs, ratio = self.latencies, self.speedup
        if len(pairs) < 2:
            return 0.0
        scatter = statistics.stdev(plain - ratio * ours for plain, ours in pairs)
        return scatter / math.sqrt(len(pairs)) / statistics.mean(ours for _, ours in pairs)

    @property
    def gain(self) -> bool:
        """A side that drafted nothing did the same work as plain, whatever the clock says."""
        return self._speculated and self.speedup - 1 > max(_SMALLEST_GAIN, self.error)

    @property
    def _speculated(self) -> bool:
        return _total(self.replies, "drafted") + _total(self.replies, "forced") > 0

    def verdict(self) -> str:
        if self.gain:
            text = "with the same text" if self.identical else "but the text differed"
            return f"Speculation pays: whole replies came {self.speedup:.2f}x as fast, {text}."
        if self._speculated and self.speedup - 1 > _SMALLEST_GAIN:
            return (
                f"No clear gain, because {self.speedup:.2f}x is within the spread "
                f"between replies (±{self.error:.2f})."
            )
        return f"No gain ({self.speedup:.2f}x), because {self._cause()}."

    def _cause(self) -> str:
        ours, plain = self.replies, self.plain
        if not self._speculated:
            return "there was nothing worth drafting"
        wait = sum(reply.latency_ms for reply in ours)
        plain_ms = _total(plain, "decode_ms")
        saved = plain_ms - _total(ours, "decode_ms")
        if saved > _SMALLEST_GAIN * plain_ms:
            if _total(ours, "draft_prefill_ms") > saved / 2:
                return "the drafter spent the time it saved on reading the prompt"
            if (reading := _total(ours, "prefill_ms") / wait) > 0.25:
                return f"reading the prompt takes {reading:.0%} of the wait, and cannot be drafted"
        drafted, accepted = _total(ours, "drafted"), _total(ours, "accepted")
        if drafted and accepted / drafted < _POOR_ACCEPTANCE:
            return f"only {accepted / drafted:.0%} of the drafted tokens were accepted"
        if (share := accepted / _total(ours, "output_tokens")) < 0.1:
            return f"drafts supplied only {share:.0%} of the tokens"
        plain_pass = _total(plain, "verify_ms") / _total(plain, "passes")
        wide_pass = _total(ours, "verify_ms") / _total(ours, "passes")
        if _total(ours, "draft_ms") > (wide_pass - plain_pass) * _total(ours, "passes"):
            return f"drafting itself took {_total(ours, 'draft_ms') / wait:.0%} of the time"
        return f"checking a draft costs {wide_pass / plain_pass:.1f}x a plain pass on this machine"
