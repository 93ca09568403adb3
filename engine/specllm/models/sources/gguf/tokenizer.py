"""Rebuilds a model's tokenizer and chat settings from a GGUF file's metadata."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from gguf import TokenType
from tokenizers import AddedToken, Regex, Tokenizer, decoders, models, normalizers, processors
from tokenizers import pre_tokenizers as splitters

from specllm.errors import ModelError

# The published pattern of GPT-4's tokenizer, which several others use with another run of digits.
_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|%s| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
_SPECIAL = (TokenType.CONTROL, TokenType.UNKNOWN)


class _Recipe(NamedTuple):
    """What a GGUF file leaves out, and only names."""

    pattern: str | None = None  # None is GPT-2's.
    lone_digits: bool = False  # Digits are split off before the pattern applies.
    whole_words: bool = False  # A word that is in the vocabulary skips the merges.
    composed: bool = False  # Text is put into Unicode's NFC.


_RECIPES = {
    "gpt-2": _Recipe(),
    **dict.fromkeys(("smollm", "refact", "starcoder"), _Recipe(lone_digits=True)),
    **dict.fromkeys(
        ("llama3", "llama-v3", "llama-bpe", "smaug-bpe"),
        _Recipe(_WORDS % r"\p{N}{1,3}", whole_words=True),
    ),
    "dbrx": _Recipe(_WORDS % r"\p{N}{1,3}"),
    **dict.fromkeys(("qwen2", "deepseek-r1-qwen"), _Recipe(_WORDS % r"\p{N}", composed=True)),
}


def recipe_for(fields: Mapping[str, Any]) -> _Recipe:
    """A ModelError's message goes on from the file's name."""
    kind, name = fields.get("tokenizer.ggml.model"), fields.get("tokenizer.ggml.pre")
    if kind != "gpt2":
        raise ModelError(f"has a tokenizer of the kind {kind!r:.40}, which is not byte-level BPE")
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
    pairs = fields["tokenizer.ggml.merges"].read() if "tokenizer.ggml.merges" in fields else []
    merges = [tuple(pair.split(" ")) for pair in pairs]
    tokenizer = Tokenizer(models.BPE(vocabulary, merges, ignore_merges=recipe.whole_words))
    steps = [splitters.Digits(individual_digits=True)] if recipe.lone_digits else []
    if recipe.pattern:
        steps.append(splitters.Split(Regex(recipe.pattern), "isolated"))
    steps.append(splitters.ByteLevel(add_prefix_space=False, use_regex=not recipe.pattern))
    tokenizer.pre_tokenizer, tokenizer.decoder = splitters.Sequence(steps), decoders.ByteLevel()
    if recipe.composed:
        tokenizer.normalizer = normalizers.NFC()
    tokenizer.add_tokens(
        [
            AddedToken(text, normalized=False, special=kind in _SPECIAL)
            for text, kind in listed
            if kind in (*_SPECIAL, TokenType.USER_DEFINED)
        ]
    )
    return tokenizer
