"""Trains the encoder. Each step's data depends only on the seed and the step, so it can resume."""

import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import torch

from specllm.reader.tokens import PieceTokenizer
from specllm.storage import replacing

from .batches import Batch, make_batch
from .data.corpus import Corpus
from .network import Network, losses

_WARM_UP = 0.04
_COOL_DOWN = 0.6  # The last part of the run, over which the rate falls to nothing.
_OUTPUT_RATE = 3e-3
_REPORT_EVERY = 100


@dataclass(frozen=True)
class Schedule:
    steps: int
    batch: int = 64
    rate: float = 2e-4
    seed: int = 0

    def share(self, step: int) -> float:
        """Of the full learning rate."""
        done = step / self.steps
        return min((step + 1) / (self.steps * _WARM_UP), 1, (1 - done) / _COOL_DOWN)


def outputs_for(network: Network, batch: Batch) -> torch.Tensor:
    native = torch.cpu.get_capabilities().get("avx512_bf16", False)  # Elsewhere it is slower.
    with torch.autocast("cpu", torch.bfloat16, enabled=bool(native)):
        outputs: torch.Tensor = network(batch.ids, batch.positions, batch.contexts, batch.owners)
    return outputs


def train(
    network: Network,
    tokenizer: PieceTokenizer,
    corpus: Corpus,
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    layers = [each for each in network.encoder.parameters() if each.requires_grad]
    groups = (
        [network.contexts, *layers],
        [*network.output.parameters(), *network.concepts.parameters()],
    )
    optimiser = torch.optim.AdamW(
        [{"params": each} for each in groups], betas=(0.9, 0.98), weight_decay=0.01, fused=True
    )
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        first = saved["step"]
    network.train()
    began, recent = time.monotonic(), Counter[str]()
    for step in range(first, schedule.steps):
        corpus.random.seed(f"{schedule.seed} {step}")
        batch = make_batch(corpus, tokenizer, schedule.batch)
        found = losses(network, outputs_for(network, batch), batch)
        torch.autograd.backward(torch.stack(list(found.values())).sum())
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
        for group, rate in zip(optimiser.param_groups, (schedule.rate, _OUTPUT_RATE), strict=True):
            group["lr"] = rate * schedule.share(step)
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
            worst = ", ".join(
                f"{name} {loss / _REPORT_EVERY:.3f}" for name, loss in recent.most_common(7)
            )
            print(f"Step {done} of {schedule.steps}, {left:.0f} min left: {worst}", flush=True)
            recent.clear()
    network.eval()
