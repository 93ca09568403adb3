"""What is recorded of a request whose client leaves."""

import threading
from concurrent.futures import CancelledError

import pytest

from specllm.chat.request import ChatRequest
from specllm.models.native import NativeModel
from tests.engine.helpers import Answer, ask, until


def leave_while_writing(engine, **options):
    submitted = threading.Event()

    def hang_up(count):
        if count == 3 and submitted.wait(60):
            answer.handle.cancel()

    answer = Answer(engine, max_tokens=5000, each_token=hang_up, mode="plain", **options)
    submitted.set()
    until(lambda: len(answer.sources) == 3 and not engine.status()["queue_length"])
    engine.erase_lookup().result(60)  # The worker has left that pass.
    return answer


def test_it_is_listed_but_is_no_reply(start):
    engine, heard = start(), []
    reply, totals = ask(engine).figures, engine.status()["totals"]
    engine.subscribe(lambda kind, figures: kind != "status" and heard.append((kind, figures)))
    answer = leave_while_writing(engine, labels={"route_text": "The upstream is down."})
    _, row = engine.recent_replies()
    assert heard == [("abandoned", row)] and row.keys() == reply.keys()
    assert (row["id"], row["finish_reason"]) == (answer.handle.id, "abandoned")
    assert (row["output_tokens"], row["route_text"]) == (3, "The upstream is down.")
    assert "writing" in row["reason_text"] and 0 < row["verify_ms"] < row["total_ms"]
    assert (engine.status()["last_reply"], engine.status()["totals"]) == (reply, totals)


def test_one_that_lost_to_another_reply_is_not_listed(start):
    engine, superseded = start(), threading.Event()
    superseded.set()
    leave_while_writing(engine, unlisted=superseded)
    assert engine.recent_replies() == []


def test_one_that_never_started_spent_its_time_in_the_queue(start):
    engine, gone = start(), threading.Event()
    ahead = Answer(engine, each_token=lambda _: gone.wait(60), priority="voice")
    Answer(engine, "x" * 40).handle.cancel()
    gone.set()
    assert ahead.figures
    row, _ = engine.recent_replies()
    assert row["queue_ms"] == row["total_ms"] > 0 and "waiting" in row["reason_text"]
    assert (row["prompt_tokens"], row["prefill_ms"], row["ttft_ms"]) == (40, 0, None)


def test_one_that_left_during_its_prompt_has_the_prefill_so_far(start, monkeypatch):
    def prefill(model, cache, tokens, give_up, real=NativeModel.prefill):
        if cache.tokens and submitted.wait(60):
            answer.handle.cancel()
        real(model, cache, tokens, give_up)

    engine, submitted = start(), threading.Event()
    monkeypatch.setattr(NativeModel, "prefill", prefill)
    answer = Answer(engine, "Summarise. " * 100)
    submitted.set()
    [row] = until(engine.recent_replies)
    assert row["prefill_ms"] > 0 and "reading the prompt" in row["reason_text"]
    assert (row["output_tokens"], row["ttft_ms"]) == (0, None)


def test_one_that_left_while_its_grammar_was_made_is_listed(start):
    engine, gone = start(), threading.Event()
    gone.set()
    schema = {"type": "object", "properties": {"room": {"type": "string"}}}
    tools = [{"type": "function", "function": {"name": "act", "parameters": schema}}]
    with pytest.raises(CancelledError):
        engine.submit(ChatRequest([{"role": "user", "content": "Hi"}], tools), abandoned=gone)
    assert [row["finish_reason"] for row in engine.recent_replies()] == ["abandoned"]
