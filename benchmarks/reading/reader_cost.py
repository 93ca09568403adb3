"""The reader's time over HTTP, against the request that did part of its job, and its memory."""

import argparse
import ast
import os
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from functools import partial
from itertools import cycle, islice
from typing import Any

import psutil
import requests

from benchmarks.common import CACHE, note, seconds, settle
from benchmarks.reading.reader_accuracy import CASES
from harness import release
from harness.serving import CHAT, Server, serving, wait_for
from reader_training.judging import Case, load_cases
from specllm import kernels
from specllm.reader.linking.home import Home

_BEFORE_THE_READER = "40af980"
_SENTENCES = 30
_ENVIRONMENT = {"SPECLLM_WEIGHTS_DIR": CACHE / "weights", "HF_HUB_OFFLINE": None}


def _kind_messages() -> list[dict[str, str]]:
    """That release's Kind prompt. Its module is run without the imports of Home Assistant."""
    voice = release.checkout(_BEFORE_THE_READER) / "custom_components/specllm/voice"
    names: dict[str, Any] = {
        "Json": dict,
        "system": lambda *parts: {"role": "system", "content": "\n".join(parts)},
        "user": lambda text: {"role": "user", "content": text},
        "assistant": lambda text: {"role": "assistant", "content": text},
    }
    for name in ("plan.py", "model/topics.py"):
        module = ast.parse((voice / name).read_bytes())
        module.body = [node for node in module.body if not getattr(node, "level", 0)]
        exec(compile(module, name, "exec"), names)
    return list(names["TOPIC_PREFIX"]["messages"])


def _home(cases: Sequence[Case], size: int) -> dict[str, Any]:
    """The first case's rooms, filled from all the homes. Names that come again get a number."""
    own = cases[0].home
    entities = list(dict.fromkeys(entity for case in cases for entity in case.home.entities))
    filled = [
        replace(
            entity,
            id=f"{entity.id}_{at}",
            area=area.id,
            name=f"{entity.name} {at // len(entities) or ''}".strip(),
        )
        for at, entity, area in zip(range(size), cycle(entities), cycle(own.areas))
    ]
    floors = [{"id": floor.id, "name": floor.name} for floor in own.floors]
    return asdict(Home(tuple(filled), own.areas)) | {"floors": floors}


@contextmanager
def _engine(*flags: object, reader: object, env: dict[str, Any]) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as data,
        serving(data, *flags, env=_ENVIRONMENT | env, wait="listening", reader=reader) as server,
    ):
        wait_for(partial(_is_settled, server), "the engine", seconds=3600, interval=0.5)
        yield server


def _is_settled(server: Server) -> bool:
    status = server.status()
    if error := status.get("reader", {}).get("error"):
        raise SystemExit(error)
    return status["state"] != "loading" and all(job["stage"] == "done" for job in status["jobs"])


def _poster(stack: ExitStack, server: Server) -> Callable[[str, Any], Any]:
    """Both sides keep their connection open, as Home Assistant does."""
    session = stack.enter_context(requests.Session())
    session.trust_env = False

    def post(path: str, body: Any) -> Any:
        response = session.post(server.url + path, json=body)
        response.raise_for_status()
        return response.json()

    return post


def _wait_until_idle(*servers: Server) -> None:
    """An engine may have work to do after its reply, which must not slow the other side."""
    processes = [psutil.Process(server.process.pid) for server in servers]
    used = None
    while used != (used := [process.cpu_times() for process in processes]):
        settle()


def _times(args: argparse.Namespace, kernel: str, cases: Sequence[Case]) -> dict[str, Any]:
    env = {"SPECLLM_KERNEL": kernel}
    theirs = env | {"PYTHONPATH": release.variables(_BEFORE_THE_READER)["PYTHONPATH"]}
    model = ("--model", args.model, "--quant", "int4", "--threads", args.threads)
    with ExitStack() as stack:
        ours = stack.enter_context(_engine("--model", "none", reader=args.reader, env=env))
        read = _poster(stack, ours)
        homes = {
            size: read("/api/read", {"text": "", "home": _home(cases, size)})["home"]
            for size in (30, 1000)
        }
        # Started any sooner, it would take that work for a busy app's, and give up a thread.
        peer = stack.enter_context(_engine(*model, reader=None, env=theirs))
        ask, prompt = _poster(stack, peer), _kind_messages()
        ask("/api/prefixes", {"name": "kind", "messages": prompt})

        def kind_request(case: Case) -> None:
            messages = [*prompt, {"role": "user", "content": f'"{case.text}"'}]
            options = {"max_tokens": 1, "temperature": 0, "logprobs": True, "top_logprobs": 8}
            reply = ask(CHAT, {"messages": messages, "specllm": {"priority": "voice"}, **options})
            if reply["specllm"]["reason"] == "cpu_busy":
                raise SystemExit(f"The machine is not quiet. {reply['specllm']['reason_text']}")

        def reading(home: str, case: Case) -> None:
            read("/api/read", {"text": case.text, "language": case.language, "home": home})

        sides = {"kind_request_ms": kind_request} | {
            f"{n}_entities_ms": partial(reading, home) for n, home in homes.items()
        }
        times: dict[str, list[float]] = {name: [] for name in sides}
        for at, case in enumerate(islice(cases, 0, None, len(cases) // _SENTENCES)):
            for name in list(sides)[:: -1 if at % 2 else 1]:
                _wait_until_idle(ours, peer)
                times[name].append(1000 * seconds(partial(sides[name], case)))
    before, small, large = (statistics.median(each) for each in times.values())
    return {
        "kernel": kernel,
        **dict(zip(times, (before, small, large), strict=True)),
        "faster": before / small,
        "large_home": large / small,
    }


def _added_memory(args: argparse.Namespace, cases: Sequence[Case]) -> float:
    """In MB, once it has read all the cases in a home of 1,000 entities and made an embedding."""
    sizes = []
    for reader in ("none", args.reader):
        with _engine("--model", "none", reader=reader, env={}) as server:
            home = (
                server.post("/api/read", {"text": "", "home": _home(cases, 1000)})
                .json()
                .get("home")
            )
            for case in cases:
                server.post(
                    "/api/read", {"text": case.text, "language": case.language, "home": home}
                )
            server.post("/v1/embeddings", {"input": "A short text."})
            sizes.append(psutil.Process(server.process.pid).memory_info().rss)
    return float(sizes[1] - sizes[0]) / 1e6


def measure(args: argparse.Namespace) -> list[dict[str, Any]]:
    cases = load_cases(CASES)
    narrow = ["ssse3"] if os.uname().machine == "x86_64" else []
    rows = []
    for kernel in dict.fromkeys([kernels.name(), *narrow]):
        note(f"Timing on {kernel}")
        rows.append(_times(args, kernel, cases))
    rows[0]["added_memory_mb"] = _added_memory(args, cases)
    return rows
