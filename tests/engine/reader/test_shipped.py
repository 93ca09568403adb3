"""The reader in the package, with its real base encoder."""

import pytest
import torch
from huggingface_hub import snapshot_download
from transformers import AutoModel, AutoTokenizer

from harness.process import ROOT
from harness.serving import serving, wait_for
from specllm.reader.base import FILES
from specllm.reader.trained import SHIPPED, read_trained

HOME = {
    "floors": [{"id": "up", "name": "Upstairs"}],
    "areas": [{"id": "lounge", "name": "Living Room"}, {"id": "kitchen", "name": "Kitchen"}],
    "entities": [
        {"id": "media_player.lg", "name": "LG webOS OLED55C2", "area": "lounge"},
        {"id": "light.lounge", "name": "Floor lamp", "area": "lounge"},
        {"id": "light.kitchen", "name": "Ceiling light", "area": "kitchen"},
        {"id": "switch.coffee", "name": "Coffee maker", "area": "kitchen"},
        {"id": "lock.front", "name": "Front door"},
        {"id": "binary_sensor.front", "name": "Front door contact", "device_class": "door"},
    ],
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = {"HF_HUB_OFFLINE": None, "SPECLLM_WEIGHTS_DIR": ROOT / ".cache/weights"}
    options = {"env": env, "wait": "listening", "reader": None}
    with serving(tmp_path_factory.mktemp("data"), "--model", "none", **options) as running:
        wait_for(lambda: running.status()["reader"]["state"] in ("ready", "error"), seconds=800)
        assert running.status()["reader"]["error"] is None
        yield running


def read(server, text, language="en", **more):
    return server.post(
        "/api/read", {"text": text, "language": language, "home": HOME} | more
    ).json()


def test_it_is_small_enough_to_ship():
    assert SHIPPED.stat().st_size <= 30e6


@pytest.mark.parametrize(
    ("text", "language", "goal", "linked"),
    [
        ("Switch the telly off", "en", "off", "media_player.lg"),
        ("Lock the front door", "en", "lock", "lock.front"),
        ("Is the front door open?", "en", "open", "binary_sensor.front"),
        ("Turn on the oven", "en", "on", None),
        ("Turn on the light in the garage", "en", "on", None),
        ("Mach das Licht in der Küche an", "de", "on", "light.kitchen"),
        ("Wyłącz ekspres do kawy", "pl", "off", "switch.coffee"),
        ("リビングのテレビを消して", "ja", "off", "media_player.lg"),
    ],
)
def test_it_links_by_meaning_and_by_place(server, text, language, goal, linked):
    (clause,) = read(server, text, language)["clauses"]
    (target,) = (span for span in clause["spans"] if span["name"] == "target")
    assert (clause["goal"], target["links"][0]["id"]) == (goal, linked)
    assert text[target["start"] : target["end"]] == target["text"]


def test_a_group_word_fits_each_of_its_members_wherever_they_are(server):
    def fits(**more):
        (clause,) = read(server, "Turn off the lights", **more)["clauses"]
        return next(span["fits"] for span in clause["spans"] if span["name"] == "target")

    fitting = {key for key, fit in fits(fits=True).items() if fit > 0.5}
    assert fitting == {"light.lounge", "light.kitchen"} and not fits()


def test_the_confidence_of_the_words_leaves_out_the_links(server):
    twins = {"entities": [{"id": f"fan.{each}", "name": "Fan"} for each in "abc"]}
    reading = read(server, "Turn on the fan", home=twins)
    assert reading["confidence"] <= reading["words_confidence"] > 0.8


def test_the_manuals_example(server):
    reading = read(server, "Dim the kitchen lights to 40% at half past nine tonight")
    assert reading["kind"] == "later" and reading["clauses"][0]["fields"] == {
        "value": {"number": 40, "unit": "percent"},
        "time": {"clock": "21:30", "part": "evening", "day": 0},
    }


def test_the_open_question_gives_a_fragment_its_meaning(server):
    assert read(server, "at seven thirty", asked="time")["kind"] == "answer"
    assert read(server, "at seven thirty")["kind"] != "answer"
    assert read(server, "lock the front door", asked="time")["kind"] == "device"


@pytest.mark.full
def test_its_embeddings_agree_with_transformers(server):
    base = read_trained(SHIPPED).base
    files = [*FILES, "tokenizer*", "special_tokens_map.json"]
    folder = snapshot_download(base.model, revision=base.revision, allow_patterns=files)
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    texts = ["Why is the sky blue?", "Спальня и 客厅 bleiben dunkel. " * 20]
    reply = server.post("/v1/embeddings", {"input": texts}).json()
    for text, found in zip(texts, reply["data"], strict=True):
        expected = model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0)
        assert torch.cosine_similarity(torch.tensor(found["embedding"]), expected, 0) > 0.999
