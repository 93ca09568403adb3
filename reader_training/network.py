"""The reader in floats, and what it is trained to do."""

from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, embedding, softplus
from transformers import AutoModel

from specllm.reader import labels

from .batches import CONCEPTS, UNKNOWN, Batch, Pairs

_NEVER = -1e4
# How much each head counts. A token's heads are summed over a sentence's tokens.
_WEIGHTS = {"kind": 1.5, "goal": 1.5, "tag": 0.5, "boundary": 0.5, "plural": 0.3}
_USUAL_WEIGHT, _PART_WEIGHT, _LINK_WEIGHT = 0.7, 1.0, 0.7
_CONCEPT_WEIGHT = 0.25
_SMOOTHING = 0.02


class Network(nn.Module):
    """The base encoder with one output layer. Its word vectors stay as they are."""

    def __init__(self, base: Path) -> None:
        super().__init__()
        # Dropout's random numbers take a third of a step on a CPU, and the data has its own noise.
        self.encoder = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            attn_implementation="eager",  # On a CPU, the fused kind's gradient is far slower.
            dtype=torch.float32,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        config = self.encoder.config
        self.first_position = 0 if config.model_type == "bert" else config.pad_token_id + 1
        self.encoder.embeddings.requires_grad_(False)
        self.contexts = nn.Parameter(torch.zeros(len(labels.CONTEXTS), config.hidden_size))
        # Only training has these. Naming each concept teaches far sooner than a batch's few pairs.
        self.concepts = nn.Linear(labels.VECTOR_SIZE, len(CONCEPTS))
        self.output = nn.Linear(config.hidden_size, labels.OUTPUT_COUNT)

    def forward(self, ids: Tensor, positions: Tensor, contexts: Tensor, owners: Tensor) -> Tensor:
        """The outputs for every token. A token sees only those of its own sequence."""
        apart = owners[:, :, None] != owners[:, None, :]
        hidden = self.encoder(
            inputs_embeds=self.encoder.embeddings.word_embeddings(ids)
            + embedding(contexts, self.contexts),
            position_ids=positions + self.first_position,
            token_type_ids=torch.zeros_like(ids),
            attention_mask=apart[:, None].bfloat16() * _NEVER,
        ).last_hidden_state
        outputs: Tensor = self.output(hidden).float().flatten(0, 1)
        return outputs

    def trained(self) -> dict[str, Tensor]:
        return {name: each.detach() for name, each in self.named_parameters() if each.requires_grad}


def known_logits(outputs: Tensor, batch: Batch) -> Iterator[tuple[str, Tensor, Tensor]]:
    """Each head, with its logits wherever its label is known, and the labels that are allowed."""
    sizes = [len(each) for each in labels.HEADS.values()]
    for logits, allowed in (
        (outputs, batch.allowed),
        (batch.pooling @ outputs, batch.pools_allowed),
    ):
        known = allowed.any(1)
        columns = torch.split(logits[known, : labels.LABEL_COUNT], sizes, 1)
        for head, own, marks in zip(
            labels.HEADS, columns, torch.split(allowed[known], sizes, 1), strict=True
        ):
            if (rows := marks.any(1)).any():
                yield head, own[rows], marks[rows]


def losses(network: Network, outputs: Tensor, batch: Batch, detached: bool) -> dict[str, Tensor]:
    """For each head, its weighted loss for one sentence.

    When `detached`, naming the concepts trains that head alone.
    """
    found = {}
    for head, logits, allowed in known_logits(outputs, batch):
        usual = _PART_WEIGHT if head in labels.PART_HEADS else _USUAL_WEIGHT
        found[head] = _WEIGHTS.get(head, usual) * _label_loss(logits, allowed, head)
    for sort, pairs in batch.pairs.items():
        vectors = batch.pooling @ outputs[:, labels.VECTORS[sort]]
        if pairs.fits.numel():
            found[sort] = _LINK_WEIGHT * _link_loss(vectors, pairs)
        logits = network.concepts(vectors.detach() if detached else vectors)
        named = cross_entropy(logits, pairs.concepts, ignore_index=UNKNOWN, reduction="sum")
        found[f"{sort} concept"] = _CONCEPT_WEIGHT * named
    return {name: loss / batch.sentences for name, loss in found.items()}


def _label_loss(logits: Tensor, allowed: Tensor, head: str) -> Tensor:
    odds = logits.log_softmax(1)
    loss = -odds.masked_fill(~allowed, _NEVER).logsumexp(1)
    if head in ("kind", "goal"):  # Some of these labels are wrong, in every source.
        loss = (1 - _SMOOTHING) * loss - _SMOOTHING * odds.mean(1)
    return loss.sum()


def _link_loss(vectors: Tensor, pairs: Pairs) -> Tensor:
    """A product of two vectors is the logit that the words fit the name."""
    logits = vectors[pairs.spans] @ vectors[pairs.names].T / labels.VECTOR_SIZE**0.5
    fitting = pairs.fits > 0
    missed = binary_cross_entropy_with_logits(logits, pairs.fits, reduction="none") * fitting
    mistaken = softplus(logits.masked_fill(fitting, _NEVER).logsumexp(1))
    return (missed.sum(1) / fitting.sum(1).clamp(min=1) + mistaken).sum()
