"""Cleans a streamed reply for text-to-speech. The result does not depend on where chunks end."""

import re
from collections.abc import Collection

_TAGS = {"<think>": "</think>", "<tool_call>": "</tool_call>", "](": ")", "<|": "|>"}
_CALL = re.compile(r"[A-Za-z_]\w*(?=\($)", re.ASCII)
_EMOJI = "\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\u231a-\u23ff\ufe0f\u200d\u20e3"
_MARKUP = re.compile(
    rf"```\w*|</?(?:think|tool_call|tool_response)>|[{_EMOJI}\U000e0020-\U000e007f`\[\]|]|~~"
    r"|(?<!\d)\*+|\*+(?!\d)|(?<![^\W_])_+|_+(?![^\W_])"
)
_LINE_MARK = re.compile(r"[#>+•=:|-]+")
_WORD_ENDS = "。、！？，"


class SpeechFilter:
    """Passes a word on once it is whole, less thoughts, calls, markdown and emoji."""

    def __init__(self, tool_names: Collection[str] = ()) -> None:
        self._tools = {name.rpartition("__")[2] for name in tool_names}
        self._word = ""
        self._gap = ""  # The white space since the last word that was spoken.
        self._last = ""  # The last character that was spoken.
        self._hidden = ""  # The end of what is being skipped.
        self._closer = ""
        self._depth = 0  # Of brackets, inside a call.
        self._quoted = False

    def feed(self, chunk: str) -> str:
        """What can be spoken so far."""
        return "".join(map(self._take, chunk))

    def finish(self) -> str:
        """The rest. A thought or a call that never ended stays unspoken."""
        return self._flush()

    def _take(self, character: str) -> str:
        if self._closer:
            self._hidden = (self._hidden + character)[-len(self._closer) :]
            self._closer = "" if self._hidden == self._closer else self._closer
        elif self._depth:
            self._skip_call(character)
        elif character.isspace():
            spoken = self._flush()
            self._gap += character
            return spoken
        else:
            self._word += character
            self._notice_opening()
            return self._flush() if character in _WORD_ENDS else ""
        return ""

    def _notice_opening(self) -> None:
        for opener, closer in _TAGS.items():
            if self._word.endswith(opener):
                self._word, self._closer, self._hidden = self._word.removesuffix(opener), closer, ""
        if self._word.endswith('{"'):
            self._word, self._depth, self._quoted = self._word[:-2], 1, True
        call = _CALL.search(self._word) if self._word.endswith("(") else None
        if call and ("_" in (name := call[0].strip("_")) or name in self._tools):
            self._word, self._depth, self._quoted = self._word[: call.start()], 1, False

    def _skip_call(self, character: str) -> None:
        escaped, self._hidden = self._hidden == "\\", character
        if escaped:
            self._hidden = ""
        elif character == '"':
            self._quoted = not self._quoted
        elif not self._quoted:
            self._depth += (character in "({") - (character in ")}")

    def _flush(self) -> str:
        word, self._word = self._word, ""
        new_line = "\n" in self._gap or not self._last
        if word != "*" or new_line or not self._last.isdigit():  # Keep the sign in "3 * 4".
            word = _MARKUP.sub("", word)
        if not word or (new_line and _LINE_MARK.fullmatch(word)):
            return ""
        gap = " " if self._gap and self._last and word[0] not in ".,!?" else ""
        if new_line and self._last.isalnum():
            gap = f".{gap}"  # A pause between the items of a list.
        self._gap, self._last = "", word[-1]
        return gap + word
