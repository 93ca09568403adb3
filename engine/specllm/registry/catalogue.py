"""The models that SpecLLM offers by name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
# Below this many parameters, a model is weak at control and loses too much at int4.
LARGE = 3_000_000_000
# A model is weak too if it gets a smaller percentage of the public benchmark's commands right.
LEAST_SCORE = 60


@dataclass(frozen=True)
class Entry:
    """One model. The fields are explained in catalogue.yaml."""

    id: str
    name: str
    licence: str
    download_mb: int
    parameters: int
    shape: Mapping[str, Any]
    measured: bool
    draft: str | None = None
    tool_format: str = "compact"
    languages: Sequence[str] | None = None
    score: Mapping[str, Any] | None = None

    @property
    def is_weak(self) -> bool:
        """Whether it is poor at controlling a home. Such a model is never recommended."""
        return self.parameters < LARGE or bool(self.score and self.score["commands"] < LEAST_SCORE)

    def has_language(self, language: str) -> bool:
        """`language` may have a region, as in pt-BR."""
        return self.languages is None or re.split("[-_]", language.lower())[0] in self.languages


@cache
def catalogue() -> dict[str, Entry]:
    """Every entry by its hub ID, in the order that they are recommended."""
    text = files(__package__).joinpath("catalogue.yaml").read_text(encoding="utf-8")
    return {fields["id"]: Entry(**fields) for fields in yaml.safe_load(text)}
