"""The ways in which a model is shown tools and writes calls, one module each."""

from specllm.chat.formats.base import ToolFormat
from specllm.chat.formats.compact import Compact
from specllm.chat.formats.dialect import Dialect
from specllm.chat.formats.gemma import GemmaCalls
from specllm.chat.formats.mistral import MistralCalls
from specllm.chat.formats.native import Native
from specllm.chat.formats.qwen import QwenCalls

FORMATS: dict[str, ToolFormat] = {"compact": Compact(), "native": Native()}
DIALECTS: tuple[Dialect, ...] = (GemmaCalls(), MistralCalls(), QwenCalls())
