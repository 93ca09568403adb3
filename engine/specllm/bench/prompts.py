"""Reads the user's prompts from a text or JSON Lines file, however it was saved."""

import codecs
import json
import re
from collections.abc import Iterator
from pathlib import Path

from specllm.bench.workloads import Messages, asking
from specllm.errors import RequestError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it starts with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_STARTS_AS_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_BETWEEN_RECORDS = re.compile(r"(?:[\s,]|(?:#|//|```).*)*")  # Comments and code fences too.
_PROMPT_KEYS = ("messages", "turns", "prompt", "question", "text", "input", "content")


class _LineError(Exception):
    def __init__(self, before: str, problem: str) -> None:
        super().__init__(f"line {before.count(chr(10)) + 1}: {problem}")


def read_prompts(path: Path) -> list[Messages]:
    """Each prompt as a conversation. An error names the line."""
    try:
        text = _decode(path.read_bytes())
        if path.suffix.lower() in _JSON_SUFFIXES or _STARTS_AS_JSON.match(text):
            prompts = list(_json_prompts(text))
        else:
            prompts = [asking(line.strip()) for line in text.split("\n") if line.strip()]
    except OSError as error:
        raise RequestError(f"Cannot read {path}: {error.strerror}.", "prompts") from error
    except _LineError as error:
        raise RequestError(f"{path}, {error}.", "prompts") from error
    if not prompts:
        raise RequestError(f"{path} holds no prompts.", "prompts")
    return prompts


def _decode(raw: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), "utf-8")
    advice = "this is not UTF-8 text. Save the file as UTF-8"
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        raise _LineError(raw[: error.start].decode(encoding, "replace"), advice) from error
    # Files that were joined have a byte order mark each, and DOS tools end with Ctrl-Z.
    text = re.sub(r"\r+\n|\r", "\n", text).replace("\ufeff", "").rstrip("\x1a")
    if "\0" in text:
        raise _LineError(text.partition("\0")[0], advice)
    return text


def _json_prompts(text: str) -> Iterator[Messages]:
    """Records may be one a line, spread over lines, or the items of an array."""
    end = 0
    while (gap := _BETWEEN_RECORDS.match(text, end)) and (start := gap.end()) < len(text):
        try:
            value, end = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            detail = error.msg if isinstance(error, json.JSONDecodeError) else "too large or deep"
            raise _LineError(text[:start], f"the record is not valid JSON ({detail})") from error
        records = value if isinstance(value, list) and not _is_conversation(value) else [value]
        for number, record in enumerate(records, 1):
            if not (messages := _conversation(record)):
                which = f"item {number}" if len(records) > 1 else "the record"
                keys = ", ".join(_PROMPT_KEYS)
                raise _LineError(text[:start], f"{which} has no prompt under any of: {keys}")
            yield messages


def _is_conversation(value: list[object]) -> bool:
    return bool(value) and all(isinstance(item, dict) and "role" in item for item in value)


def _conversation(record: object) -> Messages:
    """What a record asks; empty if it asks nothing."""
    if isinstance(record, dict):
        fields = {key.strip().lower(): value for key, value in record.items()}
        record = next((fields[key] for key in _PROMPT_KEYS if fields.get(key)), None)
    if isinstance(record, list) and record:
        if _is_conversation(record):
            # Saved chats end with the reply, which is for the model to write.
            return record[:-1] if record[-1]["role"] == "assistant" else record
        record = record[0]
    return asking(record.strip()) if isinstance(record, str) and record.strip() else []
