"""Runs the benchmark that the first argument names."""

import importlib
import sys

from specllm.errors import SpecLLMError

BENCHMARKS = {
    "spec": "each drafter, and transformers, against plain decoding on Spec-Bench",
    "peers": "against llama.cpp, at every width",
    "release": "against the last release's engine, over HTTP",
    "passes": "single passes against the last release's, and against the machine's limits",
    "together": "several replies at once against one after another",
    "everyday": "the wait for everyday commands, against the last release",
    "quality": "KL divergence from the unquantised model, ours and llama.cpp's",
    "footprint": "memory while converting and serving, and time to restart",
    "families": "each model family at full size, with random weights, against llama.cpp",
    "first_start": "from a GGUF file, against converting safetensors",
    "controller": "auto against plain and every fixed depth, replayed on a simulated clock",
    "governor": "under memory pressure, a busy core and background work",
    "reader": "how right the reader is, and with --cost its time and memory",
    "assist": "commands and questions that are right, in a real Home Assistant",
    "spoken": "the same in English, spoken by Piper and heard by Whisper",
    "voice": "how long a voice command takes",
    "hop": "what the engine adds to an upstream's reply, and how soon it stands in",
    "soak": "whether resources level off over thousands of requests",
}

if len(sys.argv) < 2 or sys.argv[1] not in BENCHMARKS:
    listing = "\n".join(f"  {name:<13}{purpose}" for name, purpose in BENCHMARKS.items())
    sys.exit(f"Usage: scripts/bench NAME [--help] [--json]\n\n{listing}")
try:
    importlib.import_module(f"benchmarks.{sys.argv[1]}").main(sys.argv[2:])
except SpecLLMError as error:
    sys.exit(str(error))
