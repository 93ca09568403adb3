"""The decode loop: draft a block, check it in one pass of the target, and keep what it accepts."""

from collections.abc import Callable
from typing import Literal

from specllm.decoding.blocks import FORCED, BlockBuilder, Slot, needed_logits
from specllm.decoding.control.controller import Controller
from specllm.decoding.control.curve import MAX_DEPTH
from specllm.decoding.passes import Pass, PassResult
from specllm.decoding.sequence import SequenceState
from specllm.decoding.task import Allowance
from specllm.models.base import Cache, Feed, Model, Output
from specllm.models.cache.prefixes import PrefixCache

_CHUNK_MS = 300  # A prompt is prefilled in chunks this long, so that other work can get in between.


class Generation:
    """One reply in progress. It says which pass it needs, and someone else runs that.

    Until `finish` is set, call `plan`; if that gives a pass, run it and call `commit`. Call `close`
    in any case.
    """

    def __init__(
        self,
        model: Model,
        sequence: SequenceState,
        blocks: BlockBuilder,
        controller: Controller,
        prefixes: PrefixCache,
        clock: Callable[[], float],
    ) -> None:
        self.finish: Literal["stop", "length"] | None = None
        self.stats = sequence.stats
        self._model, self._sequence, self._blocks = model, sequence, blocks
        self._controller, self._prefixes, self._clock = controller, prefixes, clock
        self._opening = sequence.situation()
        # Of the pass that is planned. Prefill has an empty block.
        self._block: list[Slot] = []
        self._width = 0
        self._draft_ms = self._own_ms = 0.0
        # False from a plan to its commit. An error in between may leave the cache half written.
        self._consistent = True

    @property
    def tokens(self) -> list[int]:
        """The reply so far, with its end token."""
        return self._sequence.reply

    @property
    def cache_to_share(self) -> Cache | None:
        """The target's cache, between two steps of a generation that is still open."""
        return self._sequence.cache if self._consistent else None

    def step(self, allowance: Allowance) -> None:
        """Plan, run and commit, for a caller that has no scheduler."""
        if planned := self.plan(allowance):
            self.commit(planned.run())

    def plan(self, allowance: Allowance, sharing: int = 1) -> Pass | None:
        """The next pass of the target, or None if this step went on something else.

        `sharing` is how many sequences are expected in that pass, which makes drafts dearer.
        """
        sequence = self._sequence
        sequence.sharing = sharing
        chunk = int(min(256, max(8, _CHUNK_MS / self._controller.costs.prefill_ms(10.0)))) // 8 * 8
        self._consistent = False
        if sequence.uncached > (chunk if sequence.left else 0):
            return self._pass([], len(sequence.cache.tokens) + min(chunk, sequence.uncached))
        if sequence.uncached > 1 or not self._blocks.catch_up(allowance):
            if sequence.left:
                return self._draft(allowance)
            self.finish = "length"
        self._consistent = True
        return None

    def commit(self, result: PassResult) -> None:
        """Take the result of the pass that `plan` gave."""
        if self._block:
            self._accept(result)
        else:
            if result.width == self._width:  # Otherwise it gave way to more urgent work.
                self._controller.costs.record_prefill(self._width, result.ms)
            self.stats.prefill_ms += result.ms
        self._consistent = True

    def _draft(self, allowance: Allowance) -> Pass:
        """With no drafts in the block, the pass is one of plain decoding."""
        start = self._clock()
        block = self._blocks.block(allowance)
        planned = self._pass(block, self._sequence.length + len(block) - 1)
        ms = self._clock() - start
        self._draft_ms, self._own_ms = (ms, 0.0) if allowance.speculate else (0.0, ms)
        return planned

    def _pass(self, block: list[Slot], end: int) -> Pass:
        """A pass that extends the cache to `end` tokens, and gives logits for each slot."""
        cache = self._sequence.cache
        tokens = self._sequence.tokens[len(cache.tokens) : end].tolist()
        self._block, self._width = block, len(tokens)
        only = needed_logits(block) if block else None
        return Pass(self._model, Feed(cache, tokens, len(block), only), self._clock)

    def _accept(self, result: PassResult) -> None:
        sequence, block, start = self._sequence, self._block, self._clock()
        made = self._verify(block, result.output)
        # Drop the rejected drafts. The last token is the target's own, and opens the next pass.
        sequence.cache.rewind(sequence.length - 1)
        if (constraint := sequence.task.constraint) and not self.finish:
            constraint.rollback(len(block) - made)
            constraint.advance(int(sequence.tokens[sequence.length - 1]))
        self._account(made, self._own_ms + result.ms + self._clock() - start, result)

    def _verify(self, block: list[Slot], output: Output) -> int:
        """Emit accepted drafts, then a corrected token or a bonus one. Returns how many in all."""
        sequence, acceptance = self._sequence, self._controller.acceptance
        task, sampler = sequence.task, sequence.sampler
        for i, slot in enumerate(block):
            history, logits = sequence.tokens[: sequence.length], output.logits[i]
            token = sampler.choose(logits, history, slot.mask, slot.draft)
            if task.top_logprobs is not None and token not in task.end_tokens:
                task.on_odds(sampler.odds(logits, history, slot.mask, token, task.top_logprobs))
            for draft in (slot.draft, *slot.rivals) if slot.draft else ():
                acceptance.record(slot.at, draft, i, draft.token == token)
            if slot.free is not None:
                acceptance.record_free(slot.at, slot.free == token)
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
        sequence.hidden = None if output.hidden is None else output.hidden[i]
        return i + 1

    def _emit(self, token: int, source: str) -> None:
        sequence = self._sequence
        sequence.tokens[sequence.length] = token
        sequence.length += 1
        self.stats.output_tokens += 1
        if token in sequence.task.end_tokens or sequence.task.on_token(token, source):
            self.finish = "stop"
        elif not sequence.left:
            self.finish = "length"

    def _account(self, made: int, ms: float, result: PassResult) -> None:
        stats, block, costs = self.stats, self._block, self._controller.costs
        at = block[0].at
        if result.sequences > 1:
            if result.is_first and result.width <= MAX_DEPTH + 1:  # The pass is counted once.
                costs.record_width(at.context, result.width, ms)
        elif stats.passes or self._width == len(block):
            self._controller.record_pass(at, self._width, ms, self._draft_ms, made)
        else:
            # This pass also prefilled the end of the prompt. Decoding is charged what the block
            # would have cost alone, and prefill the rest.
            alone = costs.pass_ms(at.context, len(block)) or ms * len(block) / self._width
            stats.prefill_ms += max(0.0, ms - alone)
            ms = min(ms, alone)
        stats.passes += 1
        stats.drafted += sum(1 for s in block[:-1] if s.draft and s.draft.evidence != FORCED)
        stats.draft_ms += self._draft_ms
        stats.verify_ms += ms
        stats.decode_ms += self._draft_ms + ms
        plain = ms
        if len(block) > 1 or (result.sequences > 1 and result.width > result.sequences):
            plain = made * (costs.pass_ms(at.context, result.sequences) or ms)
        stats.plain_ms = (stats.plain_ms or 0.0) + plain

    def cut_short(self) -> None:
        """End the reply here, between two steps, as if it had reached `max_tokens`."""
        self.finish = "length"

    def close(self, keep: bool = True) -> None:
        """Keep what later requests can use. Raises StorageError if a pin cannot be saved."""
        sequence, task = self._sequence, self._sequence.task
        keep, self._consistent = keep and self._consistent, False
        self._blocks.end()
        if not keep:
            return
        if self.finish and task.learn:
            self._blocks.learn()
        if self.finish and task.max_tokens:
            self._controller.acceptance.record_length(self._opening, self.stats.output_tokens)
        if task.max_tokens or task.pin is None or not self.finish:
            self._prefixes.store(sequence.cache)
        if self.finish and task.pin is not None:
            sequence.cache.rewind(len(task.prompt))
            self._prefixes.pin(task.pin, sequence.cache)
