"""Whatever a stored file holds, its reader gives the stored value, a default or a StorageError."""

import json
from contextlib import closing, suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from specllm.arrayfile import read_arrays, write_arrays
from specllm.bench.store import RunStore
from specllm.chat.request import TextRequest
from specllm.decoding.task import Sampling
from specllm.errors import NewerFormatError, StorageError
from specllm.runtime.engine import Engine
from specllm.server.http.access import stored_token
from specllm.settings import Settings
from specllm.storage import read_json

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@st.composite
def damaged_bytes(draw, raw):
    start = draw(st.integers(0, len(raw)))
    end = draw(st.integers(start, start + 4) | st.just(len(raw)))
    return raw[:start] + draw(st.binary(max_size=4)) + raw[end:]


@st.composite
def damaged_json(draw, value):
    """`value` with one part, at any depth, removed or replaced."""
    keys = list(value) if isinstance(value, dict) else []
    keys = list(range(len(value))) if isinstance(value, list) else keys
    if not keys or draw(st.integers(0, 4)) == 4:
        return draw(JSON)
    key, changed = draw(st.sampled_from(keys)), value.copy()
    if draw(st.integers(0, 9)) == 9:
        del changed[key]
    else:
        changed[key] = draw(damaged_json(value[key]))
    return changed


def damaged_document(raw):
    return damaged_json(json.loads(raw)).map(json.dumps).map(str.encode) | damaged_bytes(raw)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("stored")


@settings(max_examples=200)
@given(data=st.data())
def test_an_array_file_is_exactly_right_or_refused(scratch, data):
    path = scratch / "arrays"
    path.unlink(missing_ok=True)
    write_arrays(path, 1, {"for": "test"}, [("a", np.arange(9, dtype=np.int32))])
    raw = path.read_bytes()
    path.write_bytes(data.draw(damaged_bytes(raw).filter(lambda changed: changed != raw)))
    with pytest.raises(StorageError):
        read_arrays(path, 1)


@settings(max_examples=200)
@given(raw=damaged_document(b'{"format_version": 1, "token": "abc"}'))
def test_any_json_file_is_read_or_refused(scratch, raw):
    path = scratch / "token.json"
    path.write_bytes(raw)
    with suppress(StorageError):
        assert isinstance(read_json(path, 1), dict)
    with suppress(NewerFormatError):
        assert stored_token(path)


RUN = {"format_version": 1, "id": "ab", "time": 1.5, "model": "m", "state": "done", "progress": 1}
RUN |= {"verdict": "Faster.", "speedup": 1.2, "error": None, "results": {}}


@settings(max_examples=200)
@given(raw=damaged_document(json.dumps(RUN).encode()))
def test_a_damaged_benchmark_run_does_not_hide_the_others(scratch, raw):
    store = RunStore(scratch)
    store.folder.mkdir(exist_ok=True)
    store.path("cd").write_text(json.dumps(RUN | {"id": "cd"}))
    store.path("ab").write_bytes(raw)
    assert "cd" in [run["id"] for run in store.runs()]


def answer(engine):
    events = []
    engine.submit(TextRequest("abcabcabc"), Sampling(), 12, on_event=events.append).result(60)
    return events


@pytest.fixture(scope="module")
def lived_in(tmp_path_factory, tiny_folder):
    """An engine's settings, its answer, and the JSON files that it left."""
    folder = tmp_path_factory.mktemp("lived-in")
    chosen = Settings(str(tiny_folder), threads=1, data_dir=folder, reader=None)
    with Engine(chosen) as engine:
        engine.wait_ready()
        engine.update_preferences({"train_on_requests": True, "memory_reserve": 0})
        engine.pin_model(str(tiny_folder), True)
        expected = answer(engine)
    return chosen, expected, {path: path.read_bytes() for path in folder.rglob("*.json")}


@pytest.mark.parametrize("name", ["settings", "identity", "speed", "requests"])
@settings(max_examples=25)
@given(data=st.data())
def test_an_engine_answers_whatever_a_json_file_holds(lived_in, name, data):
    chosen, expected, files = lived_in
    for path, raw in files.items():
        path.write_bytes(raw)
    (path,) = [path for path in files if name in (path.stem, path.parent.parent.name)]
    path.write_bytes(data.draw(damaged_document(files[path])))
    with suppress(NewerFormatError), closing(Engine(chosen)) as engine:
        engine.start()
        engine.wait_ready()
        assert answer(engine) == expected
        json.dumps(engine.status(), allow_nan=False)
