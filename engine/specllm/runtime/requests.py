"""One request as work for the scheduler."""

import codecs
from collections.abc import Callable, Iterable
from dataclasses import replace

from specllm.chat.events import Call, Content, Event, Logprob, Reasoning, ReplyEvent, Token
from specllm.chat.request import ChatRequest, TextRequest
from specllm.decoding.task import Odds, Sampling, Task
from specllm.errors import RequestError
from specllm.governor.policy import cache_may_grow
from specllm.governor.reasons import Ruling
from specllm.governor.watcher import Watcher
from specllm.registry.data_folder import DataFolder
from specllm.registry.resident import Resident
from specllm.runtime.generating import advance, check_context, generating
from specllm.runtime.ledger import Figures
from specllm.runtime.tally import Tally
from specllm.runtime.work import Handle, Priority, Steps
from specllm.settings import Mode

_TOKENS_AHEAD = 128  # About the most that a reply grows between two samples of free memory.


class Request:
    """Made on the caller's thread, so that templates and grammars do not hold up the worker."""

    def __init__(
        self,
        resident: Resident,
        request: ChatRequest | TextRequest,
        sampling: Sampling,
        max_tokens: int | None,
        on_event: Callable[[ReplyEvent], None],
        trace: bool,
        top_logprobs: int | None = None,
        tally: Tally | None = None,
    ) -> None:
        self._tally = tally or Tally(resident.name)
        self.handle: Handle[Figures] = Handle(resident.name)
        self.handle.id = self._tally.id
        resident.codec.check_tokens(sampling.logit_bias, "logit_bias")
        prepared = resident.codec.prepare(request, max_tokens)
        check_context(resident, prepared.prompt)
        self._tally.stats.prompt_tokens = len(prepared.prompt)
        left = resident.context - len(prepared.prompt)
        self.task = Task(
            prepared.prompt,
            left if max_tokens is None else min(max_tokens, left),
            frozenset(resident.codec.end_tokens),
            sampling,
            prepared.constraint,
            prepared.prediction,
            top_logprobs=top_logprobs,
            turns=prepared.turns,
        )
        self._resident = resident
        self._parser, self._check = prepared.parser, prepared.check
        self._text: list[str] = []
        self._fault: RequestError | None = None
        self._on_event = on_event
        # A character may span several tokens, and is traced with the last of them.
        self._trace = codecs.getincrementaldecoder("utf-8")("replace") if trace else None
        self._called = False

    def steps(
        self, mode: Mode | None, priority: Priority, watcher: Watcher, data: DataFolder
    ) -> Steps[Figures]:
        """The governor's ruling is looked up before every pass, so it can change in mid-reply."""
        resident, tally = self._resident, self._tally
        tally.note_start()
        # Bound methods on our own task would make a cycle, which keeps the model from being freed.
        task = replace(self.task, on_token=self._on_token, on_odds=self._on_odds)
        with generating(resident, task, watcher.reading.host) as generation:
            tally.stats, sharing = generation.stats, 1
            while True:
                ruling = resident.view.ruling(mode or data.preferences.mode)
                yield from advance(generation, ruling.allowance, sharing)
                if not generation.finish and (text := self._lack_of_memory(watcher)):
                    ruling = Ruling(ruling.allowance, "memory_low", text)
                    generation.cut_short()
                if generation.finish:
                    break
                sharing = yield None
            self._emit(_without_half_character(self._parser.finish()))
        if self._fault:
            raise self._fault
        if generation.finish == "stop" and not (self._called or self._parser.stopped):
            self._check.text("".join(self._text))
        finish = "stop" if self._parser.stopped else generation.finish
        called = self._called and finish == "stop"
        return tally.finished(priority, "tool_calls" if called else finish, ruling)

    def _lack_of_memory(self, watcher: Watcher) -> str | None:
        """Why the reply must end here, if its cache may not grow."""
        memory, size = watcher.reading.host.tightest, self._resident.model.cache_bytes_per_token
        grown = self._tally.stats.output_tokens * size
        if not grown or cache_may_grow(memory, grown, _TOKENS_AHEAD * size):
            return None
        return f"The reply was ended to keep the reserve: {memory.text}."

    def _on_token(self, token: int, source: str) -> bool:
        self._tally.note_token()
        if self._trace:
            text = self._trace.decode(self._resident.codec.token_bytes(token))
            self._on_event(Token(text, source))
        self._emit(self._parser.feed(token))
        return self._parser.stopped or self._fault is not None

    def _on_odds(self, odds: Odds) -> None:
        piece = self._resident.codec.token_bytes
        top = tuple((piece(token), logprob) for token, logprob in odds.top)
        self._on_event(Logprob(piece(odds.token), odds.logprob, top))

    def _emit(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Content) and self._check.wants_text:
                self._text.append(event.text)
            elif isinstance(event, Call):
                self._called = True
                try:
                    self._check.call(event)
                except RequestError as error:  # Raised once the pass has been committed.
                    self._fault = error.with_traceback(None)
                    return
            self._on_event(event)


def _without_half_character(events: list[Event]) -> list[Event]:
    """The parser's last events end in U+FFFD if the reply was cut inside a character."""
    if not events or not isinstance(last := events[-1], Content | Reasoning):
        return events
    text = last.text.removesuffix("\ufffd")
    return events[:-1] + [replace(last, text=text)] * bool(text)
