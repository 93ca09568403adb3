"""The patterns, and the pipeline on a tiny random encoder."""

import random
import subprocess
from dataclasses import replace

import pytest
import torch

from benchmarks.reading.reader_accuracy import CASES as SET_ASIDE
from reader_training import training
from reader_training.agreement import FloatReader
from reader_training.batches import make_batch
from reader_training.check import gaps, trials
from reader_training.data.corpus import Corpus
from reader_training.data.expansion import on_side
from reader_training.data.language import PATTERNS, Language, is_held_out, load_languages
from reader_training.data.lexicon import Lexicon
from reader_training.data.naming import Namer, fit
from reader_training.data.novelty import known_at
from reader_training.data.sentence import Mention
from reader_training.data.speaker import Speaker
from reader_training.data.syntax import PatternError, parse
from reader_training.data.things import read_yaml
from reader_training.judging import Case, load_cases, mistakes, plan_mistakes
from reader_training.network import Network, losses
from reader_training.pipeline import CASES
from reader_training.restore import restore
from specllm.reader import labels
from specllm.reader.linking.home import Home
from specllm.reader.reading import Candidate, Clause, Reading, Span

CODES = ["en", "de", "fr", "es", "it", "nl", "pl", "pt", "sv", "ru", "ja", "zh"]


@pytest.fixture(scope="module")
def languages(run):
    return load_languages(run.patterns)


