"""Rebuilds a model's tokenizer and chat settings from a GGUF file's metadata."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from gguf import TokenType
from tokenizers import AddedToken, Regex, Tokenizer, decoders, models, normalizers, processors
from tokenizers import pre_tokenizers as splitters

from specllm.errors import ModelError

# The patterns that split text into words are facts of each vocabulary. GPT-4's is used by several
# others, with another run of digits, or with marks such as accents counted as letters.
_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?[%(letters)s]+|%(digits)s"
    r"| ?[^\s%(letters)s\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
_THREE_DIGITS = _WORDS % {"letters": r"\p{L}", "digits": r"\p{N}{1,3}"}
_QWEN2 = _WORDS % {"letters": r"\p{L}", "digits": r"\p{N}"}
_QWEN35 = _WORDS % {"letters": r"\p{L}\p{M}", "digits": r"\p{N}"}
_LEAD, _UPPER, _LOWER = (
    r"[^\r\n\p{L}\p{N}]?",
    r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]",
    r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]",
)
_TEKKEN = (
    rf"{_LEAD}{_UPPER}*{_LOWER}+|{_LEAD}{_UPPER}+{_LOWER}*"
    r"|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
_SPACE = "▁"
_SPECIAL = (TokenType.CONTROL, TokenType.UNKNOWN)


class _Recipe(NamedTuple):
    """What a GGUF file leaves out, and only names."""

    pattern: str | None = None  # None is GPT-2's.
    lone_digits: bool = False  # Digits are split off before the pattern applies.
    whole_words: bool = False  # A word that is in the vocabulary skips the merges.
    composed: bool = False  # Text is put into Unicode's NFC.
    byte_level: bool = True  # Otherwise it is SentencePiece's kind, which does not split at all.


_RECIPES = {
    "gpt-2": _Recipe(),
    **dict.fromkeys(("smollm", "refact", "starcoder"), _Recipe(lone_digits=True)),
    **dict.fromkeys(
        ("llama3", "llama-v3", "llama-bpe", "smaug-bpe"), _Recipe(_THREE_DIGITS, whole_words=True)
    ),
    "dbrx": _Recipe(_THREE_DIGITS),
    **dict.fromkeys(("qwen2", "deepseek-r1-qwen"), _Recipe(_QWEN2, composed=True)),
    "qwen35": _Recipe(_QWEN35, composed=True),
    **dict.fromkeys(("tekken", "pixtral"), _Recipe(_TEKKEN, whole_words=True)),
}


def recipe_for(fields: Mapping[str, Any]) -> _Recipe:
    """A ModelError's message goes on from the file's name."""
    kind, name = fields.get("tokenizer.ggml.model"), fields.get("tokenizer.ggml.pre")
    if kind in ("llama", "gemma4"):
        return _Recipe(byte_level=False)
    if kind != "gpt2":
        raise ModelError(f"has a tokenizer of the kind {kind!r:.40}, which is not BPE")
    if name not in _RECIPES:
        raise ModelError(f"splits text by rules called {name!r:.40}")
    return _RECIPES[name]


def chat_files(fields: Mapping[str, Any]) -> dict[str, bytes]:
    """The files that the original checkpoint had for the purpose."""
    tokens = fields["tokenizer.ggml.tokens"].read()
    ids = {
        role: index
        for role in ("bos", "eos", "eot", "eom")
        if (index := fields.get(f"tokenizer.ggml.{role}_token_id", len(tokens))) < len(tokens)
    }
    tokenizer = _tokenizer(fields, tokens)
    if fields.get("tokenizer.ggml.add_bos_token") and "bos" in ids:
        bos = tokens[ids["bos"]]
        tokenizer.post_processor = processors.TemplateProcessing(
            single=[bos, "$A"], special_tokens=[(bos, ids["bos"])]
        )
    settings = {f"{role}_token": tokens[ids[role]] for role in ("bos", "eos") if role in ids}
    settings["chat_template"] = fields.get("tokenizer.chat_template")
    ends = [index for role, index in ids.items() if role != "bos"]
    return {
        "tokenizer.json": tokenizer.to_str().encode(),
        "tokenizer_config.json": json.dumps(settings).encode(),
        "generation_config.json": json.dumps({"eos_token_id": ends}).encode(),
    }


def _tokenizer(fields: Mapping[str, Any], tokens: list[str]) -> Any:
    recipe, kinds = recipe_for(fields), fields["tokenizer.ggml.token_type"].read()
    listed = list(zip(tokens, kinds, strict=True))
    vocabulary = {text: i for i, (text, kind) in enumerate(listed) if kind != TokenType.UNUSED}
    merges, spelled = _merges(fields, vocabulary), not recipe.byte_level
    tokenizer = Tokenizer(
        models.BPE(vocabulary, merges, ignore_merges=recipe.whole_words, byte_fallback=spelled)
    )
    if recipe.byte_level:
        _split_into_bytes(tokenizer, recipe)
    else:
        _mark_spaces(tokenizer, fields.get("tokenizer.ggml.add_space_prefix", True))
    tokenizer.add_tokens(
        [
            AddedToken(text, normalized=False, special=kind in _SPECIAL)
            for text, kind in listed
            if kind in (*_SPECIAL, TokenType.USER_DEFINED)
        ]
    )
    return tokenizer


def _merges(fields: Mapping[str, Any], vocabulary: Mapping[str, int]) -> list[tuple[str, str]]:
    if listed := fields.get("tokenizer.ggml.merges"):
        return [(pair[: (at := pair.index(" ", 1))], pair[at + 1 :]) for pair in listed.read()]
    if fields["tokenizer.ggml.model"] != "llama":
        return []
    # SentencePiece joins whichever two neighbours make the piece with the highest score.
    scores, kinds = (fields[f"tokenizer.ggml.{name}"].read() for name in ("scores", "token_type"))
    pieces = (piece for piece, index in vocabulary.items() if kinds[index] == TokenType.NORMAL)
    return [
        (piece[:at], piece[at:])
        for piece in sorted(pieces, key=lambda piece: -scores[vocabulary[piece]])
        for at in range(1, len(piece))
        if piece[:at] in vocabulary and piece[at:] in vocabulary
    ]


def _split_into_bytes(tokenizer: Any, recipe: _Recipe) -> None:
    steps: list[Any] = [splitters.Digits(individual_digits=True)] if recipe.lone_digits else []
    if recipe.pattern:
        steps.append(splitters.Split(Regex(recipe.pattern), "isolated"))
    steps.append(splitters.ByteLevel(add_prefix_space=False, use_regex=not recipe.pattern))
    tokenizer.pre_tokenizer, tokenizer.decoder = splitters.Sequence(steps), decoders.ByteLevel()
    if recipe.composed:
        tokenizer.normalizer = normalizers.NFC()


def _mark_spaces(tokenizer: Any, adds_space: bool) -> None:
    steps = [normalizers.Prepend(_SPACE)] if adds_space else []
    tokenizer.normalizer = normalizers.Sequence([*steps, normalizers.Replace(" ", _SPACE)])
    undoing = [decoders.Replace(_SPACE, " "), decoders.ByteFallback(), decoders.Fuse()]
    tokenizer.decoder = decoders.Sequence(undoing)
