"""Runs the benchmark that the first argument names."""

import importlib
import sys

from specllm.errors import SpecLLMError

# By module. Its last part is the name.
BENCHMARKS = {
    "decoding.spec": "each drafter, and transformers, against plain decoding on Spec-Bench",
    "rivals.peers": "against llama.cpp, at every width",
    "serving.release": "against the last release's engine, over HTTP",
    "decoding.passes": "single passes against the last release's, and against the machine's limits",
    "decoding.together": "several replies at once against one after another",
    "latency.everyday": "the wait for everyday commands, against the last release",
    "rivals.quality": "KL divergence from the unquantised model, ours and llama.cpp's",
    "serving.footprint": "memory while converting and serving, and time to restart",
    "rivals.families": "each model family at full size, with random weights, against llama.cpp",
    "serving.first_start": "from a GGUF file, against converting safetensors",
    "decoding.controller": "auto against plain and every fixed depth, on a simulated clock",
    "serving.governor": "under memory pressure, a busy core and background work",
    "reading.reader": "how right the reader is, and with --cost its time and memory",
    "accuracy.assist": "commands and questions that are right, in a real Home Assistant",
    "accuracy.spoken": "the same in English, spoken by Piper and heard by Whisper",
    "latency.voice": "how long a voice command takes",
    "serving.hop": "what the engine adds to an upstream's reply, and how soon it stands in",
    "serving.soak": "whether resources level off over thousands of requests",
}
MODULES = {module.partition(".")[2]: module for module in BENCHMARKS}

if len(sys.argv) < 2 or sys.argv[1] not in MODULES:
    listing = "\n".join(f"  {name:<13}{BENCHMARKS[module]}" for name, module in MODULES.items())
    sys.exit(f"Usage: scripts/bench NAME [--help] [--json]\n\n{listing}")
try:
    importlib.import_module(f"benchmarks.{MODULES[sys.argv[1]]}").main(sys.argv[2:])
except SpecLLMError as error:
    sys.exit(str(error))
