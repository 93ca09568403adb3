"""Mistral's calls: `[TOOL_CALLS]turn_on[ARGS]{"name": "Desk Lamp"}`."""

from collections.abc import Container

from specllm.chat.formats.dialect import Dialect


class MistralCalls(Dialect):
    assign, close = ": ", "}"
    tags = ("[TOOL_CALLS]", "[ARGS]")
    signature = "[ARGS]"

    def is_written_by(self, template: str, controls: Container[str]) -> bool:
        """An earlier version put an ID between the name and the arguments."""
        return super().is_written_by(template, controls) and "[CALL_ID]" not in template

    def head(self, name: str) -> str:
        return f"[TOOL_CALLS]{name}[ARGS]{{"
