"""A finished run as people read it: rows of text, and a self-contained HTML page."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path

import jinja2

from specllm.bench.store import Record

# Each figure's title, and how to write it.
COLUMNS: Mapping[str, tuple[str, Callable[[float], str]]] = {
    "latency_ms": ("Whole reply, ms", "{:,.0f}".format),
    "ttft_ms": ("First token, ms", "{:,.0f}".format),
    "tokens_per_second": ("Tokens a second", "{:,.1f}".format),
    "acceptance_rate": ("Accepted", "{:.0%}".format),
    "accepted_length": ("Tokens a pass", "{:.2f}".format),
    "draft_ms": ("Draft, ms", "{:,.0f}".format),
    "verify_ms": ("Verify, ms", "{:,.0f}".format),
    "peak_mb": ("Peak memory, MB", "{:,.0f}".format),
}
TITLES = ("Speed-up", *(title for title, _ in COLUMNS.values()), "Same text")


def cells(side: Record) -> list[tuple[str, str]]:
    """A side's figures in the order of TITLES, each as its middle and its spread."""
    row = [(f"{side['speedup']:.2f}x", f"±{side['speedup_error']:.2f}")]
    for name, (_, write) in COLUMNS.items():
        if spread := side["figures"][name]:
            row.append((write(spread["median"]), f"{write(spread['min'])}–{write(spread['max'])}"))
        else:
            row.append(("–", ""))
    return [*row, ("yes" if side["identical"] else "NO", "")]


def conditions(record: Record) -> list[str]:
    """What was measured on what, and the cold start that no side was charged for."""
    results = record["results"]
    setup, cold = results["setup"], results["cold_start"]
    kernel = f", {setup['kernel']} kernel" if setup["kernel"] else ""
    return [
        f"{record['model']} at {setup['quant']}, draft {setup['draft'] or 'none'}; "
        f"{setup['backend']} back end{kernel}, {setup['machine']}, threads: {setup['threads']}.",
        f"Replies a side: {setup['rounds']}, of at most {setup['max_tokens']} tokens. "
        "Figures are medians, with the lowest and highest beneath.",
        f"Cold start, counted for no side: loading {cold['load_ms'] / 1000:.1f} s, "
        f"first reply {cold['first_reply_ms'] / 1000:.1f} s, "
        f"standing prompts {cold['standing_prompt_ms'] / 1000:.1f} s.",
        *results["notes"],
    ]


def render_html(record: Record) -> str:
    """The page has no script, and loads nothing."""
    source = Path(__file__).with_name("report.html.jinja").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, undefined=jinja2.StrictUndefined)
    return str(
        template.render(
            record=record,
            sides=record["results"]["sides"],
            when=time.strftime("%Y-%m-%d %H:%M %Z", time.localtime(record["time"])),
            conditions=conditions(record),
            titles=TITLES,
            columns=COLUMNS,
            cells=cells,
        )
    )
