"""What a checkpoint's small files say about chatting with it."""

import json
from pathlib import Path
from typing import Any

from specllm.errors import ModelError


def template_source(folder: Path) -> str | None:
    """The chat template, from whichever file the model keeps it in."""
    if (folder / "chat_template.jinja").is_file():
        return _read(folder / "chat_template.jinja")
    for name in ("chat_template.json", "tokenizer_config.json"):
        source = _read_object(folder / name).get("chat_template")
        if isinstance(source, list):
            named = {each.get("name"): each for each in source if isinstance(each, dict)}
            source = named.get("default", {}).get("template")
        if isinstance(source, str) and source:
            return source
    return None


def named_tokens(folder: Path) -> dict[str, str]:
    """The variables that templates expect, such as `bos_token`."""
    settings = _read_object(folder / "special_tokens_map.json")
    settings |= _read_object(folder / "tokenizer_config.json")
    values = {k: v.get("content") if isinstance(v, dict) else v for k, v in settings.items()}
    return {k: v for k, v in values.items() if k.endswith("_token") and isinstance(v, str)}


def end_token_ids(folder: Path) -> list[int]:
    """The tokens that the model's configuration says end a text."""
    for name in ("generation_config.json", "config.json"):
        value = _read_object(folder / name).get("eos_token_id")
        if value is not None:
            return [i for i in (value if isinstance(value, list) else [value]) if type(i) is int]
    return []


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise ModelError(f"Cannot read {path}: {error}.") from error


def _read_object(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(_read(path)) if path.is_file() else {}
    except ValueError as error:
        raise ModelError(f"{path} is not valid JSON: {error}.") from error
    if not isinstance(content, dict):
        raise ModelError(f"{path} does not hold a JSON object.")
    return content
