"""That the comparison is fair. The target is its own draft, so acceptance is predictable."""

from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from specllm.bench import run as run_module
from specllm.bench.experiment import DEFAULT_SECONDS, parse_experiment
from specllm.bench.job import BenchJob
from specllm.bench.report import render_html
from specllm.bench.rig import Rig
from specllm.bench.store import KEPT_RUNS, RunStore
from specllm.decoding.drafters.head import HeadDrafter, Tables
from specllm.errors import RequestError
from specllm.runtime.engine import Engine
from specllm.runtime.jobs import Job
from specllm.settings import parse_settings


@pytest.fixture(scope="module")
def engine(tiny_folder, tmp_path_factory):
    values = {
        "model": tiny_folder,
        "draft": tiny_folder,
        "quant": "int8",
        "context": 2048,
        "reader": "none",
    }
    values |= {"threads": 1, "memory_reserve": 0, "data_dir": tmp_path_factory.mktemp("data")}
    with Engine(parse_settings(values)) as engine:
        engine.wait_ready()
        yield engine


@pytest.fixture
def bench(engine, tmp_path):
    return lambda **options: BenchJob(engine, parse_experiment(options)).finish(RunStore(tmp_path))


@pytest.fixture
def replies(monkeypatch):
    """Every measured reply in order, as (workload, side's label, reply)."""
    seen, original = [], Rig.reply

    def recording(self, case, side, *rest):
        reply = yield from original(self, case, side, *rest)
        if case.workload != "warm-up":
            seen.append((case.workload, side.label, reply))
        return reply

    monkeypatch.setattr(Rig, "reply", recording)
    return seen


def test_every_drafter_and_sweep_gives_the_same_text(bench):
    record = bench(prompts=["Hi"], max_tokens=16, repeats=1, depths=[1, 4], temperatures=[0, 0.8])
    sides = {side["name"]: side for side in record["results"]["sides"]}
    assert {side["drafter"] for side in sides.values()} == {
        "plain",
        "model",
        "lookup",
        "self",
        "auto",
    }
    assert len(sides) == 2 * (2 + 3 * 2)
    assert all(side["identical"] for side in sides.values())
    assert sides["plain, temperature 0"]["figures"]["acceptance_rate"] is None
    shallow, deep = (sides[f"model, depth {n}, temperature 0"]["figures"] for n in (1, 4))
    assert deep["acceptance_rate"]["min"] == 1
    assert 1 < shallow["accepted_length"]["max"] <= 2 < deep["accepted_length"]["min"]
    assert any("head" in note for note in record["results"]["notes"])


def test_the_figures_that_are_shown_agree_with_the_speed_up_and_the_verdict(bench, replies):
    record = bench(prompts=["Hi", "Ho", "A long one. " * 60], max_tokens=8, repeats=1)
    plain, *others = record["results"]["sides"]
    for side in others:
        shown = {name: spread and spread["overall"] for name, spread in side["figures"].items()}
        ratio = plain["figures"]["latency_ms"]["overall"] / shown["latency_ms"]
        assert side["speedup"] == pytest.approx(ratio, abs=0.01)
        stats = [reply.stats for _, label, reply in replies if label == side["name"]]
        if drafted := sum(each.drafted for each in stats):
            accepted = sum(each.accepted for each in stats)
            assert shown["acceptance_rate"] == round(accepted / drafted, 3)
    page = render_html(record)
    assert "Reduced target" in page and ">self<" not in page and "Not measured: Draft head" in page

    for side in record["results"]["sides"]:  # As an earlier version stored it.
        for spread in filter(None, side["figures"].values()):
            del spread["overall"]
    assert "kept only medians" in render_html(record)


