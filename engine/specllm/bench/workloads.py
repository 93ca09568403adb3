"""The prompts that a run measures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

import yaml

from specllm.chat.request import ChatRequest

WORKLOADS = ("short", "voice", "prose", "summary")  # Cheapest first.
OWN = "own"  # The workload of the user's prompts.

Messages = Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Case:
    workload: str
    request: ChatRequest


def asking(text: str) -> Messages:
    """A conversation of one user turn."""
    return [{"role": "user", "content": text}]


def own_cases(prompts: Sequence[Messages]) -> list[Case]:
    return [Case(OWN, ChatRequest(messages)) for messages in prompts]


def built_in_cases(workloads: Sequence[str]) -> list[Case]:
    """The workloads' prompts, taking turns, so that a run cut short has some of each."""
    known = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    groups = []
    for name in sorted(workloads, key=WORKLOADS.index):
        entry = known[name]
        system = [{"role": "system", "content": entry["system"]}] if "system" in entry else []
        tools = entry.get("tools", ())
        requests = (ChatRequest([*system, *asking(text)], tools) for text in entry["prompts"])
        groups.append([Case(name, request) for request in requests])
    return [case for turn in zip_longest(*groups) for case in turn if case]
