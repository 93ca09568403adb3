"""Times the passes that stdin asks for. It uses only released names, to run on any release."""

import sys
import time
from pathlib import Path
from typing import Any

from specllm.models.load import load_model, set_threads


def main(folder: str, quant: Any, weights: str, threads: str) -> None:
    set_threads(int(threads))
    model = load_model(Path(folder), quant, Path(weights))
    cache = model.new_cache()
    for line in sys.stdin:
        cached, width, outputs = map(int, line.split())
        tokens = [(37 * at) % model.vocab_size for at in range(cached + width)]
        if len(cache.tokens) < cached:
            model.forward(cache, tokens[len(cache.tokens) : cached], 0)
        for _ in range(1 + (width == outputs)):  # Decoding runs back to back, with threads awake.
            cache.rewind(cached)
            start = time.perf_counter()
            model.forward(cache, tokens[cached:], outputs)
        print(1000 * (time.perf_counter() - start), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
