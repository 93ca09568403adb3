"""The base encoder: converted once from its checkpoint, and kept as a cache."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from specllm.arrayfile import read_arrays, write_arrays
from specllm.errors import ModelError, RequestError
from specllm.kernels.graph import MAX_ENCODED
from specllm.kernels.matrix import Matrix, quantise
from specllm.models.base import Progress
from specllm.models.sources.safetensors import Checkpoint
from specllm.reader.layers import BITS, Arrays, EncoderShape, layer_arrays
from specllm.reader.tokens import Pieces, PieceTokenizer

TOKENIZER_FILE = "sentencepiece.bpe.model"
FILES = ("config.json", TOKENIZER_FILE, "model.safetensors")
_VERSION = 1
_ROWS_AT_ONCE = 4096
_WORDS = "embeddings.word_embeddings.weight"


@dataclass(frozen=True)
class BaseName:
    model: str
    revision: str
    pooling: str  # Of its own embeddings: `mean`, or the `first` token's vector.


def shape_of(config: dict[str, Any]) -> EncoderShape:
    names = ("hidden_size", "intermediate_size", "num_attention_heads", "num_hidden_layers")
    try:
        return EncoderShape(*(config[name] for name in (*names, "layer_norm_eps")))
    except KeyError as error:
        raise ModelError(f"The base encoder's config.json has no {error}.") from error


def first_position(config: dict[str, Any]) -> int:
    """RoBERTa numbers its positions from just after the padding token."""
    return 0 if config["model_type"] == "bert" else int(config["pad_token_id"]) + 1


def convert(folder: Path, path: Path, progress: Progress = lambda done, total: None) -> None:
    checkpoint = Checkpoint(folder)
    shape, (vocabulary, _) = shape_of(checkpoint.config), checkpoint.shapes[_WORDS]

    def arrays() -> Iterator[tuple[str, NDArray[Any]]]:
        for start in range(0, vocabulary, _ROWS_AT_ONCE):
            progress(start, vocabulary)
            yield (
                "words",
                quantise(checkpoint.rows(_WORDS, start, start + _ROWS_AT_ONCE), BITS).data,
            )
        first = first_position(checkpoint.config)
        positions = checkpoint.rows(
            "embeddings.position_embeddings.weight", first, first + MAX_ENCODED
        )
        yield "positions", positions + checkpoint.rows("embeddings.token_type_embeddings.weight")[0]
        yield "norm", checkpoint.rows("embeddings.LayerNorm.weight")
        yield "norm.bias", checkpoint.rows("embeddings.LayerNorm.bias")
        yield "tokenizer", np.fromfile(folder / TOKENIZER_FILE, np.uint8)
        yield from layer_arrays(shape, checkpoint.rows)

    write_arrays(path, _VERSION, {"shape": asdict(shape), "vocabulary": vocabulary}, arrays())


class Base:
    def __init__(self, path: Path) -> None:
        details, arrays = read_arrays(path, _VERSION)
        self.arrays: Arrays = arrays
        self.shape = EncoderShape(**details["shape"])
        self.words = Matrix(arrays["words"], details["vocabulary"], self.shape.hidden_size, BITS)
        self.tokenizer = PieceTokenizer(arrays["tokenizer"].tobytes())

    def split(self, text: str, param: str) -> Pieces:
        """Refuses a text that the encoder could not take whole, naming the request's `param`."""
        pieces = self.tokenizer.split(text)
        if (count := len(pieces.ids)) > (most := len(self.arrays["positions"])):
            message = f"A text in '{param}' has {count:,} tokens, and the limit is {most}."
            raise RequestError(message, param, "limit_exceeded")
        return pieces
