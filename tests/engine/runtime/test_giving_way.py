import time
import weakref

import psutil
import pytest

from specllm.chat.request import ChatRequest
from specllm.governor import policy
from specllm.registry import library, loading
from specllm.settings import MIB
from tests.engine.helpers import ask, job_ends, status_becomes, until


def on_worker(engine, look):
    def steps(resident):
        yield "looking", 0
        return look(resident)

    return engine.run_job("bench", steps).result(60)


def test_under_pressure_the_draft_is_freed_and_then_comes_back(start, machine, tiny_folder):
    engine = start(draft=tiny_folder)
    expected = ask(engine, mode="speculative").text
    draft = on_worker(engine, lambda resident: weakref.ref(resident.drafters.draft_model))
    machine.free_mb = 100
    status = status_becomes(engine, mode="plain", reason="memory_low", memory_pressure=True)
    assert (status["draft_loaded"], status["drafters"], status["context"]) == (False, [], 8192)
    assert "100 MB free, 800 MB reserved" in status["reason_text"]
    assert draft() is None
    pressed = ask(engine, mode="speculative")
    assert (pressed.text, pressed.figures["mode"]) == (expected, "plain")
    machine.free_mb = 6000
    status_becomes(engine, mode="speculative", draft_loaded=True, memory_pressure=False)
    assert ask(engine, mode="speculative").figures["accepted"] > 0


def test_caches_go_first_and_pins_last_to_be_read_back_from_disk(start, machine, tiny_folder):
    engine = start(draft=tiny_folder, memory_reserve=1000)
    home = ChatRequest([{"role": "user", "content": "The lamp is in the hall. " * 12}])
    tokens = engine.pin_prefix(home, "home").result(60)["tokens"]
    ask(engine, "x" * 6000, 1)
    until(lambda: engine.status()["memory"]["caches_mb"] > 0)

    def low_until_caches_go(reserve_mb):  # Dropping them is what gives the memory back.
        machine.free_mb = 999.9 if engine.status()["memory"]["caches_mb"] else 1010
        return type(machine).memory(machine, reserve_mb)

    machine.memory = low_until_caches_go
    assert status_becomes(engine, reason="caches_dropped")["draft_loaded"]
    assert on_worker(engine, lambda r: r.prefixes.nbytes == r.prefixes.pinned_bytes > 0)
    del machine.memory
    machine.free_mb = 100
    until(lambda: on_worker(engine, lambda resident: resident.prefixes.nbytes == 0))
    assert ask(engine, home).figures["cached_tokens"] >= tokens
    until(lambda: on_worker(engine, lambda resident: resident.prefixes.nbytes == 0))


def test_pressure_in_the_middle_of_a_reply_leaves_the_text_alone(start, machine, tiny_folder):
    engine = start(draft=tiny_folder)

    def squeeze(count):
        if count >= 20 and engine.status()["mode"] != "plain":
            machine.free_mb = 100
            time.sleep(0.05)

    squeezed = ask(engine, max_tokens=400, each_token=squeeze, mode="speculative")
    assert squeezed.figures["accepted"] > 0
    assert set(squeezed.sources[-20:]) == {"target"}
    assert squeezed.text == ask(engine, max_tokens=400, mode="plain").text


def test_a_start_inside_the_reserve_answers_plainly_until_the_reserve_is_lowered(
    start, tiny_folder
):
    engine = start(draft=tiny_folder, memory_reserve="7 GB")
    assert engine.status().items() >= {"mode": "plain", "draft_loaded": False}.items()
    assert ask(engine).text
    engine.update_preferences({"memory_reserve": None})
    status_becomes(engine, mode="speculative", draft_loaded=True)


def test_a_draft_makes_way_before_another_model_loads(start, machine, tiny_folder, monkeypatch):
    engine, seen = start(draft=tiny_folder), []
    monkeypatch.setattr(library, "_WORKING_BYTES", 0)
    monkeypatch.setattr(library, "_WORKING_TOKENS", 0)

    def load_model(*args, real=loading.load_model):
        seen.append(engine.status()["draft_loaded"])
        return real(*args)

    engine.download_model("test/tiny")
    job_ends(engine, "test/tiny", "download")
    monkeypatch.setattr(loading, "load_model", load_model)
    machine.free_mb = 800.05  # The model fits only in the draft's place.
    engine.load_model("test/tiny")
    assert job_ends(engine, "test/tiny")["stage"] == "done"
    assert seen == [False]


def test_a_model_with_no_draft_goes_plain_for_memory_and_for_a_reported_app(start, machine):
    engine = start(give_way_to="frigate")
    machine.free_mb = 799
    status_becomes(engine, mode="plain", reason="memory_low")
    machine.free_mb = 6000
    status_becomes(engine, mode="speculative", drafters=["lookup"])
    engine.report_apps([{"slug": "frigate", "name": "Frigate NVR", "cpu_percent": 90}])
    assert "Frigate NVR" in status_becomes(engine, mode="plain", reason="app_busy")["reason_text"]
    assert ask(engine).figures["drafted"] == 0
    engine.report_apps([])
    status_becomes(engine, mode="speculative")


def test_a_named_process_makes_decoding_plain_while_it_is_busy(start, spawn):
    engine = start(give_way_to="recorder-under-test")
    process = spawn("recorder-under-test.py", "while True: pass")
    status_becomes(engine, mode="plain", reason="app_busy")
    psutil.Process(process.pid).suspend()
    status_becomes(engine, mode="speculative")


def test_a_busy_cpu_means_fewer_threads_and_a_cap_on_costly_drafts(start, machine, tiny_folder):
    engine = start(draft=tiny_folder)
    machine.other_cores = 1
    status_becomes(engine, threads=1, reason="cpu_busy", draft_loaded=True)
    assert ask(engine).figures["reason"] == "cpu_busy"
    assert (
        on_worker(engine, lambda resident: resident.view.ruling("auto").allowance.costly_depth) == 3
    )
    machine.other_cores = 0
    status_becomes(engine, threads=2)


def test_hours_of_idleness_unload_nothing(start, tiny_folder, monkeypatch):
    engine, real = start(draft=tiny_folder), time.monotonic
    ask(engine)
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: real() + 10 * 3600)
        time.sleep(0.2)
        assert engine.status()["draft_loaded"]
        assert ask(engine).figures["cached_tokens"] > 0
        engine.close()


@pytest.mark.full
@pytest.mark.alone
def test_a_real_hog_takes_a_real_draft_out_of_our_memory(start, spawn, smol_folder, monkeypatch):
    monkeypatch.setattr(policy, "RELAPSE_SECONDS", -1000)
    engine = start(model=smol_folder, draft=smol_folder, probe=None, threads=1)
    before = ask(engine, "The capital of France", 8, mode="speculative")
    memory = engine.status()["memory"]
    engine.update_preferences({"memory_reserve": memory["free_mb"] - 500})
    held = psutil.Process().memory_info().rss
    hog = spawn("hog.py", "import time\nheld = b'x' * 1500 * 2**20\ntime.sleep(600)")
    status_becomes(engine, mode="plain", draft_loaded=False)
    until(lambda: held - psutil.Process().memory_info().rss > 120 * MIB)
    assert ask(engine, "The capital of France", 8).text == before.text
    hog.kill()
    status_becomes(engine, mode="speculative", draft_loaded=True)
