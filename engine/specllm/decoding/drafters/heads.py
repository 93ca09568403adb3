"""Chooses the drafter that goes by the name `head`."""

from pathlib import Path

from specllm.decoding.drafters.base import Drafter
from specllm.decoding.drafters.head import HeadDrafter
from specllm.decoding.drafters.predictor import PredictorDrafter
from specllm.models.base import Model
from specllm.models.native import NativeModel


def has_own_head(model: object) -> bool:
    return isinstance(model, NativeModel) and model.arch.predictor


def head_for(target: Model, heads_dir: Path) -> Drafter | None:
    """The checkpoint's own, or else one that was trained here."""
    if isinstance(target, NativeModel) and has_own_head(target):
        return PredictorDrafter(target)
    return HeadDrafter.load(heads_dir, target)
