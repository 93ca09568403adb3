"""The file that keeps one model's costs and acceptance across restarts.

It has `costs`, a curve for each band of context lengths, and `averages`, a total and a weight under
each of the labels that `_labelled` gives.
"""

import math
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path
from typing import Any

import numpy as np

from specllm.decoding.control.acceptance import Acceptance
from specllm.decoding.control.average import Average
from specllm.decoding.control.costs import Costs
from specllm.decoding.control.curve import MAX_DEPTH, CostCurve
from specllm.decoding.control.situation import Kind
from specllm.storage import read_json, write_json

FORMAT_VERSION = 1


def write(path: Path, costs: Costs, acceptance: Acceptance) -> None:
    curves = {band: curve.curve.tolist() for band, curve in costs.curves.items()}
    averages = {
        " ".join(words): astuple(average)
        for words, average in _labelled(costs, acceptance)
        if average.weight
    }
    write_json(path, FORMAT_VERSION, {"costs": curves, "averages": averages})


def read(path: Path) -> tuple[Costs, Acceptance]:
    """Raises StorageError, or ValueError if the file holds something other than measurements."""
    stored = read_json(path, FORMAT_VERSION) or {"costs": {}, "averages": {}}
    costs, acceptance = Costs(), Acceptance()
    try:
        for band, times in stored["costs"].items():
            curve = np.array(times, np.float64)
            if curve.shape != (MAX_DEPTH + 1,) or not ((curve > 0) & (curve < 1e9)).all():
                raise ValueError("a pass has an impossible cost")
            costs.curves[int(band)] = CostCurve(curve)
        for label, numbers in stored["averages"].items():
            average = _find(label.split(" "), costs, acceptance)
            average.total, average.weight = map(float, numbers)
            if not all(0 <= number < math.inf for number in astuple(average)):
                raise ValueError("an average is impossible")
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise ValueError(f"{path} is damaged: {error}.") from error
    return costs, acceptance


def _labelled(costs: Costs, acceptance: Acceptance) -> Iterator[tuple[tuple[str, ...], Average]]:
    yield ("reading",), costs.prefill
    for name, cost in costs.drafters.items():
        yield ("cost", name), cost.proposal
        yield ("reading", name), cost.prefill
    for scope, throughput in ((("all",), costs.overall), *costs.by_kind.items()):
        yield ("tokens", *scope), throughput.tokens
        yield ("time", *scope), throughput.time
    for (source, kind, evidence), average in acceptance.by_evidence.items():
        yield (source, *kind, "given", evidence), average
    for (source, kind, depth), average in acceptance.by_depth.items():
        yield (source, *kind, "at", str(depth)), average
    for word, by_kind in (("free", acceptance.free), ("length", acceptance.lengths)):
        yield from (((word, *kind), average) for kind, average in by_kind.items())


def _find(words: list[Any], costs: Costs, acceptance: Acceptance) -> Average:
    """The inverse of `_labelled`."""
    match words:
        case ["reading"]:
            return costs.prefill
        case ["reading", name]:
            return costs.drafters[name].prefill
        case ["cost", name]:
            return costs.drafters[name].proposal
        case ["tokens" | "time" as part, *scope]:
            throughput = costs.overall if scope == ["all"] else costs.by_kind[Kind(*scope)]
            return throughput.tokens if part == "tokens" else throughput.time
        case ["free", form, heat]:
            return acceptance.free[Kind(form, heat)]
        case ["length", form, heat]:
            return acceptance.lengths[Kind(form, heat)]
        case [source, form, heat, "given", *evidence]:
            return acceptance.by_evidence[source, Kind(form, heat), " ".join(evidence)]
        case [source, form, heat, "at", depth]:
            return acceptance.by_depth[source, Kind(form, heat), int(depth)]
    raise ValueError("a label is unknown")
