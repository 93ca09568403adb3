"""Reads the upstream's chunks into events, and holds back whatever has yet to be checked."""

import json
import secrets
import time
from typing import Any

from specllm.chat.checking import ReplyCheck, invalid_reply
from specllm.chat.events import Call, Content, Reasoning, ReplyEvent, Token
from specllm.errors import RequestError
from specllm.upstream import listed_calls
from specllm.upstream.link import MOST_BYTES, upstream_failure
from specllm.upstream.odds import OddsReader
from specllm.upstream.policy.patience import VOICE_REASONING_SECONDS
from specllm.upstream.reply_text import InlineThought, WholeCharacters, well_formed
from specllm.upstream.translation import Outgoing
from specllm.validation.values import check_values

_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
_REPORTS = ("usage", "timings", "specllm")
# Any other reason, such as vLLM's `abort`, leaves a reply that only looks whole.
_ENDINGS = ("stop", "length", "tool_calls", "function_call", "eos", "eos_token", "stop_sequence")
_BREAKS = {
    "abort": "aborted its reply",
    "content_filter": "stopped its reply with a content filter",
    "error": "failed in the middle of its reply",
}
_CANNOT_STOP = "has a model that cannot be kept from reasoning, and"
_UNRATED = (
    "did not give real log probabilities for the whole reply, which this request needs. "
    "llama.cpp leaves them out while it decodes speculatively"
)


