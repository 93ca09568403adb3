"""Qwen2 and Qwen3. Their biases and query and key norms are optional tensors of Llama's map."""

from specllm.models.architecture import Config
from specllm.models.families.llama import Llama


class Qwen(Llama):
    model_types = ("qwen2", "qwen3")

    def slides(self, config: Config, layer: int) -> bool:
        if config.get("layer_types") or not config.get("use_sliding_window"):
            return super().slides(config, layer)
        return layer >= int(config.get("max_window_layers", 28))


FAMILIES = [Qwen()]
