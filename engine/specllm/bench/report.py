"""A finished run as people read it: rows of text, and a self-contained HTML page."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path

import jinja2

from specllm.bench.store import Record
from specllm.bench.titles import WORKLOAD_TITLES, side_title


def _milliseconds(value: float) -> str:
    """Short times keep a decimal, or their ratio would not be the speed-up beside them."""
    return f"{value:,.1f}" if value < 100 else f"{value:,.0f}"


# Each figure's title, and how to write it.
COLUMNS: Mapping[str, tuple[str, Callable[[float], str]]] = {
    "latency_ms": ("Whole reply, ms", _milliseconds),
    "ttft_ms": ("First token, ms", _milliseconds),
    "tokens_per_second": ("Throughput, tok/s", "{:,.1f}".format),
    "acceptance_rate": ("Drafts accepted", "{:.0%}".format),
    "accepted_length": ("Tokens a pass", "{:.2f}".format),
    "draft_ms": ("Draft, ms", _milliseconds),
    "verify_ms": ("Verify, ms", _milliseconds),
    "peak_mb": ("Peak memory, MB", "{:,.0f}".format),
}
TITLES = ("Speed-up", *(title for title, _ in COLUMNS.values()), "Same text")


def overall(spread: Record) -> float:
    """A run that an earlier version stored has only its medians."""
    return float(spread["overall" if "overall" in spread else "median"])


def titled_sides(record: Record) -> list[Record]:
    """The run's sides, each with the name that people read in place of that in the JSON."""
    sides = record["results"]["sides"]
    return [side | {"name": side_title(side, sides)} for side in sides]


def cells(side: Record) -> list[tuple[str, str]]:
    """A side's figures in the order of TITLES, each as its middle and its spread."""
    row = [(f"{side['speedup']:.2f}x", f"±{side['speedup_error']:.2f}")]
    for name, (_, write) in COLUMNS.items():
        if spread := side["figures"][name]:
            row.append((write(overall(spread)), f"{write(spread['min'])}–{write(spread['max'])}"))
        else:
            row.append(("–", ""))
    return [*row, ("yes" if side["identical"] else "NO", "")]


def conditions(record: Record) -> list[str]:
    """What was measured on what, and the cold start that no side was charged for."""
    results = record["results"]
    setup, cold = results["setup"], results["cold_start"]
    kernel = f", {setup['kernel']} kernel" if setup["kernel"] else ""
    method = "Times are averages, and the speed-up is Plain's whole reply over the other's."
    if "overall" not in results["sides"][0]["figures"]["latency_ms"]:
        method = "An earlier version kept only medians, and the speed-up compares total times."
    return [
        f"{record['model']} at {setup['quant']}, draft {setup['draft'] or 'none'}; "
        f"{setup['backend']} back end{kernel}, {setup['machine']}, threads: {setup['threads']}.",
        f"Replies each way: {setup['rounds']}, of at most {setup['max_tokens']} tokens. "
        f"{method} The lowest and highest are beneath.",
        f"Cold start, counted in no figure: loading {cold['load_ms'] / 1000:.1f} s, "
        f"first reply {cold['first_reply_ms'] / 1000:.1f} s, "
        f"system prompts {cold['standing_prompt_ms'] / 1000:.1f} s.",
        *results["notes"],
    ]


def render_html(record: Record) -> str:
    """The page has no script, and loads nothing."""
    source = Path(__file__).with_name("report.html.jinja").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, undefined=jinja2.StrictUndefined)
    return str(
        template.render(
            record=record,
            sides=titled_sides(record),
            when=time.strftime("%Y-%m-%d %H:%M %Z", time.localtime(record["time"])),
            conditions=conditions(record),
            titles=TITLES,
            columns=COLUMNS,
            cells=cells,
            overall=overall,
            workload_titles=WORKLOAD_TITLES,
        )
    )
