import threading

import pytest

from specllm.errors import RequestError
from specllm.runtime import scheduler as scheduler_module
from specllm.runtime.scheduler import Scheduler
from specllm.runtime.work import Handle, Rank
from tests.engine.helpers import until


@pytest.fixture
def scheduler():
    scheduler = Scheduler(2, threading.Event())
    yield scheduler
    scheduler.stop(lambda: None, 10)


def counting(log, name, count, each=lambda step: None):
    try:
        for step in range(count):
            log.append(f"{name}{step}")
            each(step)
            yield
    finally:
        log.append(f"{name}.")
    return name


def test_urgent_work_interrupts_between_steps_and_equals_keep_their_order(scheduler):
    log = []

    def speak(step):
        if step == 0:
            scheduler.add(Handle(), Rank.VOICE, counting(log, "v", 2))

    scheduler.add(Handle(), Rank.BACKGROUND, counting(log, "a", 2, speak))
    last = scheduler.add(Handle(), Rank.BACKGROUND, counting(log, "b", 1))
    scheduler.start()
    assert last.result(10) == "b"
    assert log == ["a0", "v0", "v1", "v.", "a1", "a.", "b0", "b."]


def test_background_work_does_not_start_between_the_requests_of_a_command(scheduler, monkeypatch):
    monkeypatch.setattr(scheduler_module, "VOICE_LINGER_SECONDS", 3600)
    log = []
    scheduler.add(Handle(), Rank.BACKGROUND, counting(log, "b", 1))
    first = scheduler.add(Handle(), Rank.VOICE, counting(log, "v", 1))
    scheduler.start()
    first.result(10)
    scheduler.add(Handle(), Rank.NORMAL, counting(log, "n", 1)).result(10)
    assert log == ["v0", "v.", "n0", "n."]
    monkeypatch.setattr(scheduler_module, "VOICE_LINGER_SECONDS", 0)
    scheduler.call(lambda: None, Rank.IDLE).result(10)
    assert log[-2:] == ["b0", "b."]


def test_a_queue_full_of_background_work_still_takes_a_voice(scheduler):
    first, _ = (scheduler.add(Handle(), Rank.BACKGROUND, counting([], "b", 1)) for _ in range(2))
    with pytest.raises(RequestError) as caught:
        scheduler.add(Handle(), Rank.BACKGROUND, counting([], "b", 1))
    assert caught.value.code == "queue_full"
    first.cancel()
    scheduler.add(Handle(), Rank.BACKGROUND, counting([], "b", 1))
    scheduler.add(Handle(), Rank.VOICE, counting([], "v", 1))
    assert scheduler.requests() == 3


def test_cancelled_work_takes_no_further_step_and_cleans_up(scheduler):
    log, handle = [], Handle()
    scheduler.add(
        handle, Rank.NORMAL, counting(log, "a", 99, lambda step: step and handle.cancel())
    )
    scheduler.start()
    scheduler.call(lambda: None, Rank.IDLE).result(10)
    assert log == ["a0", "a1", "a."]


def test_paused_work_lets_less_urgent_work_run_and_can_be_cancelled(scheduler):
    closed = threading.Event()

    def sleeper():
        try:
            yield 3600
        finally:
            closed.set()

    handle = scheduler.add(Handle(), Rank.JOB, sleeper())
    scheduler.start()
    assert scheduler.call(lambda: "ran", Rank.IDLE).result(10) == "ran"
    handle.cancel()
    assert closed.wait(10)


def test_a_failure_stays_with_its_work_and_its_words_stay_out_of_the_log(scheduler, caplog):
    words = "unlock the " + "back door"
    scheduler.start()
    with pytest.raises(ValueError, match=words):
        scheduler.call(lambda: int(words)).result(10)
    assert scheduler.call(lambda: 7).result(10) == 7
    assert "ValueError" in caplog.text
    assert words not in caplog.text


def test_a_stuck_step_is_unhealthy_until_it_ends(scheduler, monkeypatch):
    monkeypatch.setattr(scheduler_module, "STUCK_SECONDS", 0.05)
    release = threading.Event()
    scheduler.start()
    scheduler.call(release.wait)
    until(lambda: not scheduler.healthy)
    release.set()
    until(lambda: scheduler.healthy)


def test_stopping_fails_open_work_then_saves():
    scheduler, log = Scheduler(2, threading.Event()), []
    handle = scheduler.add(Handle(), Rank.NORMAL, counting(log, "a", 10**9))
    scheduler.start()
    until(lambda: log)
    scheduler.stop(lambda: log.append("saved"), 10)
    assert handle.future.exception().code == "not_ready"
    assert log[-2:] == ["a.", "saved"]
    with pytest.raises(RequestError, match="stopping"):
        scheduler.call(lambda: None)
