"""Stop strings in a stream of text."""

from collections.abc import Iterable, Sequence


def unfinished(text: str, words: Iterable[str]) -> int:
    """The length of the longest end of `text` that could grow into one of `words`."""
    sizes = (
        size
        for word in words
        for size in range(1, min(len(word) - 1, len(text)) + 1)
        if text.endswith(word[:size])
    )
    return max(sizes, default=0)


class StopFilter:
    """Passes text on up to the first stop string, however the text is cut into pieces."""

    def __init__(self, stops: Sequence[str]) -> None:
        self.met = False
        self._stops = stops
        self._held = ""

    def feed(self, text: str) -> str:
        text = self._held + text
        found = [(at + len(stop), at) for stop in self._stops if (at := text.find(stop)) >= 0]
        if found:
            self.met, self._held = True, ""
            return text[: min(found)[1]]
        ready = len(text) - unfinished(text, self._stops)
        self._held = text[ready:]
        return text[:ready]

    def flush(self) -> str:
        held, self._held = self._held, ""
        return held
