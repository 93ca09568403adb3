"""The decode loop: draft a block, check it in one pass of the target, and keep what it accepts."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from specllm.decoding.controller import Controller
from specllm.decoding.drafters.base import Drafter
from specllm.decoding.drafting import FORCED, Drafting, Slot, needed_logits
from specllm.decoding.reply import Reply
from specllm.decoding.task import Allowance, Task
from specllm.models.base import Model, Output
from specllm.models.prefix_cache import PrefixCache

_STEP_MS = 300  # A prompt is read in pieces this long, so that other work can get in between.


def _milliseconds() -> float:
    return 1000 * time.perf_counter()


@dataclass
class Decoder:
    """A resident model, with all that speeds it up. Drafters may come and go between steps."""

    model: Model
    prefixes: PrefixCache
    controller: Controller
    drafters: dict[str, Drafter] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    clock: Callable[[], float] = _milliseconds

    def start(self, task: Task) -> "Generation":
        return Generation(self, task)


class Generation:
    """One reply in progress. Call `step` until `finish` is set, and `close` in any case."""

    def __init__(self, decoder: Decoder, task: Task) -> None:
        if not task.prompt:
            raise ValueError("The prompt is empty.")
        start = decoder.clock()
        # The last token is always read, for its logits.
        cache, miss = decoder.prefixes.checkout(
            task.prompt[:-1] if task.max_tokens else task.prompt
        )
        self.finish: Literal["stop", "length"] | None = None
        self._decoder = decoder
        self._reply = reply = Reply(task, cache)
        self._drafting = Drafting(
            reply, decoder.controller, decoder.drafters, decoder.failures, decoder.clock
        )
        self._opening = reply.situation()
        self._sound = True  # False if a step failed part-way, which may leave the cache torn.
        self.stats = reply.stats
        self.stats.cache_miss = miss
        self.stats.prefill_ms = decoder.clock() - start

    @property
    def tokens(self) -> list[int]:
        """The reply so far, with its end token."""
        return self._reply.tokens

    def step(self, allowance: Allowance) -> None:
        """Do one short piece of work."""
        reply = self._reply
        piece = int(min(256, max(8, _STEP_MS / self._decoder.controller.reading_ms(10.0)))) // 8 * 8
        self._sound = False
        if reply.unread > (piece if reply.left else 0):
            self._read(min(piece, reply.unread))
        elif reply.unread > 1 or not self._drafting.catch_up(allowance):
            if reply.left:
                self._speculate(allowance)
            else:
                self.finish = "length"
        self._sound = True

    def _read(self, count: int) -> None:
        decoder, reply = self._decoder, self._reply
        start, done = decoder.clock(), len(reply.cache.tokens)
        decoder.model.forward(reply.cache, reply.sequence[done : done + count].tolist(), 0)
        ms = decoder.clock() - start
        decoder.controller.record_reading(count, ms)
        self.stats.prefill_ms += ms

    def _speculate(self, allowance: Allowance) -> None:
        """One pass. With no drafts this is plain decoding."""
        decoder, reply, constraint = self._decoder, self._reply, self._reply.task.constraint
        start = decoder.clock()
        block = self._drafting.block(allowance)
        drafted = decoder.clock()

        # The target reads what it has not yet, and the drafts, and scores every slot at once.
        fed = reply.sequence[len(reply.cache.tokens) : reply.length + len(block) - 1].tolist()
        output = decoder.model.forward(reply.cache, fed, len(block), needed_logits(block))
        made = self._verify(block, output)

        # Forget the rejected drafts. The last token is the target's own, and is read next time.
        reply.cache.rewind(reply.length - 1)
        if constraint and not self.finish:
            constraint.rollback(len(block) - made)
            constraint.advance(int(reply.sequence[reply.length - 1]))
        draft_ms = drafted - start if allowance.speculate else 0.0
        self._account(block, len(fed), made, draft_ms, decoder.clock() - start - draft_ms)

    def _verify(self, block: list[Slot], output: Output) -> int:
        """Emit accepted drafts, then a corrected token or a bonus one. Returns how many in all."""
        reply, controller, task = self._reply, self._decoder.controller, self._reply.task
        for i, slot in enumerate(block):
            history = reply.sequence[: reply.length]
            token = reply.sampler.choose(output.logits[i], history, slot.mask, slot.draft)
            if task.top_logprobs is not None and token not in task.end_tokens:
                logits = output.logits[i]
                task.on_odds(
                    reply.sampler.odds(logits, history, slot.mask, token, task.top_logprobs)
                )
            for draft in (slot.draft, *slot.rivals) if slot.draft else ():
                controller.record_outcome(slot.at, draft, i, draft.token == token)
            if slot.free is not None:
                controller.record_free(slot.at, slot.free == token)
            if slot.draft is None or slot is block[-1]:
                self._emit(token, "target")
                break
            if token != slot.draft.token:
                self._emit(token, "corrected")
                break
            if slot.draft.evidence == FORCED:
                self.stats.forced += 1
            else:
                self.stats.accepted += 1
            self._emit(token, slot.draft.source)
            if self.finish:
                break
        reply.hidden = None if output.hidden is None else output.hidden[i]
        return i + 1

    def _emit(self, token: int, source: str) -> None:
        reply = self._reply
        reply.sequence[reply.length] = token
        reply.length += 1
        self.stats.output_tokens += 1
        if token in reply.task.end_tokens or reply.task.on_token(token, source):
            self.finish = "stop"
        elif not reply.left:
            self.finish = "length"

    def _account(
        self, block: list[Slot], width: int, made: int, draft_ms: float, ms: float
    ) -> None:
        stats, controller, at = self.stats, self._decoder.controller, block[0].at
        if stats.passes or width == len(block):
            controller.record_pass(at, width, ms, draft_ms, made)
        else:
            # The pass also read the end of the prompt. Decoding gets what it would cost alone.
            alone = controller.pass_ms(at.context, len(block)) or ms * len(block) / width
            stats.prefill_ms += max(0.0, ms - alone)
            ms = min(ms, alone)
        stats.passes += 1
        stats.drafted += sum(1 for s in block[:-1] if s.draft and s.draft.evidence != FORCED)
        stats.draft_ms += draft_ms
        stats.verify_ms += ms
        stats.decode_ms += draft_ms + ms
        plain = ms if len(block) == 1 else made * (controller.pass_ms(at.context) or ms)
        stats.plain_ms = (stats.plain_ms or 0.0) + plain

    def close(self) -> None:
        """Keep what later requests can use. Raises StorageError if a pin cannot be saved."""
        decoder, reply, task = self._decoder, self._reply, self._reply.task
        if not self._sound:
            return
        self._sound = False
        if self.finish and task.learn:
            self._drafting.learn()
        if self.finish and task.max_tokens:
            decoder.controller.record_reply(self._opening, self.stats.output_tokens)
        if task.max_tokens or task.pin is None or not self.finish:
            decoder.prefixes.store(reply.cache)
        if self.finish and task.pin is not None:
            reply.cache.rewind(len(task.prompt))
            decoder.prefixes.pin(task.pin, reply.cache)
