"""The ways in which a model is shown tools and writes calls, one module each."""

from specllm.chat.formats.base import ToolFormat
from specllm.chat.formats.compact import Compact
from specllm.chat.formats.native import Native

FORMATS: dict[str, ToolFormat] = {"compact": Compact(), "native": Native()}
