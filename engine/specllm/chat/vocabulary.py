"""Text to tokens and back, with control tokens kept apart from text that spells them."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from tokenizers import AddedToken, Tokenizer, normalizers

from specllm.errors import ModelError

# Put inside a control token's spelling, this hides it from the tokenizer's search for added
# tokens. The normaliser, which runs after that search, takes it out again.
BREAK = f"q{secrets.token_hex(8)}"
_CACHED_LENGTHS = range(256, 100_000)
_LONG_TEXT = 20_000
_STRAY_BYTES = re.compile("([\udc80-\udcff]+)")


class Vocabulary:
    """A model's tokenizer. Control tokens are its added tokens, special or not."""

    def __init__(self, folder: Path, size: int) -> None:
        self._tokenizer = _load(folder / "tokenizer.json")
        added = self._tokenizer.get_added_tokens_decoder()
        # Some tokenizers add runs of white space, which are plain text.
        controls = {i: t for i, t in added.items() if len(t.content.strip("▁ \t\r\n")) > 1}
        self.controls: dict[str, int] = {token.content: i for i, token in controls.items()}
        self.special = frozenset(i for i, token in controls.items() if token.special)
        self._control_ids = frozenset(controls)
        self._spelled = _starts_of(self.controls)
        self._boundary = _starts_of(t.content for t in controls.values() if not t.lstrip)
        self._honour_breaks(controls.values())

        pieces = _token_bytes(self._tokenizer, {i: t.content for i, t in added.items()})
        self.identity = hashlib.sha256(b"\xff\x00".join(pieces)).hexdigest()[:16]
        self.pieces = pieces[:size] + [b""] * (size - len(pieces))
        self._single_bytes = {piece[0]: i for i, piece in enumerate(pieces) if len(piece) == 1}
        self.adds_space = self.to_bytes(self._encode("a")) == b" a"
        self._encode_cached = lru_cache(maxsize=32)(self._encode)

    def _honour_breaks(self, controls: Iterable[AddedToken]) -> None:
        for token in controls:
            if token.normalized:
                flags = {"lstrip": token.lstrip, "rstrip": token.rstrip, "special": token.special}
                self._tokenizer.add_tokens([AddedToken(token.content, normalized=False, **flags)])
        steps = [normalizers.Replace(BREAK, ""), self._tokenizer.normalizer]
        self._tokenizer.normalizer = normalizers.Sequence([s for s in steps if s is not None])

    def escape(self, text: str) -> str:
        """`text`, changed so that `encode` finds no control token in it."""
        return self._spelled.sub(lambda first: first[0] + BREAK, text)

    def encode(self, text: str) -> list[int]:
        """Tokenise a prompt. Long stretches between control tokens are remembered."""
        starts = [0, *(match.start() for match in self._boundary.finditer(text))]
        tokens: list[int] = []
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
            encode = self._encode_cached if end - start in _CACHED_LENGTHS else self._encode
            tokens += encode(text[start:end])
        return tokens

    def encode_document(self, text: str) -> list[int]:
        """Tokenise raw text, with whatever the tokenizer puts around a document."""
        return list(self._tokenizer.encode_batch([text])[0].ids)

    def spell(self, text: str) -> list[int]:
        """The usual tokens for exactly these bytes of plain text, in the middle of a reply."""
        wanted = text.encode()
        tokens = self._encode(self.escape(text))
        if self.to_bytes(tokens) != wanted:  # The tokenizer puts a space before a text.
            tokens = self._encode("\n" + self.escape(text))[len(self._encode("\n")) :]
        return tokens if self.to_bytes(tokens) == wanted else self._byte_by_byte(wanted)

    def spell_bytes(self, data: bytes) -> list[int]:
        """The same for bytes that may start or end in the middle of a character."""
        parts = _STRAY_BYTES.split(data.decode(errors="surrogateescape"))
        tokens = []
        for at, part in enumerate(parts):  # Every second one is stray bytes.
            if at % 2:
                tokens += self._byte_by_byte(part.encode(errors="surrogateescape"))
            elif part:
                tokens += self.spell(part)
        return tokens

    def to_bytes(self, tokens: Iterable[int]) -> bytes:
        return b"".join(self.pieces[token] for token in tokens if token < len(self.pieces))

    def _encode(self, text: str) -> list[int]:
        if len(text) < _LONG_TEXT:
            encoding = self._tokenizer.encode(text, add_special_tokens=False)
        else:  # This form lets other threads run meanwhile.
            [encoding] = self._tokenizer.encode_batch([text], add_special_tokens=False)
        if BREAK not in text:
            return list(encoding.ids)
        # A tokenizer may also reach a control token through its ordinary merges.
        tokens = []
        for token, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
            merged = token in self._control_ids and BREAK in text[start:end]
            tokens += self._byte_by_byte(self.pieces[token]) if merged else [token]
        return tokens

    def _byte_by_byte(self, data: bytes) -> list[int]:
        return [self._single_bytes[byte] for byte in data if byte in self._single_bytes]


def _load(path: Path) -> Tokenizer:
    if not path.is_file():
        raise ModelError(
            f"{path.parent} has no tokenizer.json. Loading its tokenizer with transformers and "
            "calling save_pretrained writes one."
        )
    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # The library raises nothing narrower.
        raise ModelError(f"Cannot read {path}: {error}.") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def _starts_of(words: Iterable[str]) -> re.Pattern[str]:
    """Matches the first character of each occurrence, also where occurrences overlap."""
    tails: dict[str, list[str]] = {}
    for word in words:
        tails.setdefault(word[0], []).append(re.escape(word[1:]))
    branches = (f"{re.escape(first)}(?={'|'.join(rest)})" for first, rest in tails.items())
    return re.compile("|".join(branches) or "(?!)")


def _token_bytes(tokenizer: Tokenizer, added: dict[int, str]) -> list[bytes]:
    """What each token stands for, which may be part of a character."""
    printable = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
    shifted = dict(enumerate((byte for byte in range(256) if byte not in printable), 0x100))
    byte_level = tokenizer.decoder is not None and tokenizer.decoder.decode(["aĠ"]) == "a "

    def piece(token: int) -> bytes:
        name: str = tokenizer.id_to_token(token) or ""
        if byte_level and token not in added:
            return name.translate(shifted).encode("latin-1", "replace")
        if re.fullmatch("<0x[0-9A-F]{2}>", name):
            return bytes.fromhex(name[3:5])
        return (name if byte_level else name.replace("▁", " ")).encode()

    count = max([tokenizer.get_vocab_size(with_added_tokens=False), *(i + 1 for i in added)])
    return [piece(token) for token in range(count)]