class ChunkReader:
    """Free text passes at once. Calls and JSON pass only whole, and only if they are valid."""

    def __init__(self, outgoing: Outgoing, trace: bool) -> None:
        self.finish_reason: str | None = None
        self.reports: dict[str, dict[str, Any]] = {}  # The server's own figures.
        self.pieces = 0  # Chunks that had any output.
        self.hidden_pieces = 0  # Those that had only reasoning that nobody asked for.
        self.outgoing, self._form, self._trace = outgoing, outgoing.form, trace
        self._holds_all = bool(self._form.json or self._form.choice.must_call)
        self._held: list[ReplyEvent] = []
        self._calls: list[dict[str, str]] = []
        self._odds = OddsReader(outgoing.rivals, outgoing.needs_rivals)
        self._thoughts, self._words = WholeCharacters(), WholeCharacters()
        self._inline = InlineThought()
        self._has_words = False
        self._reasoning_since: float | None = None
        self._size = 0

    @property
    def has_checks(self) -> bool:
        return bool(self._holds_all or self._calls)

    def feed(self, chunk: Any) -> list[ReplyEvent]:
        """The events that can be passed on now. A whole response reads as a single chunk."""
        try:
            self.reports |= {key: dict(chunk[key]) for key in _REPORTS if chunk.get(key)}
            for choice in (chunk.get("choices") or [])[:1]:
                self._held += self._read(choice, chunk.get("specllm_tokens"))
        except _MALFORMED:
            raise _not_the_protocol() from None
        if self._size > MOST_BYTES:
            raise upstream_failure(f"sent more than the limit of {MOST_BYTES >> 20} MiB")
        has_words = any(isinstance(event, Content | Reasoning) for event in self._held)
        if self.has_checks or not has_words or self._lacks_logprobs:
            return []
        passed, self._held = self._held, []
        return passed

    def finish(self) -> list[ReplyEvent]:
        """The rest. Raises a RequestError if the reply is not what the request demands."""
        form, is_cut = self._form, self.finish_reason == "length"
        self._check_ending()
        self._held += [Content(self._inline.held)] * bool(self._inline.held)
        if self._lacks_logprobs and (self._held or self._calls):
            raise upstream_failure(_UNRATED)
        text = "".join(event.text for event in self._held if isinstance(event, Content))
        calls = self._whole_calls(text, is_cut)
        check = ReplyCheck(form, everything=True)
        for call in calls:
            check.call(call)
            check.keys(call)
            _check_characters(call.arguments)
        if form.choice.must_call and not (calls or is_cut):
            raise invalid_reply("The model called no tool, though the request demands it.", "tools")
        if not (calls or is_cut):
            check.text(text)
            if form.json:
                _check_characters(text)
        self.finish_reason = "length" if is_cut else "tool_calls" if calls else "stop"
        is_mute = form.choice.must_call or (form.json and calls)
        return [*(e for e in self._held if not (is_mute and isinstance(e, Content))), *calls]

    @property
    def _lacks_logprobs(self) -> bool:
        return self.outgoing.needs_logprobs and not self._odds.is_complete

    def _check_ending(self) -> None:
        if self.finish_reason not in _ENDINGS:
            raise upstream_failure(_BREAKS.get(str(self.finish_reason), "ended its reply early"))
        has_nothing = not (self._has_words or self._calls)
        is_cut = self.finish_reason == "length" and self.has_checks
        if self._reasoning_since and (has_nothing or is_cut):
            raise upstream_failure(f"{_CANNOT_STOP} it left no room for the answer")

    def _note_hidden_thought(self, is_alone: bool) -> None:
        self.hidden_pieces += is_alone
        self._reasoning_since = self._reasoning_since or time.monotonic()
        seconds = time.monotonic() - self._reasoning_since
        if is_alone and self.outgoing.is_voice and seconds > VOICE_REASONING_SECONDS:
            raise upstream_failure(f"{_CANNOT_STOP} it took too long for a spoken answer")

    def _read(self, choice: Any, traced: Any) -> list[ReplyEvent]:
        self.finish_reason = choice.get("finish_reason") or self.finish_reason
        delta = choice.get("delta") or choice.get("message") or {"content": choice.get("text")}
        thought = self._text(delta.get("reasoning_content") or delta.get("reasoning"))
        text, parts = self._text(delta.get("content")), delta.get("tool_calls") or ()
        for part in parts:
            self._add_to_call(part)
        events: list[ReplyEvent] = []
        if self.outgoing.needs_logprobs:
            events += self._odds.read((choice.get("logprobs") or {}).get("content") or (), text)
        self.pieces += bool(thought or text or parts or events or traced)
        thought, written = self._thoughts.feed(thought), self._words.feed(text)
        text = self._inline.feed(written) if self.outgoing.hides_thoughts else written
        is_inline = self._inline.was_found and written != text
        if self.outgoing.hides_thoughts and (thought or is_inline):
            self._note_hidden_thought(is_alone=not (text or parts))
            thought = ""
        self._has_words |= bool(text.strip())
        if self._trace and (thought or text):
            events.append(Token(thought + text, "upstream"))
        return events + [Reasoning(thought)] * bool(thought) + [Content(text)] * bool(text)

    def _add_to_call(self, part: Any) -> None:
        """Some servers number every call 0, or not at all, so a new ID also starts a new call."""
        index, given = str(part.get("index")), self._text(part.get("id"))
        call = next((each for each in reversed(self._calls) if each["index"] == index), None)
        function = part.get("function") or {}
        if call is None or (function.get("name") and given not in ("", call["id"])):
            self._calls.append(call := {"index": index, "id": given, "name": "", "arguments": ""})
        arguments = function.get("arguments")
        call["name"] += self._text(function.get("name"))
        call["arguments"] += self._text(
            json.dumps(arguments) if isinstance(arguments, dict) else arguments
        )

    def _whole_calls(self, text: str, is_cut: bool) -> list[Call]:
        """As with a local model, a call that is cut off is dropped, and a repeat is left out."""
        written = [(call["id"], call["name"], call["arguments"]) for call in self._calls]
        if is_cut:
            written = written[:-1]
        elif self.outgoing.lists_calls and not written:
            try:
                pairs = listed_calls.read(text)
            except _MALFORMED:
                raise invalid_reply("The model's answer is not a list of calls.", "tools") from None
            written = [("", name, json.dumps(each, ensure_ascii=False)) for name, each in pairs]
        written = [(well_formed(given), name, well_formed(each)) for given, name, each in written]
        ids = {(name, arguments.strip() or "{}"): given for given, name, arguments in written}
        calls = [Call(given or f"call_{secrets.token_hex(12)}", *key) for key, given in ids.items()]
        return calls if self._form.parallel else calls[:1]

    def _text(self, value: Any) -> str:
        text: str = "" if value is None else "" + value
        self._size += len(text)
        return text


def _check_characters(text: str) -> None:
    """JSON can spell half of a character, which the client could neither store nor send back."""
    try:
        check_values(json.loads(text))
    except RequestError:
        raise invalid_reply("The model's JSON has a value that cannot be passed on.") from None


def _not_the_protocol() -> RequestError:
    return upstream_failure("sent something that is not OpenAI's protocol")


def parse_chunk(data: bytes) -> dict[str, Any]:
    try:
        return {**json.loads(data)}
    except _MALFORMED:
        raise _not_the_protocol() from None
