"""Fits the odds to how often they come true, on sentences that were not trained on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from specllm.reader.decoding import PARTS
from specllm.reader.reader import LEAST_ODDS, Reader, confidence
from specllm.reader.trained import FittedOdds

from .batches import Batch
from .judging import Case, plan_mistakes, readings
from .network import Network, known_logits
from .training import outputs_for

_TEMPERATURES = torch.linspace(0.5, 4, 71)
_SURE_PRECISION = 0.99


@torch.no_grad()
def temperatures(network: Network, batches: Iterable[Batch]) -> dict[str, float]:
    """For each head, the one under which the true labels are likeliest."""
    losses: dict[str, Tensor] = defaultdict(lambda: torch.zeros(len(_TEMPERATURES)))
    for batch in batches:
        for head, logits, allowed in known_logits(outputs_for(network, batch), batch):
            odds = (logits / _TEMPERATURES[:, None, None]).log_softmax(2)
            losses[head] -= odds.masked_fill(~allowed, -torch.inf).logsumexp(2).sum(1)
    return {head: round(float(_TEMPERATURES[loss.argmin()]), 2) for head, loss in losses.items()}


def with_whole(
    calibration: FittedOdds, reader: Reader, written: Sequence[Case], made: Sequence[Case]
) -> FittedOdds:
    """Fits `confidence`, and the least of it at which 99 written cases in 100 are right.

    Made cases do not set that level: their crowded homes often allow a second right reading.
    """
    cases = [*written, *made]
    found = list(readings(reader, cases))
    right = np.array([not plan_mistakes(*each) for each in zip(cases, found, strict=True)])
    logs = (
        torch.tensor([[each.odds.get(part, 1) for part in PARTS] for each in found])
        .clamp(LEAST_ODDS, 1)
        .double()
        .log()
    )
    fitted = torch.zeros(len(PARTS) + 2, dtype=torch.double, requires_grad=True)
    optimiser = torch.optim.Adam([fitted], 0.03)
    for _ in range(600):
        total = (logs @ fitted[:-2].exp()).clamp(max=-LEAST_ODDS)
        logits = fitted[-2].exp() * (total - (-total.expm1()).log()) + fitted[-1]
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            logits, torch.from_numpy(right).double()
        )
        optimiser.zero_grad()
        torch.autograd.backward(loss + fitted[:-2].square().sum() / len(cases))
        optimiser.step()
    *weights, slope = fitted[:-1].exp().tolist()
    calibration = replace(
        calibration,
        weights=dict(zip(PARTS, weights, strict=True)),
        slope=slope,
        offset=fitted[-1].item(),
    )
    whole = np.array([confidence(each.odds, calibration) for each in found[: len(written)]])
    right = right[: len(written)]
    order = np.argsort(-whole)
    precision = right[order].cumsum() / np.arange(1, len(order) + 1)
    enough = np.flatnonzero(precision >= _SURE_PRECISION)
    sure = float(whole[order[enough[-1]]]) if len(enough) else 1.0
    print(
        f"Of {len(written)} written cases, {right.mean():.1%} are right, "
        f"and {(whole >= sure).mean():.1%} are sure."
    )
    return replace(calibration, sure=sure)
