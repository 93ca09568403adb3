"""The reader in the engine, and its routes."""

import shutil
import threading

import numpy as np
import openai
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import AutoModel

from harness.serving import refusal, serving, specllm, wait_for
from specllm.errors import RequestError
from specllm.reader.linking import homes
from specllm.reader.linking.home import Entity, Home, Place
from specllm.reader.linking.phrases import Phrase
from specllm.reader.reader import Reader
from specllm.runtime import reading
from tests.engine.helpers import ask, until
from tests.engine.hub import COMMIT
from tests.engine.reader.conftest import BASE
from tests.engine.upstream.pretender import Pretender, Whole
from tests.engine.upstream.steps import change, connect

READ = "/api/read"
HOME = {
    "floors": [{"id": "up", "name": "Upstairs"}],
    "areas": [{"id": "study", "name": "Study", "floor": "up", "aliases": None}],
    "entities": [{"id": "light.desk", "name": 'Desk, "big"\nlamp', "area": "study", "model": None}],
}


@pytest.fixture
def with_reader(start, hub, base_folder, reader_file):
    hub.add(BASE.model, base_folder)
    return lambda **values: start(
        **{"reader": reader_file, "model": "none", "wait": False} | values
    )


def settled(engine):
    return until(lambda: (r := engine.status()["reader"])["state"] in ("ready", "error") and r)


@pytest.fixture(scope="module")
def offline(tmp_path_factory, base_folder):
    """The environment of a machine that has the base encoder in its download cache."""
    cache = tmp_path_factory.mktemp("hub")
    shutil.copytree(base_folder, cache / "models--test--encoder/snapshots" / COMMIT)
    return {"HF_HUB_CACHE": cache, "SPECLLM_WEIGHTS_DIR": None}


@pytest.fixture(scope="module")
def server(tmp_path_factory, reader_file, offline):
    options = {"reader": reader_file, "env": offline | {"PYTHONPROFILEIMPORTTIME": 1}}
    with serving(
        tmp_path_factory.mktemp("data"), "--model", "none", wait="listening", **options
    ) as running:
        wait_for(lambda: running.status()["reader"]["state"] == "ready")
        yield running
        assert "Traceback" not in running.log and "A request failed" not in running.log
        assert "sentencepiece" in running.log and "| torch" not in running.log


def test_it_is_downloaded_before_the_model_and_is_busy_until_then(with_reader, hub):
    hub.cut_at, hub.go_on = 0.5, threading.Event()
    engine = with_reader(model="test/tiny")
    until(lambda: ("model.safetensors", 0) in hub.fetched)
    with pytest.raises(RequestError, match="still downloading") as caught:
        engine.reader.find()
    assert caught.value.code == "not_ready" and len(hub.fetched) == 3
    hub.go_on.set()
    engine.wait_ready(60)
    assert settled(engine)["state"] == "ready" and engine.status()["memory"]["reader_mb"] > 100


def test_a_model_on_disk_does_not_wait_for_it(with_reader, hub, tiny_folder):
    hub.cut_at, hub.go_on = 0.5, threading.Event()
    engine = with_reader(model=tiny_folder, wait=True)
    assert ask(engine).text and engine.status()["reader"]["state"] == "downloading"
    hub.go_on.set()


def test_it_needs_no_hub_again_and_mends_its_cache(with_reader, hub, tmp_path):
    for damage in (None, b"", b"SPECLLM\0\1\0\0\0 and then nothing sound"):
        engine = with_reader()
        assert settled(engine)["state"] == "ready" and engine.reader.find().reader.read("on", "en")
        engine.close()
        hub.down = True
        if damage is not None:
            next((tmp_path / "data/weights").glob("*.encoder")).write_bytes(damage)
    assert settled(with_reader())["state"] == "ready"


@pytest.mark.parametrize("fault", ["hub", "memory"])
def test_it_comes_when_a_passing_fault_has_gone(with_reader, hub, machine, monkeypatch, fault):
    monkeypatch.setattr(reading, "RETRY_SECONDS", 0.2)
    hub.down, machine.free_mb = fault == "hub", 100 if fault == "memory" else 6000
    engine = with_reader()
    assert fault in settled(engine)["error"]
    hub.down, machine.free_mb = False, 6000
    until(lambda: engine.status()["reader"]["state"] == "ready")


@pytest.mark.parametrize("damage", ["cut", "flipped", "newer", "missing"])
def test_a_damaged_file_is_named_and_the_model_serves(
    with_reader, reader_file, tiny_folder, tmp_path, damage
):
    content, path = bytearray(reader_file.read_bytes()), tmp_path / "bad.reader"
    content[8 if damage == "newer" else 1000] ^= 2
    if damage != "missing":
        path.write_bytes(content[:5000] if damage == "cut" else content)
    engine = with_reader(model=tiny_folder, reader=path, wait=True)
    assert str(path) in settled(engine)["error"] and ask(engine).text
    with pytest.raises(RequestError, match=r"bad\.reader"):
        engine.reader.find()


def test_only_changed_names_are_encoded_again(reader):
    lamps = [Entity(f"light.{n}", f"Lamp {n}", area="hall") for n in range(50)]
    reader.index(Home(tuple(lamps), (Place("hall", "Hall"),)))
    assert reader.names_encoded == 51
    lamps[3] = Entity("light.3", "Lantern", ("Old lamp",))
    reader.index(Home(tuple(lamps), (Place("hall", "Hall"),)))
    assert reader.names_encoded == 53


