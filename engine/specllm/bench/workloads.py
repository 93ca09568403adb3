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
    """One prompt. `standing` is the part that stays cached in real use, if there is one."""

    workload: str
    request: ChatRequest
    standing: ChatRequest | None = None


def asking(text: str) -> Messages:
    """A conversation of one user turn."""
    return [{"role": "user", "content": text}]


def _case(workload: str, messages: Messages, tools: Messages = ()) -> Case:
    instructed = len(messages) > 1 and messages[0].get("role") == "system"
    standing = ChatRequest(messages[:1], tools) if instructed else None
    return Case(workload, ChatRequest(messages, tools), standing)


def own_cases(prompts: Sequence[Messages]) -> list[Case]:
    return [_case(OWN, messages) for messages in prompts]


def built_in_cases(workloads: Sequence[str]) -> list[Case]:
    """The workloads' prompts, taking turns, so that a run cut short has some of each."""
    known = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    groups = []
    for name in sorted(workloads, key=WORKLOADS.index):
        entry = known[name]
        system = [{"role": "system", "content": entry["system"]}] if "system" in entry else []
        tools = entry.get("tools", ())
        groups.append([_case(name, [*system, *asking(text)], tools) for text in entry["prompts"]])
    return [case for turn in zip_longest(*groups) for case in turn if case]
