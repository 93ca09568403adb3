import math
from dataclasses import astuple
from functools import cache
from itertools import product

import pytest

from specllm.__main__ import main
from specllm.errors import ModelError
from specllm.models.families import native_architecture
from specllm.models.sizes import sizes_of
from specllm.models.sources.safetensors import Checkpoint
from specllm.registry import speed
from specllm.registry.advice import QUICK_SECONDS, Advice
from specllm.registry.catalogue import catalogue
from specllm.registry.library import Library
from specllm.registry.speed import Speed
from specllm.settings import MIB, parse_settings
from tests.engine.tiny import make_checkpoint, rewrite

QWEN, SMOL = "Qwen/Qwen3.5-4B", "HuggingFaceTB/SmolLM3-3B"
GEMMA, MINISTRAL = "google/gemma-4-E2B-it", "mistralai/Ministral-3-3B-Instruct-2512"
GRANITE = "ibm-granite/granite-4.1-3b"
POOR = (GEMMA, "Qwen/Qwen3-1.7B", "Qwen/Qwen3-0.6B")
MIDDLE, SMALLEST = "HuggingFaceTB/SmolLM2-1.7B-Instruct", "HuggingFaceTB/SmolLM2-135M-Instruct"


def library(**values):
    return Library(parse_settings(values))


@pytest.mark.parametrize(
    ("room_mb", "products", "expected"),
    [
        (8000, 2e11, QWEN),
        (2900, 2e11, MINISTRAL),
        (2400, 2e11, SMOL),
        (8000, 5e10, "none"),
        (1800, 2e11, "none"),
        (8000, 7e10, "google/gemma-4-E4B-it"),
        (8000, 1e8, "none"),
        (1200, 2e11, "none"),
        (100, 2e11, "none"),
    ],
)
def test_the_best_model_that_fits_and_is_quick_is_recommended(room_mb, products, expected):
    advice = Advice(library())
    advice.note_speed(Speed(30e9, products))
    assert advice.recommend(room_mb * MIB) == expected


def test_no_machine_is_recommended_a_poor_model():
    recommended, offers, shared = set(), "", library()
    shared.footprint = cache(shared.footprint)
    for products, room_mb in product((1e9, 2e10, 4e10, 6e10, 2e11), (700, 1100, 1700, 2200, 8000)):
        advice = Advice(shared)
        advice.note_speed(Speed(30e9, products))
        recommended |= {advice.recommend(room_mb * MIB, POOR, each) for each in (None, "pl")}
        offers += advice.alternative(QWEN, room_mb * MIB)
    assert recommended == {QWEN, SMOL, "none"}
    assert not [name for name in POOR if name in offers]
    rows = Advice(library()).describe([], 0)
    assert {row["id"] for row in rows if row["weak_at_control"]} >= set(POOR)


def test_the_catalogue_is_in_the_order_of_the_public_scores():
    def rank(entry):
        score = entry.score or {"commands": 0, "questions": 0}
        return entry.is_weak, -score["commands"], -score["questions"]

    assert list(catalogue().values()) == sorted(catalogue().values(), key=rank)


def test_a_refusal_offers_a_good_model_or_else_the_reader_alone():
    advice = Advice(library())
    assert advice.alternative(QWEN, 8000 * MIB).startswith(f"Try {MINISTRAL}")
    offer = advice.alternative(QWEN, 400 * MIB)
    assert "the reader alone, or use a bigger machine" in offer
    assert f"{SMALLEST} fits in 321 MB, but is weak" in offer


def test_doctor_and_the_listing_give_a_slow_machine_the_reader_alone(
    start, tmp_path, monkeypatch, capsys
):
    slow = Speed(30e9, 4e10)

    def measuring(room):
        yield
        return slow

    assert slow.command_seconds(library().footprint(GEMMA)) < QUICK_SECONDS, "It alone is quick."
    monkeypatch.setattr(speed, "measuring", measuring)
    assert main(["doctor", "--data-dir", str(tmp_path), "--memory-reserve", "0"]) == 0
    shown = capsys.readouterr().out
    assert "Recommended: none (" in shown and "bigger machine" in shown
    assert start().list_models()["recommended"] == "none"


