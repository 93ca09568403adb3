"""`specllm chat`: the answer streams to stdout, and a line of figures follows on stderr."""

import argparse
import queue
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from specllm.chat.events import Content
from specllm.chat.request import ChatRequest
from specllm.cli.local import local_engine
from specllm.cli.options import add_model_arguments, settings_from
from specllm.decoding.task import Sampling
from specllm.errors import RequestError, SpecLLMError
from specllm.runtime.engine import Engine

# A model's text must not be able to send commands to the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

Messages = list[dict[str, str]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "prompt", nargs="?", help="answer this and exit (default: talk, or read a pipe)"
    )
    parser.add_argument("--system", metavar="TEXT", help="instructions for the model")
    parser.add_argument("--max-tokens", type=int, metavar="N", default=1024, help="default: 1024")
    parser.add_argument("--temperature", type=float, metavar="T", default=0.0, help="default: 0")
    parser.add_argument("--seed", type=int, metavar="N", help="makes sampling repeatable")
    add_model_arguments(parser)


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    if args.max_tokens < 1:
        raise SpecLLMError("--max-tokens must be at least 1.")
    if not 0 <= args.temperature <= 2:
        raise SpecLLMError("--temperature must be from 0 to 2.")
    prompt = args.prompt
    if prompt is None and not sys.stdin.isatty():
        prompt = sys.stdin.buffer.read().decode("utf-8-sig", "replace").replace("\r\n", "\n")
        prompt = prompt.strip()
    if prompt is not None and not prompt.strip():
        raise SpecLLMError("The prompt is empty.")

    opening = [_message("system", args.system)] if args.system else []
    with local_engine(settings) as engine:
        if slow_path := engine.status()["slow_path"]:
            print(slow_path, file=sys.stderr)
        if prompt is None:
            _talk(engine, opening, args)
        else:
            _answer(engine, [*opening, _message("user", prompt)], args)
    return 0


def _message(role: str, text: str) -> dict[str, str]:
    """Bytes that the shell passed in another encoding become replacement characters."""
    return {"role": role, "content": text.encode(errors="surrogateescape").decode(errors="replace")}


def _talk(engine: Engine, opening: Messages, args: argparse.Namespace) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (Importing it gives `input` line editing.)
    print("Ctrl-C stops an answer, and Ctrl-D leaves.", file=sys.stderr)
    history: Messages = []
    while True:
        try:
            line = input("> ").strip()
        except EOFError:
            print()
            return
        if not line:
            continue
        try:
            history = _take_turn(engine, opening, [*history, _message("user", line)], args)
        except KeyboardInterrupt:
            print()
        except RequestError as error:
            print(error, file=sys.stderr)


def _take_turn(
    engine: Engine, opening: Messages, turns: Messages, args: argparse.Namespace
) -> Messages:
    """The turns with their answer, less the oldest ones if the context cannot hold them all."""
    while True:
        try:
            return [*turns, _message("assistant", _answer(engine, opening + turns, args))]
        except RequestError as error:
            if error.code != "context_length_exceeded" or len(turns) == 1:
                raise
            print("The context is full, so the oldest turn is forgotten.", file=sys.stderr)
            turns = turns[2:]


def _answer(engine: Engine, messages: Messages, args: argparse.Namespace) -> str:
    events: queue.SimpleQueue[object] = queue.SimpleQueue()
    sampling = Sampling(temperature=args.temperature, seed=args.seed)
    handle = engine.submit(ChatRequest(messages), sampling, args.max_tokens, on_event=events.put)
    handle.future.add_done_callback(lambda _: events.put(None))
    answer = ""
    try:
        for event in iter(events.get, None):
            if isinstance(event, Content):
                answer += event.text
                shown = _CONTROL.sub("", event.text) if sys.stdout.isatty() else event.text
                print(shown, end="", flush=True)
    except BaseException:
        handle.cancel()
        raise
    print(flush=True)
    print(figures_line(handle.result(), engine.status()), file=sys.stderr)
    return answer


def figures_line(figures: Mapping[str, Any], status: Mapping[str, Any]) -> str:
    """One reply's figures, without those that do not apply."""
    templates = {
        "output_tokens": "{} tokens",
        "tokens_per_second": "{:.1f} tokens/s",
        "ttft_ms": "first after {:,.0f} ms",
        "mode": "{}",
        "acceptance_rate": "{:.0%} of drafts accepted",
        "accepted_length": "{:.2f} tokens a pass",
    }
    parts = [text.format(figures[k]) for k, text in templates.items() if figures[k] is not None]
    if figures["finish_reason"] == "length":
        parts[0] += " (the limit)"
    native = status["backend"] == "native"
    parts.append(f"native {status['kernel']} kernels" if native else "torch back end")
    return f"[{', '.join(parts)}]"
