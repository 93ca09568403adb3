import itertools
import shutil
from contextlib import closing

import numpy as np
import pytest
import torch

from benchmarks.common import decoder_for, run
from specllm.__main__ import main
from specllm.chat.codec import Codec
from specllm.decoding.drafters.head import HeadDrafter, Tables
from specllm.decoding.task import PLAIN, Allowance, Sampling, Task
from specllm.training import collect, dataset
from specllm.training.job import HeadTraining
from specllm.training.network import Learner
from specllm.training.pairs import PairStore, erase_private, stored_tables
from tests.engine.tiny import make_checkpoint


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    # Small weights make the next state depend mostly on the last token, which a head can learn.
    return make_checkpoint(tmp_path_factory.mktemp("learnable"), initializer_range=0.01)


@pytest.fixture(scope="module")
def target(folder, load):
    return load(folder)


def training(target, heads, codec, steps, **options):
    """A run whose clock counts steps."""
    return HeadTraining(
        target, heads, codec, seconds=steps, clock=itertools.count().__next__, **options
    )


def finish(job):
    with closing(job):
        while not job.step():
            pass
    return job


@pytest.fixture(scope="module")
def trained(target, folder, tmp_path_factory):
    heads = tmp_path_factory.mktemp("heads")
    texts = np.random.default_rng(0).integers(3, 259, (300, 30)).tolist()
    job = finish(training(target, heads, Codec(folder, 259), 1400, texts=texts, prompts=[[5, 6]]))
    assert job.improved and job.score > 0.2
    return heads


@pytest.fixture
def heads(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "heads")


@pytest.mark.parametrize("sampling", [Sampling(), Sampling(temperature=0.05, seed=1)])
@pytest.mark.full
def test_a_trained_head_drafts_well_and_exactly(target, trained, sampling):
    decoder, accepted = decoder_for(target, HeadDrafter.load(trained, target)), 0
    for first in range(20, 28):
        task = Task([1, first], 12, sampling=sampling)
        reply = run(decoder, task, Allowance(depth=3))
        assert reply.tokens == run(decoder_for(target), task, PLAIN).tokens
        accepted += reply.stats.accepted
    assert accepted > 10 and not decoder.failures


def test_the_kernels_run_the_network_that_torch_trained(target, trained):
    tables, store = Tables.of(target), PairStore(trained, target.fingerprint)
    survey = dataset.survey(store, tables)
    with pytest.raises(StopIteration) as surveyed:
        while True:
            next(survey)
    fixed, _ = surveyed.value.value
    learner = Learner(tables, fixed, 32, "cpu")
    torch.nn.init.normal_(learner.network.eval().leave.weight)
    torch.nn.init.normal_(learner.network.keep, std=10)
    pairs = store.read(store.shards("train")[0])
    states, tokens = pairs.states[:9].astype(np.float32), pairs.tokens[:9].tolist()
    inputs = (np.hstack([states, target.embedding.take(tokens)]) - fixed["centre"]) / fixed[
        "spread"
    ]
    expected = learner.network(torch.tensor(inputs)).detach().numpy()
    found = HeadDrafter.build(tables, learner.arrays()).advance(states, tokens)
    found = (found - fixed["centre"][:64]) / fixed["spread"][:64]
    assert np.linalg.norm(found - expected) < 0.03 * np.linalg.norm(expected)


def test_a_worse_head_does_not_replace_the_old_one_and_needs_no_target(target, heads):
    before = Tables.of(target).head_path(heads).read_bytes()
    job = finish(training(stored_tables(heads), heads, None, 1))
    assert not job.improved and job.score < job.old_score
    assert Tables.of(target).head_path(heads).read_bytes() == before


@pytest.mark.parametrize("stage", ["collecting", "training"])
@pytest.mark.full
def test_an_interrupted_run_resumes(target, folder, heads, stage):
    with closing(training(target, heads, Codec(folder, 259), 200)) as first:
        while first.progress < (0.4 if stage == "collecting" else 0.9):
            first.step()
    assert first.stage == stage
    second, steps = training(target, heads, Codec(folder, 259), 200), 0
    while second.stage != "checking":
        second.step()
        steps += 1
    assert steps < 200 * (1 - first.progress) + 30


def test_a_head_is_tied_to_its_target(target, folder, load, heads):
    other = load(folder, "int4")
    assert HeadDrafter.load(heads, other) is None
    path = Tables.of(target).head_path(heads)
    shutil.copy(path, Tables.of(other).head_path(heads))
    assert HeadDrafter.load(heads, other) is None
    path.write_bytes(path.read_bytes()[:-1])
    assert HeadDrafter.load(heads, target) is None


def test_household_pairs_can_be_erased(heads):
    own = sorted(heads.rglob("*.own.pairs"))
    assert len(list(heads.rglob("*.pairs"))) > len(own) > 0
    erase_private(heads)
    assert sorted(heads.rglob("*.pairs")) == own


def test_given_text_is_paired_with_what_follows(target, tmp_path):
    store, text = PairStore(tmp_path, "x"), list(range(10, 80))
    list(collect.prefill_run(target, store, text))
    store.flush()
    pairs = store.read(next(store.folder.iterdir()))
    assert pairs.tokens.tolist() == text[1:] and pairs.starts(2).tolist() == list(range(67))
    assert pairs.best[40] == target.forward(target.new_cache(), text[:41]).logits.argmax()


def test_command_line(folder, tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("Die Küche ist warm. " * 200, encoding="utf-16")
    command = [
        "train-head",
        "--model",
        str(folder),
        "--data-dir",
        str(tmp_path),
        "--minutes",
        "0.03",
    ]
    assert main([*command, "--reuse"]) != 0
    assert main([*command, "--text", str(tmp_path / "missing.txt")]) != 0
    errors = capsys.readouterr().err
    assert "No pairs are stored" in errors and "missing.txt" in errors
    assert main([*command, "--text", str(tmp_path / "notes.txt")]) == 0
    assert "Saved in" in capsys.readouterr().out
    assert len(list(tmp_path.glob("heads/*.head"))) == 1
