"""What people read in place of the names that flags and JSON use. The panel has the same words."""

from collections.abc import Sequence

from specllm.bench.store import Record

DECODINGS = {
    "plain": "Plain",
    "model": "Draft model",
    "lookup": "Lookup",
    "self": "Reduced target",
    "head": "Draft head",
    "auto": "Automatic",
}
WORKLOAD_TITLES = {
    "voice": "Voice commands",
    "short": "Short answers",
    "summary": "Summaries",
    "prose": "Long prose",
    "own": "Your own prompts",
}


def side_title(side: Record, sides: Sequence[Record]) -> str:
    """It has the depth and the temperature where those tell `side` from the other `sides`."""
    parts = [DECODINGS[side["drafter"]]]
    if side["depth"]:
        parts.append(f"depth {side['depth']}")
    if any(other["temperature"] != side["temperature"] for other in sides):
        parts.append(f"temperature {side['temperature']:g}")
    return ", ".join(parts)