def test_an_entity_is_linked_once_whatever_its_aliases_and_none_is_always_a_choice(reader):
    lamps = [Entity(f"light.{n}", f"Lamp {n}", ("Lamp", "Lantern")) for n in range(4)]
    phrase = Phrase("thing", "lamp", np.ones(96, np.float32))
    links = reader.links.link(reader.index(Home(tuple(lamps))), phrase)
    ids = [link.id for link in links]
    assert None in ids and len(set(ids)) == len(ids)
    assert sum(link.odds for link in links) == pytest.approx(1, abs=0.01)
    assert [(link.id, link.odds) for link in reader.links.link(reader.index(Home()), phrase)] == [
        (None, 1)
    ]


def test_the_homes_that_are_kept_are_bounded(reader, monkeypatch):
    monkeypatch.setattr(homes, "_MOST_NAMES", 5)
    kept = homes.Homes(reader.index)
    old, used = (kept.add(Home(areas=(Place("a", name), Place("b", "B")))) for name in "xy")
    new = kept.add(Home(areas=(Place("a", "z"), Place("b", "B"))))
    assert kept.find(used) and kept.find(new)
    with pytest.raises(RequestError, match="again"):
        kept.find(old)


@settings(max_examples=150)
@given(text=st.text(max_size=60), language=st.text(max_size=6) | st.sampled_from(["en", "ja"]))
def test_any_text_gets_a_sound_reading(base, trained, text, language):

    reader = Reader(base, trained)
    found = reader.read(
        f"set the lamp to {text}", language, home=reader.index(Home((Entity("light.a", text),)))
    )
    assert 0 <= found.confidence <= 1
    assert all(span.text for clause in found.clauses for span in clause.spans)


def test_it_answers_with_no_model_and_a_home_is_sent_once(server):
    first = server.post(
        READ, {"text": "turn off the desk lamp", "language": "en", "home": HOME}
    ).json()
    assert first["kind"] == "device" and 0 <= first["confidence"] <= 1
    again = {"text": "turn off the desk lamp", "language": "en", "home": first["home"]}
    assert server.post(READ, again).json() == first
    assert refusal(server.post(READ, again | {"home": "gone"}), 404)["code"] == "home_not_found"


@pytest.mark.parametrize(
    "body", [{"text": ""}, {"text": " \n…"}, {"text": "\0on", "language": "tlh-Piqd"}]
)
def test_odd_text_gets_a_result(server, body):
    assert server.post(READ, body).json()["kind"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "'text' is required"),
        ({"text": "on " * 167}, "limit of 500 characters"),
        ({"text": "ﷺ" * 500}, "the limit is 512"),
        ({"text": "\ud83d"}, "surrogate"),
        ({"text": "on", "asked": "why"}, "yes_or_no"),
        ({"text": "on", "home": HOME | {"areas": []}}, "'study'"),
        ({"text": "on", "home": {"entities": HOME["entities"] * 2}}, "twice"),
        ({"text": "on", "home": {"entities": [{"id": "light.a"}]}}, "entities[0].name"),
    ],
)
def test_bad_input_is_refused_with_its_cause(server, body, cause):
    assert cause in refusal(server.post(READ, body), 400)["message"]


def test_embeddings_are_the_base_encoders_own(server, base, base_folder):
    texts = ["The Kitchen light", "a much longer text " * 20]
    with openai.OpenAI(base_url=f"{server.url}/v1", api_key="unused") as client:
        reply = client.embeddings.create(model="default", input=texts)
        floats = client.embeddings.create(model="", input=texts[0], encoding_format="float")
    assert reply.model == BASE.model and floats.data[0].embedding == reply.data[0].embedding
    reference, inputs = (
        AutoModel.from_pretrained(base_folder),
        [base.split(t, "").ids for t in texts],
    )
    assert reply.usage.prompt_tokens == sum(map(len, inputs))
    for ids, found in zip(inputs, reply.data, strict=True):
        expected = reference(torch.tensor([ids])).last_hidden_state[0].mean(0).detach().numpy()
        assert np.dot(found.embedding, expected / np.linalg.norm(expected)) == pytest.approx(
            1, abs=1e-3
        )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"input": "word " * 600}, "the limit is 512"),
        ({"input": []}, "empty"),
        ({"input": [[1, 2]]}, "Token IDs"),
        ({"input": "a", "dimensions": 8}, "only 64"),
    ],
)
def test_embeddings_never_cut_or_guess(server, body, cause):
    assert cause in refusal(server.post("/v1/embeddings", body), 400)["message"]


def test_an_upstream_keeps_its_embeddings_and_nothing_stands_in_for_them(server):
    def model_for(name):
        return server.post("/v1/embeddings", {"model": name, "input": "a"})

    with Pretender("vllm") as far:
        far.routes["/v1/embeddings"] = Whole(200, {"model": "theirs"})
        connect(server, far.url)
        assert model_for("theirs").json()["model"] == "theirs"
        assert model_for(BASE.model).json()["model"] == BASE.model
        change(server, upstream_use="none")
        assert "set to get nothing" in refusal(model_for("theirs"), 404)["message"]
    change(server, upstream=None)


@pytest.mark.full
def test_doctor_and_pull_know_of_it(tmp_path, reader_file, offline, tiny_folder):
    def run(*command, reader=reader_file):
        return specllm(*command, "--reader", reader, "--data-dir", tmp_path, env=offline).stdout

    assert "test/encoder is to be downloaded" in run("doctor")
    assert "The reader is ready" in run("pull", tiny_folder)
    assert "test/encoder is on disk" in run("doctor")
    assert "config.json is damaged" in run("doctor", reader=tiny_folder / "config.json")
