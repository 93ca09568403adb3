"""Work that could take the machine's memory, or a voice command's turn, does neither."""

import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor

import pytest

from specllm.chat import codec
from specllm.chat.checkpoints import checkpoint
from specllm.chat.request import ChatRequest
from specllm.errors import RequestError
from specllm.registry import speed
from specllm.runtime import preparation
from specllm.settings import MIB
from tests.engine.helpers import Answer, ask, status_becomes, until

SLOW = ChatRequest([{"role": "user", "content": "slow"}])


def test_a_reply_with_no_limit_ends_before_its_cache_takes_the_reserve(start, machine):
    engine = start(memory_reserve=1)

    def grow(count):
        free_mb = 1.9 - count * 256 / MIB  # The tiny model's cache takes 256 bytes a token.
        if machine.free_mb - free_mb > 0.01:
            machine.free_mb, sampled = free_mb, machine.samples
            until(lambda: machine.samples > sampled + 1)

    figures = ask(engine, max_tokens=None, each_token=grow, mode="plain").figures
    assert (figures["finish_reason"], figures["reason"]) == ("length", "memory_low")
    assert 1 < machine.free_mb < 1.1 and "keep the reserve" in figures["reason_text"]


def test_a_short_reply_is_whole_even_inside_the_reserve(start, machine):
    engine = start()
    machine.free_mb = 100
    status_becomes(engine, reason="memory_low")
    assert ask(engine, max_tokens=300).figures["output_tokens"] == 300


def test_the_machine_is_measured_only_when_there_is_memory_to_spare(start, machine, monkeypatch):
    engine, sizes = start(), []
    monkeypatch.setattr(speed.kernels, "read_bandwidth", lambda size: sizes.append(size) or 1e10)
    machine.free_mb = 900
    assert engine.list_models()["models"][0]["command_seconds"] is None and sizes == []
    machine.free_mb = 1000
    assert engine.list_models()["models"][0]["command_seconds"] > 0
    assert 0 < sum(sizes) < 200 * MIB


def test_a_voice_command_interrupts_the_measurement(start, monkeypatch):
    def read_bandwidth(size):
        voices.append(Answer(engine, priority="voice"))
        return 1e10

    def quantise(*args, real=speed.kernels.quantise):
        answered.append(voices[0].handle.future.done())
        return real(*args)

    engine, voices, answered = start(), [], []
    monkeypatch.setattr(speed.kernels, "read_bandwidth", read_bandwidth)
    monkeypatch.setattr(speed.kernels, "quantise", quantise)
    engine.list_models()
    assert answered == [True]


@pytest.fixture
def rounds(monkeypatch):
    """Makes the preparation of SLOW endless. The list grows for as long as that is working."""
    rounds = []

    def read_messages(messages, real=codec.read_messages, **options):
        while messages is SLOW.messages:
            checkpoint()
            rounds.append(None)
        return real(messages, **options)

    monkeypatch.setattr(codec, "read_messages", read_messages)
    monkeypatch.setattr(preparation, "BRIEF_SECONDS", 0)
    monkeypatch.setattr(preparation, "LIMIT_SECONDS", 120)
    return rounds


def test_a_preparation_has_a_time_limit(start, rounds, monkeypatch):
    monkeypatch.setattr(preparation, "LIMIT_SECONDS", 0.05)
    with pytest.raises(RequestError, match=r"limit of 0\.05 s"):
        start().submit(SLOW)


def test_a_preparation_pauses_for_a_voice_and_stops_when_it_is_abandoned(start, rounds):
    def watch(count):
        time.sleep(0.005)
        seen.append(len(rounds))

    engine, abandoned, seen = start(), threading.Event(), []
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(engine.submit, SLOW, priority="background", abandoned=abandoned)
        until(lambda: rounds)
        ask(engine, each_token=watch, priority="voice")
        assert seen[-1] - seen[0] <= 1  # The round that had begun.
        until(lambda: len(rounds) > seen[-1])
        abandoned.set()
        assert isinstance(slow.exception(60), CancelledError)


def test_closing_the_engine_stops_a_preparation(start, rounds):
    engine = start()
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(engine.pin_prefix, SLOW, "home")
        until(lambda: rounds)
        engine.close()
        assert slow.exception(60).code == "not_ready"
