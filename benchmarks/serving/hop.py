"""What passing through the engine adds to an upstream's reply, and how soon it stands in."""

import json
import os
import signal
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from prometheus_client.parser import text_string_to_metric_families

from benchmarks import common
from harness.gguf_files import write_gguf
from harness.llama_programs import llama_server
from harness.serving import CHAT, Json, Server, chunks, question, serving, wait_for
from specllm.upstream.state import Endpoint, Standing
from specllm.upstream.translation import translate

_COMPUTING = ("llamacpp:prompt_seconds_total", "llamacpp:tokens_predicted_seconds_total")
_NAME = {"enum": [f"Lamp {number}" for number in range(40)]}
_PARAMETERS = {"type": "object", "properties": {"name": _NAME}, "required": ["name"]}
_TOOLS = [
    {"type": "function", "function": {"name": name, "parameters": _PARAMETERS}}
    for name in ("turn_on", "turn_off", "toggle", "describe")
]
_CALL = {"tools": _TOOLS, "tool_choice": "required", "parallel_tool_calls": False}
_WORKLOADS = {
    "one token": question(max_tokens=1),
    "32 tokens": question("Tell me about the sea.", max_tokens=32),
    "a checked call": question("Turn on Lamp 7", max_tokens=64, **_CALL),
}


def _computed_ms(far: Server) -> float:
    """By llama.cpp's own counters, which have six digits: 0.1 ms for its first 100 s of each."""
    families = text_string_to_metric_families(far.get("/metrics").text)
    totals = {sample.name: sample.value for family in families for sample in family.samples}
    return 1000 * sum(totals[name] for name in _COMPUTING)


def _overhead_ms(server: Server, far: Server, body: Json) -> float:
    """The whole wait, less the time that llama.cpp says it computed, which varies far more."""
    before = _computed_ms(far)
    start = time.perf_counter()
    with server.post(CHAT, body | {"stream": True}, stream=True) as response:
        response.raise_for_status()
        *_, last = chunks(response)
    waited = 1000 * (time.perf_counter() - start)
    if server is not far:
        assert last["specllm"]["served_by"] == "upstream", last["specllm"]["route_text"]
    computed = _computed_ms(far) - before
    assert 0 < computed < waited, f"llama.cpp counts {computed} ms in a wait of {waited} ms."
    return waited - computed


def _standing_in_ms(engine: Server, strike: Callable[[], object]) -> float:
    """To the local model's first words, for a request that comes before the engine knows."""
    wait_for(lambda: engine.chat()["specllm"]["served_by"] == "upstream", interval=1)
    strike()
    start = time.perf_counter()
    with engine.post(CHAT, question(stream=True), stream=True) as response:
        next(each for each in chunks(response) if each["choices"][0]["delta"].get("content"))
    return 1000 * (time.perf_counter() - start)


def main(argv: list[str]) -> None:
    parser = common.parser_for(__doc__, prompts=False)
    parser.add_argument("--rounds", type=int, default=60)
    parser.set_defaults(model=common.DRAFT, threads=1)
    args = parser.parse_args(argv)
    folder = common.folder_of(args.model)
    rows: list[dict[str, Any]] = []
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        model = write_gguf(folder, scratch / "model.gguf", "Q8_0")
        flags = ("--threads", args.threads)
        theirs = ("--parallel", 1, "--metrics", *flags)
        far = stack.enter_context(llama_server(model, scratch / "log", *theirs))
        ours = ("--model", folder, "--draft", "none", "--upstream", far.url, *flags)
        engine = stack.enter_context(serving(scratch / "data", *ours))
        standing = Standing(Endpoint(far.url), server="llama.cpp")
        for name, body in _WORKLOADS.items():
            direct = partial(_overhead_ms, far, far, json.loads(translate(body, standing).data))
            direct()  # Its cache is then warm for both.
            through = partial(_overhead_ms, engine, far, body)
            ms = common.alternate({"direct_ms": direct, "through_ms": through}, args.rounds)
            rows.append({"request": name, **ms, "added_ms": ms["through_ms"] - ms["direct_ms"]})
        for name, blow in ("frozen", signal.SIGSTOP), ("killed", signal.SIGKILL):
            waited = _standing_in_ms(engine, partial(os.kill, far.process.pid, blow))
            far.process.send_signal(signal.SIGCONT)
            rows.append({"request": f"the upstream is {name}", "through_ms": waited})
    common.report(args, rows)
