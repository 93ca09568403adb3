"""The controller on a simulated clock, with made-up costs and acceptance."""

import itertools
import json
import random

import numpy as np
import pytest

from benchmarks.decoding.replay import Costs, Recording, Replay
from specllm.decoding.control import measurements
from specllm.decoding.control.controller import Controller
from specllm.decoding.control.curve import CostCurve
from specllm.decoding.control.situation import Situation
from specllm.decoding.sampling import Draft
from specllm.decoding.task import PLAIN, Allowance, Task

AUTO = Allowance(drafters=frozenset({"model"}))


def machine(slope, draft):
    def costs(first):
        return Costs([[first * (1 + slope * i) for i in range(17)]] * 2, first / 10, [0.9, 1, 1.1])

    return Replay(64, costs(50), costs(50 * draft))


def replies(acceptance, count=12, prompt=8, length=60):
    chance = random.Random(0)
    for _ in range(count):
        tokens = [chance.randrange(1, 64) for _ in range(length)]
        drafts = [Draft(token * (chance.random() < acceptance), "model") for token in tokens]
        yield Recording("", lambda: Task([1] * prompt, length), tokens, drafts)


def time_of(replay, allowance, *workload, **shape):
    return sum(replay.play(recording, allowance) for recording in replies(*workload, **shape))


@pytest.mark.parametrize(
    ("slope", "draft", "acceptance"),
    [
        (0.03, 0.08, 0.9),
        (0.03, 0.08, 0.6),
        (0.3, 0.15, 0.7),
        (0.9, 0.1, 0.7),
        (0.05, 0.1, 0.0),
        (0.05, 1.0, 0.9),
    ],
)
@pytest.mark.full
def test_auto_is_near_the_best_fixed_depth_and_never_much_below_plain(slope, draft, acceptance):
    fixed = [PLAIN, *(Allowance(drafters=AUTO.drafters, depth=d) for d in (1, 2, 3, 5, 8))]
    plain, *others = (time_of(machine(slope, draft), side, acceptance) for side in fixed)
    auto = time_of(machine(slope, draft), AUTO, acceptance)
    # Where nothing pays, 1% may go on probes, and as much again on finding that out from cold.
    assert plain / auto > 0.98
    # It knows neither the costs nor the acceptance in advance, and may lose 5% to learning them.
    assert min(plain, *others) / auto > 0.95


def test_a_long_prompt_is_not_prefilled_for_a_short_answer():
    shape = {"prompt": 3000, "length": 6}
    plain, auto, insisting = (
        time_of(machine(0.03, 0.1), side, 0.9, **shape)
        for side in (PLAIN, AUTO, Allowance(insist=True))
    )
    assert plain / auto > 0.97 and plain / insisting < 0.5


def test_probes_find_a_drafter_that_has_become_good():
    replay = machine(0.03, 0.1)
    time_of(replay, AUTO, 0.0, 20)
    time_of(replay, AUTO, 0.9, 20)
    assert time_of(replay, PLAIN, 0.9) / time_of(replay, AUTO, 0.9) > 2


def test_a_slower_machine_is_not_mistaken_for_the_cost_of_width():
    costs = CostCurve.from_one(1, 50)
    for width in [1, 4] * 50:
        costs.record(width, 50 + 2 * (width - 1))
    for _ in range(40):
        costs.record(4, 112)
    assert costs.of(4) == pytest.approx(112, rel=0.05)
    assert costs.of(4) / costs.of(1) == pytest.approx(1.12, abs=0.08)


def test_drafts_in_a_shared_pass_are_priced_by_all_the_tokens_that_they_add():
    costs = Controller().costs
    # A fifth token hides behind the reading of the weights, and later ones do not.
    costs.curves[0] = CostCurve(np.array([50.0] * 5 + [50.0 + 20 * n for n in range(1, 13)]))
    alone, shared = Situation(10, False, 0), Situation(10, False, 0, sharing=4)
    assert costs.shared_margin(alone, 4) < 0.02
    assert costs.shared_margin(shared, 4) == pytest.approx((110 - 50) / 50 / 4, abs=0.01)


def test_what_was_learned_is_kept_by_kind_and_across_restarts(tmp_path):
    call, prose, draft = Situation(50, True, 0.0), Situation(50, False, 0.0), Draft(1, "lookup")
    controller = Controller(tmp_path / "speeds.json")
    for _ in range(30):
        controller.acceptance.record(call, draft, 0, True)
        controller.acceptance.record(prose, draft, 0, False)
        controller.record_pass(call, 1, 40.0, 0.0, 1)
    controller.save()
    again = Controller(tmp_path / "speeds.json")
    assert again.acceptance.chance(call, draft) > 0.9 > 0.1 > again.acceptance.chance(prose, draft)
    assert again.costs.pass_ms(50) == pytest.approx(40)


def test_every_measurement_survives_a_restart(tmp_path):
    replay = machine(0.03, 0.1)
    time_of(replay, Allowance(), 0.8, prompt=300)
    learned = replay.controller
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    measurements.write(first, learned.costs, learned.acceptance)
    measurements.write(second, *measurements.read(first))
    stored = json.loads(first.read_text())
    assert stored == json.loads(second.read_text())
    assert {"reading model", "tokens all", "free prose cold", "model prose cold at 3"} <= {
        *stored["averages"]
    }


@pytest.mark.parametrize("costs", [None, {"0": [1.0]}, {"x": []}, {"0": [float("nan")] * 17}])
def test_damaged_measurements_are_taken_afresh(tmp_path, costs):
    path = tmp_path / "speeds.json"
    path.write_text(json.dumps({"format_version": 1, "costs": costs, "averages": {}}))
    assert Controller(path).costs.pass_ms(50) is None


def test_prompts_are_prefilled_in_long_chunks_again_after_a_slow_spell(decoder):
    recovering = decoder()
    recovering.clock = itertools.count().__next__
    recovering.controller.costs.record_prefill(64, 64_000.0)
    generation, steps = recovering.start(Task([5] * 2000, 0)), 0
    while not generation.finish:
        generation.step(PLAIN)
        steps += 1
    assert steps < 40
