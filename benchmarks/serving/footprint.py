"""Memory while converting and while serving, and the time that a restart takes."""

import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks import common
from harness.serving import serving


def main(argv: list[str]) -> None:
    parser = common.parser_for(__doc__, prompts=False)
    parser.add_argument("--quant", choices=("int4", "int8"), default="int8")
    args = parser.parse_args(argv)
    draft = common.draft_name(args)
    flags = ["--model", common.folder_of(args.model), "--quant", args.quant]
    flags += ["--draft", common.folder_of(draft) if draft else "none", "--threads", args.threads]
    with tempfile.TemporaryDirectory() as folder:
        started = partial(serving, folder, *flags, env={"SPECLLM_WEIGHTS_DIR": None})
        start = time.perf_counter()
        with started() as engine:
            first = time.perf_counter() - start
            peak = engine.status()["memory"]["peak_mb"]
        size = sum(path.stat().st_size for path in Path(folder).rglob("*.weights")) >> 20
        start = time.perf_counter()
        with started() as engine:
            restart = time.perf_counter() - start
            for topic in ("tides", "bread", "bicycles"):
                text = f"Tell me about {topic}. " * 40
                engine.chat(text, max_tokens=64, specllm={"mode": "speculative"})
            time.sleep(3)  # The status is sampled.
            memory = engine.status()["memory"]
    rest = memory["engine_mb"] - memory["target_mb"] - memory["draft_mb"] - memory["caches_mb"]
    figures = {
        "converted weights, MB": size,
        "peak memory while converting and loading, MB": peak,
        "resident beyond weights and caches, MB": rest,
        "first start, s": first,
        "restart, s": restart,
    }
    common.report(args, [{"figure": k, "value": v} for k, v in figures.items()], quant=args.quant)
