"""What a run is asked to measure, and the sides that it compares."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import voluptuous as vol

from specllm.bench.workloads import WORKLOADS, Case, asking, built_in_cases, own_cases
from specllm.decoding.control.curve import MAX_DEPTH
from specllm.decoding.task import PLAIN, Allowance
from specllm.errors import RequestError

DEFAULT_SECONDS = 240  # Leaves a minute of the promised five for loading the model.


def _whole(highest: int) -> vol.All:
    expected = f"expected a whole number from 1 to {highest:,}"
    return vol.All(vol.Coerce(int), vol.Range(1, highest), msg=expected)


def _some(item: object, most: int) -> vol.All:
    return vol.All([item], vol.Length(1, most, msg=f"expected from 1 to {most:,} of them"))


_PROMPT = vol.Any(vol.All(str, vol.Match(r"\s*\S"), asking), [dict], msg="expected some text")
_TEMPERATURE = vol.All(vol.Coerce(float), vol.Range(0, 2), msg="expected a number from 0 to 2")
_SCHEMA = vol.Schema(
    {
        "workloads": _some(vol.In(WORKLOADS, f"expected some of {', '.join(WORKLOADS)}"), 16),
        "prompts": _some(_PROMPT, 1000),
        "max_tokens": _whole(4096),
        "repeats": _whole(100),
        "depths": _some(_whole(MAX_DEPTH), 16),
        "temperatures": _some(_TEMPERATURE, 16),
        "seconds": _whole(86400),
    }
)


@dataclass(frozen=True)
class Experiment:
    cases: Sequence[Case]
    max_tokens: int | None  # None fits the replies to the machine's speed.
    repeats: int
    depths: Sequence[int]  # Empty leaves the depth to the controller.
    temperatures: Sequence[float]
    seconds: float | None  # The most time to work for.


def parse_experiment(options: Mapping[str, Any]) -> Experiment:
    """An experiment from the options of the command line or the API. None counts as not given."""
    try:
        given = _SCHEMA({key: value for key, value in options.items() if value not in (None, [])})
    except vol.Invalid as error:
        key = str(error.path[0])
        raise RequestError(f"Benchmark option '{key}': {error.msg}.", key) from error
    workloads = set(given.pop("workloads", () if "prompts" in given else WORKLOADS))
    return Experiment(
        cases=[*own_cases(given.get("prompts", ())), *built_in_cases(list(workloads))],
        max_tokens=given.get("max_tokens"),
        repeats=given.get("repeats", 2),
        depths=sorted(set(given.get("depths", ()))),
        temperatures=list(dict.fromkeys(given.get("temperatures", [0.0]))),
        # Someone who spells out the work wants all of it done.
        seconds=given.get("seconds", None if given else DEFAULT_SECONDS),
    )


@dataclass(frozen=True)
class Side:
    """One way of decoding. `drafter` is a drafter's name, "plain" or "auto"."""

    drafter: str
    allowance: Allowance

    @property
    def drafters(self) -> frozenset[str]:
        return self.allowance.drafters if self.allowance.speculate else frozenset()

    @property
    def label(self) -> str:
        depth = self.allowance.depth
        return f"{self.drafter}, depth {depth}" if depth else self.drafter


PLAIN_SIDE = Side("plain", PLAIN)


def sides_of(experiment: Experiment, drafters: Iterable[str], in_auto: Iterable[str]) -> list[Side]:
    """Plain decoding, each drafter alone at each depth, and the controller's free choice."""
    depths: Sequence[int | None] = experiment.depths or (None,)
    alone = [
        Side(name, Allowance(drafters=frozenset({name}), insist=True, depth=depth))
        for name in drafters
        for depth in depths
    ]
    return [PLAIN_SIDE, *alone, Side("auto", Allowance(drafters=frozenset(in_auto)))]
