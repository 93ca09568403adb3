"""The head in torch, and one step of its training. `HeadDrafter.advance` runs the same sums."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from specllm.arrayfile import read_arrays, write_arrays
from specllm.decoding.drafters.head import MATRICES, Tables
from specllm.models.base import Arrays, Floats

FORMAT_VERSION = 1
STEPS = 2  # The second starts from the head's own guess, as a second draft does.
_PEAK_RATE = 1e-3
_DROPOUT = 0.1
_STATE_WEIGHT = 2.0
_SHARPENING = 1.5  # Drafts are mostly checked against the target's best token.
_KEYS = {"keep": "keep", **{name: f"{name}.weight" for name in MATRICES}}


def _fast_in_bfloat16(device: str) -> bool:
    if device != "cpu":
        return bool(torch.cuda.is_bf16_supported())
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


class Network(nn.Module):
    def __init__(self, hidden_size: int, inner: int) -> None:
        super().__init__()
        self.enter = nn.Linear(2 * hidden_size, inner, bias=False)
        self.up = nn.Linear(inner, 4 * inner, bias=False)
        self.down = nn.Linear(2 * inner, inner, bias=False)
        self.leave = nn.Linear(inner, hidden_size, bias=False)
        nn.init.zeros_(self.leave.weight)
        # A path round the narrow middle: what the model nearly said often comes next.
        self.keep = nn.Parameter(torch.zeros(hidden_size))

    def forward(self, inputs: Tensor) -> Tensor:
        """From a standardised state and embedding to the next standardised state."""
        x = self.enter(functional.dropout(inputs, _DROPOUT, self.training))
        gate, up = self.up(functional.rms_norm(x, x.shape[-1:], eps=1e-6)).chunk(2, -1)
        mixed = functional.dropout(functional.silu(gate) * up, _DROPOUT, self.training)
        following: Tensor = self.leave(x + self.down(mixed))
        return following + self.keep * inputs[..., : len(self.keep)]


class Learner:
    """`fixed` holds the inputs' `centre` and `spread`, and the `vocabulary`."""

    def __init__(self, tables: Tables, fixed: Arrays, inner: int, device: str) -> None:
        self._fixed = fixed
        self._device = device
        self._hidden_size = hidden_size = tables.embedding.cols
        self._low = _fast_in_bfloat16(device)
        self.network = Network(hidden_size, inner).to(device)
        self._optimiser = torch.optim.AdamW(
            self.network.parameters(), betas=(0.9, 0.95), weight_decay=0.1, fused=True
        )
        self._centre, self._spread = self._tensor(fixed["centre"]), self._tensor(fixed["spread"])
        # Standardising is folded into the output rows, which keeps bfloat16 accurate enough.
        rows = self._tensor(tables.output.take(fixed["vocabulary"])) * tables.logit_scale
        rows -= rows.mean(0)
        self._bias = rows @ self._centre[:hidden_size]
        self._rows = (rows * self._spread[:hidden_size]).to(
            torch.bfloat16 if self._low else torch.float
        )

    def _tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.tensor(array, device=self._device).float()

    def _logits(self, states: Tensor) -> Tensor:
        return functional.linear(states, self._rows).float() + self._bias

    def step(self, states: NDArray[np.float16], embedded: Floats, progress: float) -> float:
        """Learn from states [STEPS + 1, batch, hidden_size], and the embeddings between them."""
        hidden_size, centre, spread = self._hidden_size, self._centre, self._spread
        true = (self._tensor(states) - centre[:hidden_size]) / spread[:hidden_size]
        tokens = (self._tensor(embedded) - centre[hidden_size:]) / spread[hidden_size:]
        for group in self._optimiser.param_groups:
            group["lr"] = _PEAK_RATE * min(0.05 + 30 * progress, 1.02 - progress)
        state, loss = true[0], torch.zeros((), device=self._device)
        with torch.autocast(torch.device(self._device).type, torch.bfloat16, enabled=self._low):
            for step in range(STEPS):
                count = max(1, len(true[0]) // 3**step)  # Later drafts are reached less often.
                state = self.network(torch.cat([state[:count], tokens[step, :count]], -1))
                wanted = true[step + 1, :count]
                with torch.no_grad():
                    teacher = (_SHARPENING * self._logits(wanted)).softmax(-1)
                miss = functional.cross_entropy(self._logits(state), teacher)
                miss = miss + _STATE_WEIGHT * functional.smooth_l1_loss(state.float(), wanted)
                loss = loss + miss / 3**step
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        self._optimiser.step()
        return float(loss.detach())

    def arrays(self) -> Arrays:
        weights = self.network.state_dict()
        return {**self._fixed, **{name: weights[key].cpu().numpy() for name, key in _KEYS.items()}}

    def save(self, path: Path) -> None:
        """The optimiser's moments are left out: they rebuild within a few dozen steps."""
        write_arrays(path, FORMAT_VERSION, {}, self.arrays().items())

    @classmethod
    def resume(cls, path: Path, tables: Tables, device: str) -> "Learner":
        _, arrays = read_arrays(path, FORMAT_VERSION)
        fixed = {name: array.copy() for name, array in arrays.items() if name not in _KEYS}
        learner = cls(tables, fixed, len(arrays["enter"]), device)
        learner.network.load_state_dict({key: torch.tensor(arrays[n]) for n, key in _KEYS.items()})
        return learner
