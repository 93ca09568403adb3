"""Single passes of the whole model, ours and the peer's, on the same tokens."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.common import alternate, seconds
from benchmarks.decoding.limits import limit_sides, shares
from benchmarks.rivals import peers_llama
from specllm.models.base import Cache, Model

WIDTHS = (1, 2, 3, 4, 6, 8, 12, 16)
SHORT, PROMPT, LONG = 32, 512, 2000


def _ours(model: Model, cache: Cache, cached: int, tokens: Sequence[int], scored: bool) -> None:
    cache.rewind(cached)
    model.forward(cache, tokens, len(tokens) if scored else 1)


def measure(
    model: Model, peers: Mapping[str, Any], text: Sequence[int]
) -> Iterator[dict[str, Any]]:
    """Rows of median milliseconds. Each row takes whichever of the peer's settings is fastest."""
    cache = model.new_cache()
    runners = {"ours": partial(_ours, model, cache)}
    runners |= {name: partial(peers_llama.forward, peer) for name, peer in peers.items()}

    def row(name: str, cached: int, width: int, scored: bool, rounds: int) -> dict[str, Any]:
        def timed(side: str) -> float:
            run = partial(runners[side], cached, text[cached : cached + width], scored)
            if width < PROMPT:
                run()  # Decoding runs back to back, so the threads are awake.
            return 1000 * seconds(run)

        sides: dict[str, Callable[[], float]] = {side: partial(timed, side) for side in runners}
        sides |= limit_sides(model, width, width if scored else 1)
        times = alternate(sides, rounds)
        best = min(peers, key=times.__getitem__)
        return {
            "case": name,
            "ours": times["ours"],
            "peer": times[best],
            "unit": "ms",
            "ratio": times[best] / times["ours"],
            "peer_setting": best,
            **shares(times),
        }

    yield row(f"a prefill of {PROMPT}", 0, PROMPT, False, 3)
    for run in runners.values():
        run(PROMPT, text[PROMPT:LONG], False)
    yield row(f"16 new tokens after {LONG}", LONG, 16, False, 5)
    yield row(f"plain decoding after {LONG}", LONG, 1, True, 9)
    for width in WIDTHS:
        name = "plain decoding" if width == 1 else f"a pass over {width}"
        yield row(name, SHORT, width, True, 15 if width in (1, 4, 8) else 5) | {"width": width}


def plot(rows: Sequence[Mapping[str, Any]], path: Path) -> None:
    from matplotlib.figure import Figure

    quants = list(dict.fromkeys(row["quant"] for row in rows))
    figure = Figure(figsize=(4 * len(quants), 3.2), layout="constrained")
    grid = figure.subplots(1, len(quants), sharey=True, squeeze=False)[0]
    for axes, quant in zip(grid, quants, strict=True):
        passes = [row for row in rows if row["quant"] == quant and "width" in row]
        for side, label, colour in (
            ("peer", "llama.cpp", "#c2571a"),
            ("ours", "SpecLLM", "#1273b8"),
        ):
            axes.plot(WIDTHS, [row[side] for row in passes], "o-", color=colour, label=label)
        axes.set(title=quant, xlabel="Tokens in the pass", xticks=WIDTHS)
        axes.grid(alpha=0.3)
    grid[0].set(ylabel="Milliseconds", ylim=(0, None))
    grid[0].legend()
    figure.savefig(path, dpi=110)
