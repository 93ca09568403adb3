"""A GGUF file, presented as the checkpoint that it was made from."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from specllm.errors import ModelError
from specllm.kernels.graph import MAX_HEAD
from specllm.kernels.memory import Bytes
from specllm.models.architecture import parameters_among
from specllm.models.base import Floats, Quant
from specllm.models.sources.gguf import blocks, settings, tensors, tokenizer
from specllm.models.sources.gguf.header import Tensor, read_header
from specllm.models.sources.identity import identity_of

_TABLES = ("model.embed_tokens.weight", "lm_head.weight", "model.embed_tokens_per_layer.weight")
_EMBEDDING, _OUTPUT, _LEFT_ON_DISK = _TABLES
_ROTATED = re.compile(r"\.[qk]_proj\.")
# What tells the parts of one matrix apart.
_STACKED = re.compile(r"\.[qkv]_proj|\.(gate|up)(?=_proj)|(?<=in_proj_)[ab]\b")


class GgufCheckpoint:
    """`quant` and `weight_bytes` are None unless the file is quantised, which settles them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.identity = identity_of(None, [path])
        header = read_header(path, self.identity)
        self._fields = header.fields
        with self._naming_faults():
            self._architecture = self._checked_architecture()
            divisors = self._divisors(header.tensors.get(tensors.ROPE_DIVISORS))
            config = settings.config_of(self._architecture, self._fields, divisors)
            self._tensors = tensors.renamed(self._architecture, header.tensors.values(), config)
            size, tied = self._tensors[_EMBEDDING].shape[0], _OUTPUT not in self._tensors
            self.config = config | {"vocab_size": size, "tie_word_embeddings": tied}
            self.shapes = {name: tensor.shape for name, tensor in self._tensors.items()}
            self._check_shapes()
            tokenizer.recipe_for(self._fields)
        self.parameters = sum(map(math.prod, self.shapes.values()))
        self.nbytes = sum(tensor.nbytes for tensor in header.tensors.values())
        self.quant, self.weight_bytes = self._repacked()

    def small_files(self) -> dict[str, bytes]:
        with self._naming_faults():
            files = tokenizer.chat_files(self._fields)
        return files | {"config.json": json.dumps(self.config).encode()}

    def packing(self, names: list[str]) -> blocks.Packing:
        """For the matrix that is stacked from these tensors of a quantised file."""
        kinds = [self._tensors[name].kind for name in names]
        return blocks.packing_for(kinds, names[0] in _TABLES)

    def rows(self, name: str, start: int = 0, stop: int | None = None) -> Floats:
        """A slice of a tensor's first axis."""
        tensor = self._tensors[name]
        values = blocks.to_floats(self._stored(name, start, stop), tensor.kind)
        values = tensors.original_values(self._architecture, name, values)
        return values.reshape(-1, *tensor.shape[1:])

    def blocks(
        self, name: str, start: int, stop: int, packing: blocks.Packing
    ) -> blocks.Blocks | None:
        """The same slice as it is quantised, if that fits `packing`."""
        return blocks.to_blocks(self._stored(name, start, stop), self._tensors[name].kind, packing)

    def _stored(self, name: str, start: int, stop: int | None) -> Bytes:
        tensor = self._tensors[name]
        start, stop, _ = slice(start, stop).indices(tensor.shape[0])
        if not (self._architecture in tensors.PAIRED and _ROTATED.search(name)):
            return self._read(tensor, start, stop)
        size, rows = self.config["head_dim"], np.arange(start, stop)
        half, pair = np.divmod(rows % size, size // 2)
        wanted = rows // size * size + 2 * pair + half
        first = int(wanted.min())
        reordered: Bytes = self._read(tensor, first, int(wanted.max()) + 1)[wanted - first]
        return reordered

    def _read(self, tensor: Tensor, start: int, stop: int) -> Bytes:
        size = tensor.nbytes // tensor.shape[0]
        try:
            at, count = tensor.start + start * size, (stop - start) * size
            return np.fromfile(self.path, np.uint8, count, offset=at).reshape(stop - start, size)
        except (OSError, ValueError) as error:
            raise ModelError(f"Cannot read {tensor.name} from {self.path}: {error}.") from error

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except ModelError as error:
            raise ModelError(f"{self.path} cannot be used: it {error}.") from None
        except KeyError as error:
            raise ModelError(f"{self.path} is damaged: it lacks {error}.") from error
        except Exception as error:  # The tokenizers library raises nothing narrower.
            raise ModelError(f"{self.path} has damaged metadata: {error}.") from error

    def _checked_architecture(self) -> str:
        if self._fields.get("split.count", 1) > 1:
            raise ModelError("is one part of a split model, which llama-gguf-split can merge")
        if (name := str(self._fields["general.architecture"])) not in settings.ARCHITECTURES:
            known = ", ".join(settings.ARCHITECTURES)
            raise ModelError(f"has the architecture {name!r:.40}, and GGUF is read for {known}")
        return name

    def _check_shapes(self) -> None:
        """Sizes are worked out from the settings, so those must agree with the tensors."""
        # Imported late, because the families import this package.
        from specllm.models.families import native_architecture

        try:
            arch = native_architecture(self.config)
        except ModelError as error:  # Its message is about a config.json, and there is none here.
            raise ValueError(error.__cause__) from error
        if arch:
            parameters_among(arch, self.shapes)

    def _divisors(self, tensor: Tensor | None) -> list[float]:
        if tensor is None:
            return []
        if math.prod(tensor.shape) > MAX_HEAD:
            raise ModelError("has more RoPE frequencies than a head could use")
        values = blocks.to_floats(self._read(tensor, 0, tensor.shape[0]), tensor.kind)
        return list(values.ravel().tolist())

    def _repacked(self) -> tuple[Quant | None, int | None]:
        matrices: defaultdict[str, list[str]] = defaultdict(list)
        for name, shape in self.shapes.items():
            if len(shape) == 2 and name != _LEFT_ON_DISK:
                matrices[_STACKED.sub("", name)].append(name)
        if all(
            self._tensors[n].kind in blocks.FLOATS for names in matrices.values() for n in names
        ):
            return None, None
        counts, size = Counter[int](), 0.0
        for names in matrices.values():
            packing, count = self.packing(names), sum(math.prod(self.shapes[n]) for n in names)
            size += count * packing.bytes_per_weight
            counts[packing.bits] += count
        return "int4" if counts[4] > counts[8] else "int8", int(size)
