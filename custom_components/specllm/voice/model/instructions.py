"""Sorts instructions into what can stay cached and what must be read again each turn."""

import re
from dataclasses import dataclass

from homeassistant.core import HomeAssistant
from homeassistant.helpers import llm
from homeassistant.helpers.template import Template

_OPENS = re.compile(r"\{%[-+]?\s*(?:if|for|macro|filter|call|with)\b|\{#")
_CLOSES = re.compile(r"\{%[-+]?\s*end(?:if|for|macro|filter|call|with)\b|#\}")


@dataclass(frozen=True)
class Instructions:
    steady: tuple[str, ...]
    changing: tuple[str, ...]


class InstructionSorter:
    """Sorts one agent's own instructions, and the extra prompts of its APIs."""

    def __init__(self, hass: HomeAssistant, source: str) -> None:
        self._template = Template(source, hass)
        self._hass = hass
        self._literal = _literal_lines(source)
        self._steady_extras: set[str] | None = None

    def forget(self) -> None:
        """Take the APIs' prompts as steady again."""
        self._steady_extras = None

    def sort(self, api_prompt: str, context: llm.LLMContext, user_name: str | None) -> Instructions:
        """Render afresh, so that a clock is right. Raises TemplateError."""
        variables = {
            "ha_name": self._hass.config.location_name,
            "user_name": user_name,
            "llm_context": context,
        }
        own = _lines(self._template.async_render(variables, parse_result=False))
        extras = _lines(api_prompt)
        # An API does not say which of its lines vary, so a line is steady until it is seen to.
        known = self._steady_extras
        self._steady_extras = set(extras) if known is None else known & set(extras)
        steady = self._literal | self._steady_extras
        return Instructions(
            tuple(line for line in own + extras if line in steady),
            tuple(line for line in own + extras if line not in steady),
        )


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _literal_lines(source: str) -> set[str]:
    """The lines of a template that no expression or condition touches."""
    found, depth = set(), 0
    for line in _lines(source):
        if not depth and not re.search(r"\{[{%#]", line):
            found.add(line)
        depth += len(_OPENS.findall(line)) - len(_CLOSES.findall(line))
    return found
