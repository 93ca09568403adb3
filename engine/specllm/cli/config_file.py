"""Reads a YAML settings file as people and their editors really save one."""

import codecs
from pathlib import Path
from typing import Any

import yaml

from specllm.errors import RequestError, SpecLLMError
from specllm.settings import SCHEMA, parse_settings

_MAX_BYTES = 2**20
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_SWITCHES = ("lookup_learning", "idle_training", "train_on_requests")


def read_config(path: Path) -> dict[str, Any]:
    """The file's settings, each of them valid. An error names the file and the line."""
    text = _read_text(path)
    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        raise _fault(path, mark.line if mark else 0, f"Not valid YAML: {error.problem}.") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position)
        raise _fault(path, line, "A control character is not allowed.") from None
    except RecursionError:
        raise _fault(path, 0, "The file is nested too deeply.") from None
    if root is None or _is_null(root):
        return {}
    if not isinstance(root, yaml.MappingNode):
        raise _fault(path, root.start_mark.line, "Expected 'key: value', one on each line.")

    values: dict[str, Any] = {}
    for key_node, value_node in root.value:
        try:
            key = _scalar(key_node).lower().replace("-", "_")
            if key in values:
                raise RequestError(f"Setting '{key}' is given twice.")
            values[key] = _value(key, value_node)
            parse_settings({key: values[key] if key in SCHEMA.schema else ""})
        except RequestError as error:
            raise _fault(path, key_node.start_mark.line, str(error)) from None
    return values


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise SpecLLMError(f"Cannot read {path}: {error.strerror}.") from error
    if len(raw) > _MAX_BYTES:
        raise SpecLLMError(f"{path} is over the limit of 1 MiB for a settings file.")
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start)
        raise _fault(path, line, "This is not UTF-8 text. Save the file as UTF-8.") from None
    # YAML allows neither of these as white space, and no setting needs them.
    return text.replace("\t", " ").replace("\N{NO-BREAK SPACE}", " ")


def _value(key: str, node: yaml.Node) -> object:
    """Values stay as typed, for the schema to read: YAML would take 010 for 8, and 1:30 for 90."""
    if _is_null(node):
        return None
    if isinstance(node, yaml.SequenceNode):
        return [_scalar(item) for item in node.value]
    text = _scalar(node)
    return _TRUTH.get(text.lower(), text) if key in _SWITCHES else text


def _is_null(node: yaml.Node) -> bool:
    return node.tag == "tag:yaml.org,2002:null"


def _scalar(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise RequestError("Settings are not nested: expected a value, or a list of values.")
    return str(node.value).strip()


def _fault(path: Path, line_index: int, message: str) -> SpecLLMError:
    return SpecLLMError(f"{path}, line {line_index + 1}: {message}")
