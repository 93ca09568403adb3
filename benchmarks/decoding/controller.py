"""Auto against plain, and against every fixed drafter and depth, on a simulated clock.

Costs and acceptance are recorded from real models. The controller starts cold on each workload.
"""

import random
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks import common
from benchmarks.common import OUTPUT_TOKENS, note
from benchmarks.decoding.replay import Costs, Recording, Replay
from specllm.chat.codec import Codec
from specllm.chat.request import ChatRequest
from specllm.decoding.task import PLAIN, Allowance, Sampling, Task
from specllm.errors import SpecLLMError
from specllm.models.base import Model
from specllm.models.load import set_threads

_ROUNDS = 3
_FIXED = {
    f"{name} {depth}": Allowance(drafters=frozenset({name}), depth=depth)
    for name in ("model", "lookup")
    for depth in (1, 2, 3, 4, 6, 8, 12)
}
_DEVICES = ["Hall Light", "Reading Lamp", "Garden Pump", "Attic Fan", "Towel Rail", "Pantry Light"]
_COMMANDS = ["Switch on the {}", "Could you turn the {} off", "Set the {} to 40 percent"]


def _tool(name: str, description: str, **more: Any) -> dict[str, Any]:
    properties = {"name": {"type": "string", "enum": _DEVICES}, **more}
    parameters = {"type": "object", "properties": properties, "required": [*properties]}
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


def _command(codec: Codec, sentence: str) -> Task:
    tools = [
        _tool("turn_on", "Switches a device on"),
        _tool("turn_off", "Switches a device off"),
        _tool("set_level", "Sets a device's level", percent={"type": "integer"}),
    ]
    messages = [{"role": "user", "content": sentence}]
    prepared = codec.prepare(ChatRequest(messages, tools, "required", parallel_tool_calls=False))
    return Task(prepared.prompt, OUTPUT_TOKENS, codec.end_tokens, constraint=prepared.constraint)


def _costs(target: Model, draft: Model) -> tuple[Costs, Costs]:
    return Costs.record(target), Costs.record(draft, 4)


def _busy_costs(target: Model, draft: Model) -> tuple[Costs, Costs]:
    spin = "import time\nend = time.time() + 300\nwhile time.time() < end: pass"
    with subprocess.Popen([sys.executable, "-c", spin]) as hog:
        try:
            return _costs(target, draft)
        finally:
            hog.kill()


def _times(
    start: Callable[[], Replay], recordings: list[Recording], allowance: Allowance
) -> dict[str, float]:
    replay, order = start(), recordings * _ROUNDS
    random.Random(0).shuffle(order)
    times: dict[str, float] = defaultdict(float)
    for recording in order:
        times[recording.group] += replay.play(recording, allowance)
    return times


def _useless(recording: Recording) -> Recording:
    """As sure of itself as the real draft, and always wrong."""
    return replace(recording, drafts=[d and replace(d, token=7) for d in recording.drafts])


def _short(recording: Recording) -> Recording:
    return replace(recording, task=lambda: replace(recording.task(), max_tokens=5))


def main(argv: list[str]) -> None:
    args = common.parser_for(__doc__).parse_args(argv)
    if (name := common.draft_name(args)) is None:
        raise SpecLLMError("This benchmark needs --draft.")
    set_threads(args.threads)
    target, draft = common.load(args.model, "int8"), common.load(name, "int8")
    codec = Codec(common.folder_of(args.model), target.vocab_size)
    if Codec(common.folder_of(name), draft.vocab_size).vocabulary_id != codec.vocabulary_id:
        raise SpecLLMError("This benchmark needs a draft with the model's own tokenizer.")
    record = partial(Recording.record, target=common.decoder_for(target), draft=draft)
    note("Recording replies")
    prose, hot = [], []
    for prompt in common.spec_bench(args, codec):
        task = partial(Task, prompt.tokens, OUTPUT_TOKENS, codec.end_tokens)
        prose.append(record(prompt.group, task))
        hot.append(record(prompt.group, partial(task, Sampling(temperature=1.0, seed=0))))
    sentences = [_COMMANDS[i % 3].format(device.lower()) for i, device in enumerate(_DEVICES)]
    voice = [record("voice", partial(_command, codec, sentence)) for sentence in sentences]
    note("Recording costs")
    start = partial(Replay, target.vocab_size)
    idle = partial(start, *_costs(target, draft))
    int4 = partial(start, *_costs(common.load(args.model, "int4"), draft))
    busy = partial(start, *_busy_costs(target, draft))

    note("Replaying")
    rows: list[dict[str, Any]] = []
    sides = {"auto": Allowance(), "plain": PLAIN, **_FIXED}
    times = {side: _times(idle, prose + voice, allowance) for side, allowance in sides.items()}
    for group, auto in sorted(times.pop("auto").items()):
        best, plain = min((t[group], side) for side, t in times.items()), times["plain"][group]
        ratios = {"against_plain": plain / auto, "against_best_fixed": best[0] / auto}
        rows.append({"workload": group, **ratios, "best_fixed": best[1]})
    alone = Allowance(drafters=frozenset({"model"}))
    for workload, costs, recordings, allowance in (
        ("a useless draft, alone", idle, [*map(_useless, prose)], alone),
        ("temperature 1", idle, hot, Allowance()),
        ("5-token answers", idle, [*map(_short, prose)], Allowance()),
        ("int4 costs", int4, prose, Allowance()),
        ("a busy core", busy, prose, Allowance()),
    ):
        plain, auto = (sum(_times(costs, recordings, a).values()) for a in (PLAIN, allowance))
        rows.append({"workload": workload, "against_plain": plain / auto})
    common.report(args, rows)
