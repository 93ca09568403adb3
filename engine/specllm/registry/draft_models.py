"""Makes the drafter for a draft model, whichever tokenizer that has."""

from pathlib import Path

from specllm.chat.codec import Codec
from specllm.chat.translation import CodecTranslator
from specllm.decoding.drafters.model import ModelDrafter
from specllm.decoding.drafters.text import TextDrafter
from specllm.models.base import Model


def model_drafter(draft: Model, draft_folder: Path, target: Model, codec: Codec) -> ModelDrafter:
    """`codec` is the target's. With another tokenizer this takes about a second."""
    draft_codec = Codec(draft_folder, draft.vocab_size)
    if draft_codec.vocabulary_id == codec.vocabulary_id:
        return ModelDrafter(draft, target)
    return TextDrafter(draft, target, CodecTranslator(codec, draft_codec))
