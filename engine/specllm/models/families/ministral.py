"""Ministral 3: Mistral with YaRN, and queries that grow with their position. See rope.py."""

from specllm.models.architecture import Config
from specllm.models.families.mistral import Mistral


class Ministral3(Mistral):
    model_types = ("ministral3", "mistral3")

    def runs(self, config: Config) -> bool:
        return super().runs(config) and config.get("is_causal", True)


FAMILIES = [Ministral3()]
