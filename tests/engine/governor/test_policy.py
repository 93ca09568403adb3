from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from specllm.governor.apps import App
from specllm.governor.host import Host, Memory
from specllm.governor.policy import Decision, Level, Snapshot, decide
from specllm.governor.reasons import DraftSupply, rule
from specllm.settings import MIB

SIZES = {Level.NO_CACHES: 200, Level.NO_DRAFT: 140, Level.PLAIN: 20, Level.NO_PINS: 100}
BOTH = DraftSupply(frozenset({"model", "lookup"}), gain=1.5)


class Box:
    """Plays the policy against a machine whose free memory rises as the engine lets go."""

    def __init__(self, sizes=SIZES):
        self.sizes, self.now, self.decision, self.levels = sizes, 0.0, Decision(), []

    def run(self, seconds, free=3000, **host):
        """`free` is in MB, with everything of ours in memory."""
        for _ in range(int(seconds * 2)):
            self.now += 0.5
            gone = {k: v * MIB for k, v in self.sizes.items() if k <= self.decision.level}
            held = {k: v * MIB for k, v in self.sizes.items() if k not in gone}
            memory = Memory(8000 * MIB, free * MIB + sum(gone.values()), 1024 * MIB)
            sample = Host(self.now, memory, **{"cpus": 2, "max_threads": 2} | host)
            self.decision = decide(Snapshot(sample, held, gone), self.decision)
            self.levels.append(self.decision.level)
        return self.decision

    @property
    def changes(self):
        return sum(a != b for a, b in pairwise([Level.FULL, *self.levels]))


@pytest.mark.parametrize(
    ("free", "level"),
    [(1024, 0), (1023, 1), (824, 1), (823, 2), (684, 2), (683, 3), (664, 3), (663, 4), (0, 4)],
)
def test_gives_way_at_once_and_no_further_than_needed(free, level):
    box = Box()
    box.run(60, free)
    assert set(box.levels) == {level}


def test_a_model_with_no_draft_goes_plain_and_returns():
    box = Box({Level.PLAIN: 1})
    lookup = DraftSupply(frozenset({"lookup"}))
    assert rule(box.run(0.5, 900), "auto", lookup).mode == "plain"
    assert rule(box.run(4), "auto", lookup).mode == "plain"
    assert rule(box.run(2), "auto", lookup).mode == "speculative"


def test_comes_back_only_as_far_as_there_is_room():
    box = Box()
    box.run(1, 0)
    assert box.run(60, 800).level == Level.NO_DRAFT
    assert box.run(60, 1000).level == Level.NO_CACHES
    assert box.run(60, 1100).level == Level.FULL


@settings(max_examples=25)
@given(st.integers(500, 1200), st.lists(st.integers(0, 60), min_size=40, max_size=40))
def test_noise_round_any_threshold_never_brings_back_what_it_then_drops(base, noise):
    box = Box()
    for extra in noise:
        box.run(3, base + extra)
    assert box.levels == sorted(box.levels)


def test_a_hog_that_keeps_returning_is_waited_out():
    box = Box()
    for _ in range(60):
        box.run(10, 0)
        box.run(20)
    assert box.changes < 10
    assert box.run(301).level == Level.FULL
    box.run(3600)
    box.run(1, 0)
    assert box.run(6).level == Level.FULL


@pytest.mark.parametrize(
    ("sign", "words"), [({"stall": 0.3}, "30% of the time"), ({"swap_rate": 9 * MIB}, "9 MB")]
)
def test_thrashing_gives_way_step_by_step_but_only_near_the_reserve(sign, words):
    box = Box()
    assert box.run(10, 5000, **sign).level == Level.FULL
    assert words in box.run(10, 1100, **sign).memory_text
    assert list(dict.fromkeys(box.levels)) == list(Level)


def test_gpu_memory_counts_too():
    gpu = Memory(4000 * MIB, 10 * MIB, 256 * MIB, "MB of GPU memory")
    decision = Box().run(0.5, gpu=gpu)
    assert decision.level == Level.NO_DRAFT
    assert decision.memory_text == "10 MB of GPU memory free, 256 MB reserved"


def test_threads_follow_steady_load_only():
    box = Box()
    assert box.run(1.5, other_cores=2).threads == 2
    assert box.run(0.5).threads == 2
    busy = box.run(2, other_cores=0.6, apps=(App("Frigate", 0.5, False),))
    assert busy.threads == 1
    assert busy.cpu_text == "other apps use 0.6 of 2 CPUs, mostly Frigate"
    assert box.run(5, other_cores=0.3).threads == 1
    assert box.run(0.5, other_cores=0.1).threads == 2


def test_load_on_cores_that_we_would_not_use_changes_nothing():
    decision = Box().run(10, cpus=16, other_cores=9)
    assert (decision.threads, decision.cpu_text) == (2, None)


def test_only_a_named_app_stops_speculation_and_a_short_lull_does_not_end_that():
    box = Box()
    assert box.run(5, apps=(App("Plex", 0.9, False), App("Frigate", 0.2, True))).busy_app is None
    ruling = rule(box.run(0.5, apps=(App("Frigate", 0.8, True),)), "auto", BOTH)
    assert (ruling.mode, ruling.reason) == ("plain", "app_busy")
    assert ruling.text == "Giving way to Frigate, which uses 80% of a core."
    assert box.run(4).busy_app
    assert box.run(2).busy_app is None


def test_the_sentence_has_the_numbers():
    decision = Box({Level.NO_DRAFT: 500}).run(3, 610)
    ruling = rule(decision, "auto", DraftSupply(frozenset({"lookup"}), waiting_mb=500))
    assert ruling.reason == "draft_unloaded"
    assert ruling.text == "Draft model unloaded: 610 MB free, 1,024 MB reserved."


@pytest.mark.parametrize(
    ("decision", "mode", "reason", "drafters"),
    [
        (Decision(), "auto", "faster", {"model", "lookup"}),
        (Decision(), "plain", "plain_selected", None),
        (Decision(level=Level.NO_CACHES), "auto", "caches_dropped", {"model", "lookup"}),
        (Decision(level=Level.PLAIN), "speculative", "memory_low", None),
        (Decision(cpu_text="busy"), "auto", "cpu_busy", {"model", "lookup"}),
        (Decision(cpu_text="busy"), "speculative", "speculative_selected", {"model", "lookup"}),
    ],
)
def test_what_each_mode_may_use(decision, mode, reason, drafters):
    ruling = rule(decision, mode, BOTH)
    assert ruling.reason == reason
    assert (ruling.allowance.drafters if ruling.allowance.speculate else None) == drafters
    assert ruling.allowance.insist == (reason == "speculative_selected")
    assert bool(ruling.allowance.costly_depth) == (reason == "cpu_busy")
