"""Mistral: Llama, with any sliding window on every layer."""

from specllm.models.architecture import Config
from specllm.models.families.llama import Llama


class Mistral(Llama):
    model_types: tuple[str, ...] = ("mistral",)

    def slides(self, config: Config, layer: int) -> bool:
        return True


FAMILIES = [Mistral()]
