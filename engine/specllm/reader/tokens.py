"""Text to the encoder's tokens, each with its place in the text."""

from dataclasses import dataclass

from sentencepiece import SentencePieceProcessor

# XLM-RoBERTa puts <s>, <pad>, </s> and <unk> first, so its IDs are SentencePiece's plus one.
_START, _END, _UNKNOWN = 0, 2, 3


@dataclass(frozen=True)
class Pieces:
    """With the start and end tokens, whose ranges are empty. A range leaves out spaces."""

    ids: list[int]
    ranges: list[tuple[int, int]]


def lower(text: str) -> str:
    """Speech has no capitals. Offsets stay as they are, so "İ" becomes one letter."""
    lowered = text.lower()
    return lowered if len(lowered) == len(text) else "".join(each.lower()[0] for each in text)


class PieceTokenizer:
    """SentencePiece itself takes a quarter of the memory that `tokenizers` needs for this model."""

    def __init__(self, model: bytes) -> None:
        self._processor = SentencePieceProcessor(model_proto=model)

    def split(self, text: str) -> Pieces:
        found = self._processor.encode(text, return_type="offset_mapping")
        ranges = [(end - len(text[start:end].lstrip()), end) for start, end in found["offsets"]]
        ids = [piece + 1 if piece else _UNKNOWN for piece in found["ids"]]
        return Pieces([_START, *ids, _END], [(0, 0), *ranges, (len(text), len(text))])
