"""Makes the upstream's text fit to pass on, however it is cut into chunks."""

import re

from specllm.chat.parsing.stops import unfinished

# Servers send the first half of a character as half of a surrogate pair, or as U+FFFD.
_UNFINISHED = re.compile("(?<!\ufffd)\ufffd+\\Z|[\ud800-\udbff]\\Z")
_OPEN, _CLOSE = "<think>", "</think>"


def well_formed(text: str) -> str:
    """With the halves of each surrogate pair joined, and any lone half left out."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


class WholeCharacters:
    """Holds back the start of a character until more follows. If nothing does, it is dropped."""

    def __init__(self) -> None:
        self._held = ""

    def feed(self, text: str) -> str:
        text = self._held + text
        end = found.start() if (found := _UNFINISHED.search(text)) else len(text)
        self._held = text[end:]
        return well_formed(text[:end])


class InlineThought:
    """Takes out the thought that opens a reply, where the server has left it in the text."""

    def __init__(self) -> None:
        self.was_found = False
        self.held = ""  # The start of the reply, while that may still be a thought's tag.
        self._thought_tail: str | None = None  # Inside the thought, what may begin its closing tag.
        self._is_over = False

    def feed(self, text: str) -> str:
        if self._is_over:
            return text
        if not self.was_found:
            text, self.held = self.held + text, ""
            if text.lstrip().startswith(_OPEN):
                self.was_found, self._thought_tail = True, ""
            elif _OPEN.startswith(text.lstrip()):
                self.held = text
                return ""
        if self._thought_tail is not None:
            thought, closed, text = (self._thought_tail + text).partition(_CLOSE)
            tail = thought[len(thought) - unfinished(thought, [_CLOSE]) :]
            self._thought_tail = None if closed else tail
        text = text.lstrip() if self.was_found else text
        self._is_over = bool(text)
        return text
