"""Dense Granite: Llama, with four scale factors."""

from dataclasses import replace

from specllm.models.architecture import Architecture, Config
from specllm.models.families.llama import Llama


class Granite(Llama):
    model_types: tuple[str, ...] = ("granite",)

    def describe(self, config: Config) -> Architecture:
        arch = super().describe(config)
        return replace(
            arch,
            heads=replace(arch.heads, scale=config.get("attention_multiplier", arch.heads.scale)),
            embedding_scale=float(config.get("embedding_multiplier", 1)),
            residual_scale=float(config.get("residual_multiplier", 1)),
            logit_scale=1 / float(config.get("logits_scaling", 1)),
        )


class Granite4(Granite):
    """Granite 4.0's dense models are published as hybrids with no experts and no Mamba layers."""

    model_types = ("granitemoehybrid",)
    up_modules = ("shared_mlp.input_linear",)
    down_module = "shared_mlp.output_linear"

    def describe(self, config: Config) -> Architecture:
        size = config.get("shared_intermediate_size") or config["intermediate_size"]
        return super().describe({**config, "intermediate_size": size})

    def rotates(self, config: Config, layer: int) -> bool:
        return config.get("position_embedding_type") == "rope"


FAMILIES = [Granite(), Granite4()]
