"""How often each source's drafts are accepted, and how long replies are."""

from collections import defaultdict

from specllm.decoding.control.average import Average
from specllm.decoding.control.situation import Kind, Situation
from specllm.decoding.sampling import Draft

_HOPE = 0.7  # The acceptance assumed of an untried drafter, so that it gets tried.
_FREE_IN_CALLS = 0.7  # The same for the grammar and lookup together, inside a call.
_USUAL_LENGTH = 48
_LAST_DEPTH = 3  # Deeper positions share this one's record.


class Acceptance:
    def __init__(self) -> None:
        # The first part of a key is the draft's source.
        self.by_evidence: defaultdict[tuple[str, Kind, str], Average] = defaultdict(Average)
        self.by_depth: defaultdict[tuple[str, Kind, int], Average] = defaultdict(Average)
        self.free: defaultdict[Kind, Average] = defaultdict(Average)
        self.lengths: defaultdict[Kind, Average] = defaultdict(Average)

    def chance(self, at: Situation, draft: Draft) -> float:
        """The chance that this draft is accepted, if all before it are."""
        return self.by_evidence[draft.source, at.kind, draft.evidence].mean(draft.prior)

    def outlook(self, at: Situation, source: str, depth: int) -> float:
        """The same chance for a draft that `source` has yet to make."""
        kind = at.kind
        first = self.by_depth[source, kind, 0].mean(_HOPE, 6.0)
        if not depth:
            return first
        return self.by_depth[source, kind, min(depth, _LAST_DEPTH)].mean(first, 6.0)

    def free_chance(self, at: Situation) -> float:
        """The chance that the best draft which costs no time is right."""
        return self.free[at.kind].mean(_FREE_IN_CALLS if at.structured else 0.0, 6.0)

    def usual_length(self, at: Situation) -> float:
        return self.lengths[at.kind].mean(_USUAL_LENGTH, 1.0)

    def record(self, at: Situation, draft: Draft, depth: int, accepted: bool) -> None:
        self.by_evidence[draft.source, at.kind, draft.evidence].add(accepted, 60)
        self.by_depth[draft.source, at.kind, min(depth, _LAST_DEPTH)].add(accepted, 60)

    def record_free(self, at: Situation, accepted: bool) -> None:
        """Note whether the best free draft was right. Having none counts as wrong."""
        self.free[at.kind].add(accepted, 200)

    def record_length(self, at: Situation, tokens: int) -> None:
        self.lengths[at.kind].add(tokens, 8)
