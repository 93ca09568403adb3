"""This checkout's engine against a released one: the same requests over HTTP, taken in turns."""

import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from benchmarks import common
from benchmarks.common import CACHE, OUTPUT_TOKENS, note, settle
from harness import release
from harness.serving import CHAT, Json, Server, content, question, serving
from specllm.chat.codec import Codec
from specllm.models.sources.safetensors import Checkpoint

_DEVICES = ["Hall Light", "Reading Lamp", "Garden Pump", "Attic Fan", "Towel Rail", "Pantry Light"]
_PARAMETERS = {"type": "object", "properties": {"name": {"enum": _DEVICES}}, "required": ["name"]}
_TOOLS = [
    {"type": "function", "function": {"name": name, "parameters": _PARAMETERS}}
    for name in ("turn_on", "turn_off")
]


def _workloads(texts: list[str], lead: str) -> Iterator[tuple[str, Json, str | None]]:
    """Each request with its workload, and the figure that times it; None is the whole wait.

    `lead` starts each text, so that a round finds nothing of the last in the caches.
    """
    for text in (lead + text for text in texts):
        yield "prefill", question(text, max_tokens=1), "prefill_ms"
        for mode in ("auto", "plain"):  # In this order, so that `lookup` has not seen the reply.
            body = question(text, max_tokens=OUTPUT_TOKENS, specllm={"mode": mode})
            yield f"{mode} decoding", body, "decode_ms"
    for device in _DEVICES:
        for state in ("on", "off"):
            call = {"tools": _TOOLS, "tool_choice": "required", "parallel_tool_calls": False}
            yield (
                "a tool call",
                question(f"{lead}Turn {state} the {device}", max_tokens=32, **call),
                None,
            )


def _timed(server: Server, body: Json, figure: str | None) -> tuple[float, Any]:
    settle()
    start = time.perf_counter()
    response = server.post(CHAT, body)
    ms = 1000 * (time.perf_counter() - start)
    response.raise_for_status()
    figures = response.json()["specllm"]
    if figure == "decode_ms":  # From outside, so that the time between passes counts too.
        ms = (ms - figures["prefill_ms"] - figures["draft_prefill_ms"]) / figures["output_tokens"]
    elif figure:
        ms /= figures["prompt_tokens"] - figures["cached_tokens"]
    return ms, content(response.json())


def main(argv: list[str]) -> None:
    parser = common.parser_for(__doc__)
    parser.add_argument("--commit", default=release.CURRENT)
    parser.add_argument("--quant", choices=("int4", "int8"), default="int4")
    parser.add_argument("--rounds", type=int, default=1, help="more make the medians steadier")
    parser.add_argument("--only", default="", help="a pattern that the workload's name must have")
    args = parser.parse_args(argv)
    folder = common.folder_of(args.model)
    codec = Codec(folder, Checkpoint(folder).config["vocab_size"])
    flags = ["--model", args.model, "--quant", args.quant, "--threads", args.threads]
    flags += ["--draft", args.draft] if args.draft else []
    environments = [{"SPECLLM_WEIGHTS_DIR": str(CACHE / "weights")}, release.variables(args.commit)]
    times: dict[str, tuple[list[float], list[float]]] = {}
    differing = 0
    with ExitStack() as stack:
        servers = []
        for variables, reader in zip(environments, ("none", None), strict=True):
            data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            env = variables | {"HF_HUB_OFFLINE": None}
            servers.append(
                stack.enter_context(serving(data, *flags, env=env, wait="listening", reader=reader))
            )
            while servers[-1].status()["state"] == "loading":
                time.sleep(1)
            servers[-1].chat("Describe a rainy afternoon by the sea.", max_tokens=32)
        texts = [prompt.text for prompt in common.spec_bench(args, codec)]
        leads = [f"{number}. " * bool(number) for number in range(args.rounds)]
        requests = (request for lead in leads for request in _workloads(texts, lead))
        for name, body, figure in (each for each in requests if re.search(args.only, each[0])):
            sides, answers = times.setdefault(name, ([], [])), []
            for which in (0, 1)[:: -1 if len(sides[0]) % 2 else 1]:
                ms, answer = _timed(servers[which], body, figure)
                sides[which].append(ms)
                answers.append(answer)
            differing += answers[0] != answers[1]
            note(f"{name}: {sides[0][-1]:.1f} ms against {sides[1][-1]:.1f} ms")
    rows = []
    for name, sides in times.items():
        ours, theirs = map(statistics.median, sides)
        rows.append({"workload": name, "ms": ours, "release_ms": theirs, "speed": theirs / ours})
    common.report(args, rows, quant=args.quant, release=args.commit, replies_that_differ=differing)
