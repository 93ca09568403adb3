"""The model families that run on the kernels. Each module here lists its own in `FAMILIES`."""

import importlib
import pkgutil
from dataclasses import replace
from functools import cache

from specllm.errors import ModelError
from specllm.models.architecture import MOST_LAYERS, Architecture, Config, Family
from specllm.models.sources.prequantised import FP8, quantisation_of


@cache
def families() -> dict[str, Family]:
    """Every family, by `model_type`."""
    names = (module.name for module in pkgutil.iter_modules(__path__, f"{__name__}."))
    found = (family for name in names for family in importlib.import_module(name).FAMILIES)
    return {model_type: family for family in found for model_type in family.model_types}


def native_architecture(config: Config) -> Architecture | None:
    """The model's shape, or None if it needs the torch back end."""
    family = families().get(str(config.get("model_type")))
    if family is None or quantisation_of(config) not in (None, FP8):
        return None
    try:
        if int(config.get("text_config", config).get("num_hidden_layers", 0)) > MOST_LAYERS:
            raise ValueError(f"num_hidden_layers is over {MOST_LAYERS}")
        if "text_config" not in config:
            return family.architecture(config)
        # The checkpoint also sees or hears, and only its language model is run.
        text = config["text_config"]
        if families().get(text.get("model_type", config["model_type"])) is not family:
            return None
        arch = family.architecture(text)
        is_disputed = arch and config.get("tie_word_embeddings", arch.tied) != arch.tied
        return replace(arch, tied=None) if arch and is_disputed else arch
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise ModelError(f"config.json has a missing or wrong value: {error}.") from error
