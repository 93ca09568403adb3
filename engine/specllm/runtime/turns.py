"""One turn of the worker: a step of the most urgent work, and of the requests that can share it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from specllm.decoding.passes import Pass, run_together
from specllm.errors import SpecLLMError, log_failure
from specllm.runtime.work import Handle, Rank, Steps

MOST_SHARING = 8
# A request that waits to join may prefill for this long unhindered. After that, those that are
# decoding get half of the time.
JOINING_SECONDS = 2.0


@dataclass(eq=False)
class Work:
    """An entry of the queue. Its failure is its own."""

    handle: Handle[Any]
    rank: Rank
    steps: Steps[Any]
    not_before: float = 0.0
    over: bool = False
    started: bool = False
    decoding: bool = False  # Its prompt is done, and its passes can be shared.
    lead: float = 0.0  # Seconds that its prefill has had beyond those of the shared passes.

    def resume(self, sharing: int) -> Pass | None:
        if self.handle.future.done():
            self.over = True
            return self.drive(self.steps.close)
        sent, self.started = sharing if self.started else None, True
        return self.drive(partial(self.steps.send, sent))

    def drive(self, move: Callable[[], Pass | float | None]) -> Pass | None:
        """Run the generator to its next yield, and give the pass that it asks for there."""
        try:
            wanted = move()
        except StopIteration as end:
            self.handle.succeed(end.value)
        except BaseException as error:  # A panic in a Rust library is not an Exception.
            if not isinstance(error, SpecLLMError):
                log_failure(f"{self.rank.name.capitalize()} work", error)
            name = type(error).__name__
            self.handle.fail(error if isinstance(error, Exception) else RuntimeError(name))
        else:
            if isinstance(wanted, Pass):
                self.decoding = wanted.feed.outputs > 0 and wanted.model.shares_passes
                return wanted
            self.not_before = time.monotonic() + wanted if wanted else 0.0
            return None
        self.over = True
        return None


def take_turn(first: Work, peers: Sequence[Work], voice_waits: Callable[[], bool]) -> list[Work]:
    """Returns all that had a step. Less urgent prefill is given up as soon as `voice_waits`.

    Requests join one at a time, in order of arrival, and only while the first is decoding. So each
    can reuse what those before it have prefilled.
    """
    members = [first, *(peer for peer in peers if peer.decoding)] if first.decoding else [first]
    began = time.monotonic()
    planned = [(work, wanted) for work in members if (wanted := work.resume(len(members)))]
    run = partial(_run, give_up=voice_waits if first.rank > Rank.VOICE else None)
    run([pair for pair in planned if pair[1].is_shareable])
    for pair in planned:
        if not pair[1].is_shareable:
            run([pair])

    joiner = next((peer for peer in peers if not peer.decoding), None)
    if joiner is None or not first.decoding or first.over or len(members) >= MOST_SHARING:
        return members
    shared_until = time.monotonic()
    joiner.lead = max(0.0, joiner.lead - (shared_until - began))
    if joiner.lead < JOINING_SECONDS and (wanted := joiner.resume(len(members) + 1)):
        run([(joiner, wanted)])
    joiner.lead += time.monotonic() - shared_until
    return [*members, joiner]


def _run(planned: Sequence[tuple[Work, Pass]], give_up: Callable[[], bool] | None) -> None:
    if not planned:
        return
    try:
        passes = [wanted for _, wanted in planned]
        if give_up and not passes[0].feed.outputs:
            results = [each.prefill(give_up) for each in passes]
        else:
            results = run_together(passes)
    except BaseException as error:
        moves = [partial(work.steps.throw, error) for work, _ in planned]
    else:
        moves = [partial(w.steps.send, r) for (w, _), r in zip(planned, results, strict=True)]
    for (work, _), move in zip(planned, moves, strict=True):
        if wanted := work.drive(move):
            _run([(work, wanted)], give_up)
