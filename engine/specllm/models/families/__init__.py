"""The model families that run on the kernels. Each module here lists its own in `FAMILIES`."""

import importlib
import pkgutil
from functools import cache

from specllm.errors import ModelError
from specllm.models.architecture import Architecture, Config, Family


@cache
def families() -> dict[str, Family]:
    """Every family, by `model_type`."""
    names = (module.name for module in pkgutil.iter_modules(__path__, f"{__name__}."))
    found = (family for name in names for family in importlib.import_module(name).FAMILIES)
    return {model_type: family for family in found for model_type in family.model_types}


def native_architecture(config: Config) -> Architecture | None:
    """The model's shape, or None if it needs the torch back end."""
    family = families().get(str(config.get("model_type")))
    if family is None or config.get("quantization_config"):
        return None
    try:
        return family.architecture(config)
    except (LookupError, TypeError, ValueError, ZeroDivisionError) as error:
        raise ModelError(f"config.json has a missing or wrong value: {error}.") from error
