"""Keeps the names that released programs import working, after they have moved or been renamed."""

import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType
from typing import Any

# Old: new, below `specllm`. After a colon comes a name in that module, or a member of its class.
OLD_PATHS = {
    "decoding.controller": "decoding.control.controller",
    "decoding.costs": "decoding.control.curve",
    "decoding.drafters.base:Context.reply": "sequence_id",
    "decoding.drafters.base:Drafter.read": "prefill",
    "decoding.drafters.reduced": "decoding.drafters.self_draft",
    "governor.engine": "runtime.engine",
    "governor.host:Probe": "governor.host:HostMeter",
    "models.architecture:Architecture.mlp_width": "intermediate_size",
    "models.architecture:Architecture.width": "hidden_size",
    "models.architecture:native_architecture": "models.families:native_architecture",
    "models.catalogue": "registry.catalogue",
    "models.checkpoint": "models.sources.safetensors",
    "models.download": "registry.download",
    "models.prefix_cache": "models.cache.prefixes",
    "registry.download:is_hub_id": "registry.remote:is_hub_id",
    "registry.download:read_config": "registry.remote:read_config",
}


def _names_in(module: str) -> dict[str, str]:
    start = module.removeprefix("specllm.") + ":"
    return {old.removeprefix(start): new for old, new in OLD_PATHS.items() if old.startswith(start)}


def _keep_member(owner: Any, old: str, new: str) -> None:
    """The old name gives the new member, and a subclass that overrides it overrides the new one."""

    def adopt(subclass: type) -> None:
        if old in vars(subclass) and new not in vars(subclass):
            setattr(subclass, new, vars(subclass)[old])

    setattr(owner, old, property(attrgetter(new)))
    owner.__init_subclass__ = classmethod(adopt)


class _Moved(Loader):
    def exec_module(self, module: ModuleType) -> None:
        new = OLD_PATHS[module.__name__.removeprefix("specllm.")]
        sys.modules[module.__name__] = importlib.import_module(f"specllm.{new}")


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        def look_up(name: str) -> object:
            if name not in names:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            where, _, new = names[name].partition(":")
            return getattr(importlib.import_module(f"specllm.{where}"), new)

        super().exec_module(module)
        names = _names_in(module.__name__)
        vars(module)["__getattr__"] = look_up
        for old, new in names.items():
            owner, _, member = old.partition(".")
            if member:
                _keep_member(getattr(module, owner), member, new)


class OldPathFinder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith("specllm."):
            return None
        if name.removeprefix("specllm.") in OLD_PATHS:
            return ModuleSpec(name, _Moved())
        if _names_in(name) and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _WithOldNames(name, str(spec.origin))
            return spec
        return None