def test_progress_is_steady_even_with_one_round(bench, monkeypatch):
    seen = []
    monkeypatch.setattr(Job, "note", lambda job, stage, progress: seen.append(progress))
    assert bench(prompts=["Hi"], max_tokens=32, repeats=1)["state"] == "done"
    rises = np.diff([0, *seen])
    assert 0 <= rises.min() <= rises.max() < 0.3 and seen[-1] > 0.85
    assert 0.25 < seen[len(seen) // 2] < 0.75


def test_a_stored_head_is_a_side_too(engine, bench, load, tiny_folder, request):
    tables, random = Tables.of(load(tiny_folder)), np.random.default_rng(0)
    shapes = {"enter": (64, 128), "up": (128, 64), "down": (64, 64), "leave": (64, 64)}
    arrays = {name: (random.random(shape, np.float32) - 0.5) / 8 for name, shape in shapes.items()}
    arrays |= dict.fromkeys(("centre", "spread"), np.ones(128, np.float32))
    arrays["keep"] = np.zeros(64, np.float32)
    head = HeadDrafter.build(tables, arrays | {"vocabulary": np.arange(256, dtype=np.int32)})
    head.write(engine.settings.heads_dir)
    request.addfinalizer(tables.head_path(engine.settings.heads_dir).unlink)
    sides = bench(prompts=["Hi"], max_tokens=8, repeats=1)["results"]["sides"]
    (side,) = (side for side in sides if side["name"] == "head")
    assert side["identical"]
    assert side["figures"]["acceptance_rate"] is not None


def test_sides_alternate_and_start_equally_warm(bench, replies):
    bench(workloads=["voice", "short"], max_tokens=4, repeats=1)
    rounds = [replies[start : start + 5] for start in range(0, len(replies), 5)]
    labels = [[label for _, label, _ in one] for one in rounds]
    assert labels[0] == labels[1][::-1] != labels[2]
    for one in rounds:
        (cached,) = {reply.stats.cached_tokens for _, _, reply in one}
        workload, _, reply = one[0]
        assert reply.stats.prompt_tokens - cached > 20
        assert cached > 100 or workload != "voice"


def test_the_draft_model_reads_each_prompt_on_every_side(bench, replies):
    bench(prompts=["A prompt that takes some reading. " * 5], max_tokens=8, repeats=3)
    drafted = [reply.stats for _, label, reply in replies if label == "model"]
    assert [stats.draft_prefill_ms > 0 for stats in drafted] == [True] * 3


def test_the_run_lets_go_of_a_draft_model_that_the_governor_unloads(bench, monkeypatch):
    original = Rig.warm

    def unloading(self, case):
        self._resident.drafters.draft_model = None
        return original(self, case)

    monkeypatch.setattr(Rig, "warm", unloading)
    assert "unloaded to free memory" in bench(max_tokens=2)["error"]


def test_lookup_never_sees_the_runs_own_replies(bench, replies):
    bench(prompts=["Tell me anything."], max_tokens=40, repeats=3, depths=[4])
    lookups = [reply.stats for _, label, reply in replies if label.startswith("lookup")]
    assert len({(stats.drafted, stats.accepted) for stats in lookups}) == 1
    assert lookups[0].accepted < lookups[0].output_tokens / 2


def slow_clock(monkeypatch, seconds_a_step):
    ticks = count()
    clock = SimpleNamespace(monotonic=lambda: next(ticks) * seconds_a_step)
    monkeypatch.setattr(run_module, "time", clock)


def test_the_default_run_stops_at_its_time_limit_and_says_so(bench, monkeypatch):
    slow_clock(monkeypatch, 0.25)
    results = bench()["results"]
    assert results["setup"]["seconds"] <= DEFAULT_SECONDS + 1
    assert 0 < results["setup"]["rounds"] < 24
    assert "rounds fitted in the time limit" in results["notes"][0]


def test_a_machine_too_slow_for_one_round_gets_told(bench, monkeypatch):
    slow_clock(monkeypatch, 100)
    assert "Try a smaller model" in bench()["error"]


def test_a_prompt_beyond_the_context_is_named(bench):
    record = bench(prompts=["Hi", "x" * 3000], max_tokens=2, repeats=1)
    assert record["results"]["notes"][0].startswith("Prompt 2 (Your own prompts) was left out")
    assert "No prompt fits" in bench(prompts=["x" * 3000])["error"]


@pytest.mark.parametrize(
    "options",
    [{"workloads": ["opera"]}, {"depths": [0]}, {"temperatures": ["nan"]}, {"prompts": [" "]}],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(RequestError, match=f"'{next(iter(options))}': expected (some|a) "):
        parse_experiment(options)


def test_the_store_is_bounded_and_leaves_unreadable_files_alone(bench, tmp_path):
    record, store = bench(prompts=["Hi"], max_tokens=2, repeats=1), RunStore(tmp_path)
    store.path("a").write_text('{"format_version": 99}')
    store.path("b").write_text('{"format_version": 1, "id"')
    for number in range(KEPT_RUNS):
        store.save(record | {"id": str(number), "time": record["time"] + 1 + number})
    assert [run["id"] for run in store.runs()] == [str(n) for n in reversed(range(KEPT_RUNS))]
    assert store.path("a").read_text() == '{"format_version": 99}'
