import threading

import pytest

from specllm.errors import RequestError
from specllm.governor import worker as worker_module
from specllm.governor.work import Handle, Rank
from specllm.governor.worker import Worker
from tests.engine.governor.helpers import until


@pytest.fixture
def worker():
    worker = Worker(limit=2)
    yield worker
    worker.stop(lambda: None, 10)


def counting(log, name, count, each=lambda step: None):
    try:
        for step in range(count):
            log.append(f"{name}{step}")
            each(step)
            yield
    finally:
        log.append(f"{name}.")
    return name


def test_urgent_work_interrupts_between_steps_and_equals_keep_their_order(worker):
    log = []

    def speak(step):
        if step == 0:
            worker.add(Handle(), Rank.VOICE, counting(log, "v", 2))

    worker.add(Handle(), Rank.BACKGROUND, counting(log, "a", 2, speak))
    last = worker.add(Handle(), Rank.BACKGROUND, counting(log, "b", 1))
    worker.start()
    assert last.result(10) == "b"
    assert log == ["a0", "v0", "v1", "v.", "a1", "a.", "b0", "b."]


def test_a_queue_full_of_background_work_still_takes_a_voice(worker):
    first, _ = (worker.add(Handle(), Rank.BACKGROUND, counting([], "b", 1)) for _ in range(2))
    with pytest.raises(RequestError) as caught:
        worker.add(Handle(), Rank.BACKGROUND, counting([], "b", 1))
    assert caught.value.code == "queue_full"
    first.cancel()
    worker.add(Handle(), Rank.BACKGROUND, counting([], "b", 1))
    worker.add(Handle(), Rank.VOICE, counting([], "v", 1))
    assert worker.requests() == 3


def test_cancelled_work_takes_no_further_step_and_cleans_up(worker):
    log, handle = [], Handle()
    worker.add(handle, Rank.NORMAL, counting(log, "a", 99, lambda step: step and handle.cancel()))
    worker.start()
    worker.call(lambda: None, Rank.IDLE).result(10)
    assert log == ["a0", "a1", "a."]


def test_paused_work_lets_less_urgent_work_run_and_can_be_cancelled(worker):
    closed = threading.Event()

    def sleeper():
        try:
            yield 3600
        finally:
            closed.set()

    handle = worker.add(Handle(), Rank.JOB, sleeper())
    worker.start()
    assert worker.call(lambda: "ran", Rank.IDLE).result(10) == "ran"
    handle.cancel()
    assert closed.wait(10)


def test_a_failure_stays_with_its_work_and_its_words_stay_out_of_the_log(worker, caplog):
    words = "unlock the " + "back door"
    worker.start()
    with pytest.raises(ValueError, match=words):
        worker.call(lambda: int(words)).result(10)
    assert worker.call(lambda: 7).result(10) == 7
    assert "ValueError" in caplog.text
    assert words not in caplog.text


def test_a_stuck_step_is_unhealthy_until_it_ends(worker, monkeypatch):
    monkeypatch.setattr(worker_module, "STUCK_SECONDS", 0.05)
    release = threading.Event()
    worker.start()
    worker.call(release.wait)
    until(lambda: not worker.healthy)
    release.set()
    until(lambda: worker.healthy)


def test_stopping_fails_open_work_then_saves():
    worker, log = Worker(limit=2), []
    handle = worker.add(Handle(), Rank.NORMAL, counting(log, "a", 10**9))
    worker.start()
    until(lambda: log)
    worker.stop(lambda: log.append("saved"), 10)
    assert handle.future.exception().code == "not_ready"
    assert log[-2:] == ["a.", "saved"]
    with pytest.raises(RequestError, match="stopping"):
        worker.call(lambda: None)