@pytest.mark.parametrize("code", CODES)
@pytest.mark.full
def test_a_language_has_every_word_and_kind_and_no_fault(code):
    language = Language(code, read_yaml(PATTERNS / f"{code}.yaml"))
    made = [result for _, result in trials(language, 1)]
    assert [*gaps(language), *(each for each in made if isinstance(each, str))] == []
    assert len(made) > 1500


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("(on|off", "missing"),
        ("{tiem: x}", "tiem"),
        ("{do of: x}", "'of'"),
        ("sofa > x", "sofa"),
        ("x}", "out of place"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_cause(source, cause):
    with pytest.raises(PatternError, match=cause):
        parse(source)


def test_no_pattern_is_on_both_sides(languages):
    plain = tuple(p for s in languages["en"].sentences for p in s.patterns if "$" not in p.source)
    seen, unseen = ({p.source for p in on_side(plain, side)} for side in (False, True))
    assert len(unseen) > 50 and not seen & unseen


def test_lessons_come_from_every_source_but_never_from_a_dev_part(languages, public):
    corpus = Corpus(languages, public, held_out=False)
    lessons = {lesson.text.rstrip(".?"): lesson for lesson in (corpus.lesson() for _ in range(400))}
    assert "never trained on" not in lessons
    assert lessons["heads or tails"].kinds == ("chat.coin",)
    assert lessons["remind me of choir on monday"].kinds == ("remind",)
    (place,) = lessons["lights off in the kitchen"].spans
    assert (place.start, place.end, place.mention.concept) == (18, 25, "kitchen")
    assert {lesson.language for lesson in lessons.values()} > {"en"}  # The templates'.


@pytest.mark.parametrize("folder", [CASES, SET_ASIDE])
def test_the_cases_name_only_labels_and_ids_that_exist(folder):
    cases = load_cases(folder)
    assert len(cases) >= 500
    for case in cases:
        home = case.home
        known = {each.id for each in (*home.entities, *home.areas, *home.floors)}
        known |= {"none", "it", "everything", "here", "everywhere"}
        assert case.kind in labels.KINDS and case.asked in labels.ASKED
        for clause in case.clauses:
            assert all(clause[h] in each for h, each in labels.CLAUSE_HEADS.items() if h in clause)
            for ids in (clause.get(key, []) for key in ("target", "places", "except")):
                assert {*([ids] if isinstance(ids, str) else ids)} <= known, case.text


@pytest.mark.parametrize(
    ("change", "wrong", "matters"),
    [
        ({}, [], False),
        ({"goal": "up"}, ["goal"], True),
        ({"target": ["light.b"]}, ["target"], True),
        ({"target": "none"}, ["target"], True),
        ({"value": {"number": "30"}}, ["value"], True),
        ({"time": {"clock": "07:00"}}, ["time"], True),
        ({"aspect": "white"}, ["aspect"], True),
        ({"aspect": "brightness"}, ["aspect"], False),
        ({"places": ["hall"]}, ["places"], False),
        ({"places": ["hall"], "target": ["light.a", "light.b"]}, ["places"], True),
    ],
)
def test_the_judge_notices_each_difference(change, wrong, matters):
    target = Span("target", 0, 4, "lamp", 1, {"plural": "no"}, (Candidate("light.a", 1),))
    spans = (target, Span("value", 5, 7, "40", 1))
    clause = Clause(0, 7, "do", "set", "none", {}, spans, {"value": {"number": 40}})
    reading = Reading("device", 1, True, {}, {}, (clause,))
    wanted = {"goal": "set", "target": ["light.a"], "value": {"number": "40"}} | change
    case = Case("lamp 40", "en", "none", "device", [wanted], Home())
    assert (mistakes(case, reading), plan_mistakes(case, reading)) == (wrong, wrong * matters)


@pytest.mark.full
def test_an_interrupted_run_ends_as_an_unbroken_one(run, base, languages, tmp_path, monkeypatch):
    schedule = replace(run.effort.schedule, steps=4)
    monkeypatch.setattr(training, "_REPORT_EVERY", 2)

    def train(name, interrupt_at=None):
        calls = iter(range(schedule.steps))

        def batch(*arguments):
            if next(calls) == interrupt_at:
                raise KeyboardInterrupt
            return make_batch(*arguments)

        monkeypatch.setattr(training, "make_batch", batch)
        torch.manual_seed(0)
        network, corpus = Network(run.checkpoint), Corpus(languages, None, held_out=False)
        corpus.random.seed(random.random())
        training.train(network, base.tokenizer, corpus, schedule, tmp_path / name)
        return network.trained()

    with pytest.raises(KeyboardInterrupt):
        train("broken", interrupt_at=3)
    resumed, unbroken = train("broken", interrupt_at=2), train("unbroken")
    assert all(torch.equal(resumed[name], unbroken[name]) for name in unbroken)
    assert not torch.equal(unbroken["contexts"], Network(run.checkpoint).contexts)


def test_the_exported_reader_gives_what_the_network_learned(run, base, trained, reader):
    network = Network(run.checkpoint)
    network.load_state_dict(torch.load(run.folder / "progress.pt")["network"], strict=False)
    pieces = [reader.split("set the hall lamp to 40 percent", "text")]
    for context in ("none", "name"):
        ours, floats = (
            next(r.outputs(pieces, context)) for r in (reader, FloatReader(base, trained, network))
        )
        assert abs(ours[:, : labels.OUTPUT_COUNT] - floats).mean() < 0.02 * abs(floats).mean()
    assert reader.read("turn off the light", "en").kind == "device"


def test_a_network_made_from_a_reader_gives_its_outputs(run, base, trained, reader):
    restore(network := Network(run.checkpoint), trained.arrays)
    pieces = [reader.split("set the hall lamp to 40 percent", "text")]
    for context in labels.CONTEXTS:
        ours, floats = (
            next(r.outputs(pieces, context)) for r in (reader, FloatReader(base, trained, network))
        )
        assert abs(ours[:, : labels.OUTPUT_COUNT] - floats).mean() < 0.02 * abs(floats).mean()


@pytest.mark.parametrize("detached", [False, True])
def test_a_detached_concepts_head_leaves_the_encoder_alone(run, base, languages, detached):
    network = Network(run.checkpoint)
    batch = make_batch(Corpus(languages, None, held_out=False), base.tokenizer, 16)
    found = losses(network, training.outputs_for(network, batch), batch, detached)
    found["thing concept"].backward()
    assert network.concepts.weight.grad.any() and (network.contexts.grad is None) == detached


def test_new_patterns_make_a_quarter_of_the_sentences_unless_held_out(tmp_path):
    (tmp_path / "en.yaml").write_bytes((PATTERNS / "en.yaml").read_bytes())
    for command in ("init", "add .", "-c user.name=a -c user.email=a@example.org commit -m a"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True, capture_output=True)
    known, file = known_at("HEAD", tmp_path, ["en", "de"]), read_yaml(tmp_path / "en.yaml")
    assert not known["de"]
    with pytest.raises(PatternError, match="earlier patterns"):
        known_at("nowhere", tmp_path, ["en"])
    pools = ("whole", "sentences", "orders", "conditions")
    added = {f"q{at}q": pools[at % 4] for at in range(1000, 1200)}
    for source, pool in added.items():
        file[pool].setdefault("chat" if pool in pools[:2] else "on", []).append(source)
    speaker = Speaker(Lexicon(Language("en", file), random.Random(0)), False, known["en"])
    texts = [speaker.sentence().text for _ in range(2000)]
    drawn = [source for text in texts for source in added if source in text]
    assert 0.2 < len(drawn) / len(texts) < 0.32
    assert {added[each] for each in drawn} == {*pools} and not any(map(is_held_out, drawn))


@pytest.mark.parametrize(
    ("said", "wanted", "fits"),
    [
        (Mention("any_player"), Mention("tv"), True),
        (Mention("shopping_list"), Mention("store_list"), True),
        (Mention("console", maker="Xbox", name="Xbox"), Mention("console", maker="Xbox"), True),
        (Mention("console", maker="Xbox", name="Xbox"), Mention("console", maker="Sony"), False),
    ],
)
def test_words_fit_the_entities_that_they_can_mean(languages, said, wanted, fits):
    namer = Namer(Lexicon(languages["en"], random.Random(0)))
    made = [namer.entity(wanted, Mention("office"), named_after=0) for _ in range(100)]
    assert {fit(said, each) > 0 for each in made} == {fits}
