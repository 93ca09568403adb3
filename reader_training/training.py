"""Trains the encoder. Each step's data depends only on the seed and the step, so it can resume."""

import os
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import torch
from torch.utils.data import DataLoader, Dataset

from specllm.reader.tokens import PieceTokenizer
from specllm.storage import replacing

from .batches import Batch, make_batch
from .data.corpus import Corpus
from .network import Network, losses

_WARM_UP = 0.04
_COOL_DOWN = 0.6  # The last part of the run, over which the rate falls to nothing.
_DETACHED_RATE = 1e-2
_REPORT_EVERY = 100


@dataclass(frozen=True)
class Schedule:
    steps: int
    batch: int = 64
    rate: float = 2e-4
    seed: int = 0
    output_rate: float = 3e-3
    detached_steps: int = 0  # In these, a new `concepts` head catches up with a trained encoder.

    def share(self, step: int) -> float:
        """Of the full learning rate."""
        done = step / self.steps
        return min((step + 1) / (self.steps * _WARM_UP), 1, (1 - done) / _COOL_DOWN)

    def rates(self, step: int) -> tuple[float, float, float]:
        """For the layers, the output layer and the `concepts` head."""
        layers, output = self.rate * self.share(step), self.output_rate * self.share(step)
        return layers, output, _DETACHED_RATE if step < self.detached_steps else output


@dataclass(frozen=True)
class _Batches(Dataset[Batch]):
    """By step."""

    corpus: Corpus
    tokenizer: PieceTokenizer
    schedule: Schedule

    def __getitem__(self, step: int) -> Batch:
        self.corpus.random.seed(f"{self.schedule.seed} {step}")
        return make_batch(self.corpus, self.tokenizer, self.schedule.batch)


def outputs_for(network: Network, batch: Batch) -> torch.Tensor:
    # Without its own instructions, bfloat16 is slower.
    native = batch.ids.is_cuda or torch.cpu.get_capabilities().get("avx512_bf16", False)
    with torch.autocast(batch.ids.device.type, torch.bfloat16, enabled=bool(native)):
        outputs: torch.Tensor = network(batch.ids, batch.positions, batch.contexts, batch.owners)
    return outputs


def train(
    network: Network,
    tokenizer: PieceTokenizer,
    corpus: Corpus,
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    """On a GPU if there is one, while the other cores make the batches."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device)
    layers = [each for each in network.encoder.parameters() if each.requires_grad]
    groups = (
        [network.contexts, *layers],
        [*network.output.parameters()],
        [*network.concepts.parameters()],
    )
    optimiser = torch.optim.AdamW(
        [{"params": each} for each in groups], betas=(0.9, 0.98), weight_decay=0.01, fused=True
    )
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, device)
        network.load_state_dict(saved["network"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        first = saved["step"]
    network.train()
    began, recent = time.monotonic(), Counter[str]()
    steps = range(first, schedule.steps)
    workers = len(os.sched_getaffinity(0)) - 1 if device.type == "cuda" else 0
    batches = DataLoader(
        _Batches(corpus, tokenizer, schedule), None, sampler=steps, num_workers=workers
    )
    for step, made in zip(steps, batches, strict=True):
        batch = made.to(device)
        found = losses(network, outputs_for(network, batch), batch, step < schedule.detached_steps)
        torch.autograd.backward(torch.stack(list(found.values())).sum())
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
        for group, rate in zip(optimiser.param_groups, schedule.rates(step), strict=True):
            group["lr"] = rate
        optimiser.step()
        optimiser.zero_grad()
        recent.update({name: loss.item() for name, loss in found.items()})
        if (done := step + 1) % _REPORT_EVERY == 0 or done == schedule.steps:
            with replacing(checkpoint) as file:
                torch.save(
                    {
                        "network": network.trained(),
                        "optimiser": optimiser.state_dict(),
                        "step": done,
                    },
                    file,
                )
            left = (time.monotonic() - began) / (done - first) * (schedule.steps - done) / 60
            count = step % _REPORT_EVERY + 1
            worst = ", ".join(f"{name} {loss / count:.3f}" for name, loss in recent.most_common(7))
            print(f"Step {done} of {schedule.steps}, {left:.0f} min left: {worst}", flush=True)
            recent.clear()
    network.cpu().eval()
