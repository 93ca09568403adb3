"""SmolLM3: Llama, with no RoPE in every fourth layer."""

from specllm.models.architecture import Config
from specllm.models.families.llama import Llama


class SmolLM3(Llama):
    model_types = ("smollm3",)
    tied_by_default = True

    def rotates(self, config: Config, layer: int) -> bool:
        if flags := config.get("no_rope_layers"):  # In spite of the name, 1 means that it has RoPE.
            return bool(flags[layer])
        return bool((layer + 1) % config.get("no_rope_layer_interval", 4))

    def slides(self, config: Config, layer: int) -> bool:
        if config.get("layer_types") or not config.get("use_sliding_window"):
            return super().slides(config, layer)
        return not self.rotates(config, layer)


FAMILIES = [SmolLM3()]