@pytest.mark.parametrize(
    ("room_mb", "language", "expected"),
    [(2400, "pt-BR", SMOL), (2400, "ja", GRANITE), (2400, "PL", "none"), (400, "ja", "none")],
)
def test_a_model_that_has_the_language_is_preferred(room_mb, language, expected):
    advice = Advice(library())
    assert advice.recommend(room_mb * MIB, language=language) == expected
    rows = {row["id"]: row for row in advice.describe([], room_mb * MIB, language=language)}
    assert rows[SMOL]["has_language"] == (expected == SMOL)


def test_an_entry_with_a_whole_shape_has_the_parameters_of_that_shape():
    whole = [entry for entry in catalogue().values() if "intermediate_size" in entry.shape]
    assert len(whole) >= 6
    for entry in whole:
        arch = native_architecture(entry.shape)
        count = sum(
            math.prod(each.shape) for each in arch.family.parameters(arch) if each.is_matrix
        )
        assert count == pytest.approx(entry.parameters, rel=0.002), entry.id


def test_default_quantisation_and_drafts():
    assert [library().footprint(name).quant for name in (SMOL, MIDDLE)] == ["int4", "int8"]
    assert library(quant="int4").footprint(SMALLEST, as_draft=True).quant == "int8"
    assert library().draft_of(MIDDLE) == SMALLEST
    assert library(draft="none").draft_of(MIDDLE) is None
    assert library(drafters="lookup").draft_of(MIDDLE) is None
    chosen = library(model=SMOL, draft="some/draft")
    assert [chosen.draft_of(name) for name in (SMOL, MIDDLE)] == ["some/draft", SMALLEST]


def test_every_catalogue_model_above_1b_has_a_draft():
    assert [e.id for e in catalogue().values() if (e.parameters > 1e9) != bool(e.draft)] == []


def test_a_catalogue_entry_matches_its_real_checkpoint(smol_folder):
    entry, checkpoint = catalogue()[SMALLEST], Checkpoint(smol_folder)
    parameters = sum(map(math.prod, checkpoint.shapes.values()))
    real = sizes_of(checkpoint.config, parameters, "int8")
    listed = sizes_of(entry.shape, entry.parameters, "int8")
    assert astuple(listed) == pytest.approx(astuple(real), rel=0.01)
    assert {other.draft for other in catalogue().values()} <= {None, *catalogue()}


def test_doctor_shows_the_machine_and_what_fits(hub, tmp_path, capsys):
    flags = ["--data-dir", str(tmp_path), "--memory-reserve", "900 TB", "--model", "none"]
    assert main(["doctor", *flags]) == 0
    shown = capsys.readouterr().out
    for words in ("CPU features", "Kernel", "Memory limit", QWEN, "Recommended: none ("):
        assert words in shown
    assert "none, as chosen" in shown


def test_after_pull_an_engine_starts_with_no_internet(start, hub, tmp_path, tiny_draft_folder):
    hub.add("test/draft", tiny_draft_folder)
    data = tmp_path / "data"
    assert (
        main(
            [
                "pull",
                "test/tiny",
                "--draft",
                "test/draft",
                "--reader",
                "none",
                "--data-dir",
                str(data),
            ]
        )
        == 0
    )
    assert len(list(data.glob("weights/*.weights"))) == 2
    hub.down = True
    assert start(model="test/tiny", draft="test/draft").status()["draft_loaded"]


def test_pull_says_why_it_cannot(hub, tmp_path, capsys):
    assert main(["pull", "test/gone", "--data-dir", str(tmp_path)]) == 1
    assert "refused the download of test/gone" in capsys.readouterr().err


def test_a_quantised_checkpoint_is_refused_before_its_download(hub, tmp_path):
    folder = make_checkpoint(tmp_path / "model")
    hub.add(
        "test/awq",
        rewrite(folder, config=lambda c: c | {"quantization_config": {"quant_method": "awq"}}),
    )
    with pytest.raises(ModelError, match="test/awq is already quantised, with awq"):
        library().footprint("test/awq")
    assert "model.safetensors" not in dict(hub.fetched)
