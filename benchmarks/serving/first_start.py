"""The first start from a GGUF file on disk, against converting the same model's safetensors."""

import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import common
from benchmarks.rivals.peers_gguf import MIXES, gguf_file
from harness.serving import serving, wait_for


def main(argv: list[str]) -> None:
    parser = common.parser_for(__doc__, prompts=False)
    parser.add_argument("--gguf", nargs="+", choices=MIXES, default=["Q4_K_M"])
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args(argv)
    folder, memory = common.folder_of(args.model), dict[str, Any]()

    def first_start(side: str, model: Path) -> float:
        flags = ["--model", model, "--quant", "int4", "--draft", "none", "--threads", args.threads]
        with tempfile.TemporaryDirectory() as data:
            start, env = time.perf_counter(), {"SPECLLM_WEIGHTS_DIR": None}
            with serving(data, *flags, env=env, wait="listening") as engine:
                while engine.status()["state"] == "loading":
                    time.sleep(0.1)
                seconds = time.perf_counter() - start
                wait_for(lambda: engine.status()["memory"]["target_mb"], "the model")
                memory[side] = engine.status()["memory"]
        return seconds

    models = {"safetensors": folder} | {mix: gguf_file(folder, mix) for mix in args.gguf}
    sides = {side: partial(first_start, side, model) for side, model in models.items()}
    times = common.alternate(sides, args.rounds)
    rows = [
        {"source": side, "seconds": seconds, "sooner": times["safetensors"] / seconds}
        | {"weights_mb": memory[side]["target_mb"], "peak_mb": memory[side]["peak_mb"]}
        for side, seconds in times.items()
    ]
    common.report(args, rows)
