"""What the list of requests says of waits and failures."""

import json

import pytest

from harness.serving import CHAT, content, question
from specllm.upstream.policy.patience import HEDGE_SECONDS
from tests.engine.upstream.pretender import Whole
from tests.engine.upstream.steps import last_row, newest_row, stream, words

WORDS = "the-key-is-under-the-mat"
PARTS = ("upstream_wait_ms", "queue_ms", "prefill_ms", "decode_ms")


def test_the_wait_for_a_silent_upstream_is_part_of_the_total(home, far):
    assert home.chat()["specllm"]["upstream_wait_ms"] == 0
    far.reply = [far.thaw]
    reply = home.chat()
    row = last_row(home, reply["id"])
    assert row == reply["specllm"]
    assert row["ttft_ms"] > row["upstream_wait_ms"] >= 1000 * HEDGE_SECONDS
    assert sum(row[part] for part in PARTS) <= row["total_ms"]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        (CHAT, question(WORDS), "The upstream refused the request."),
        ("/v1/responses", {"input": WORDS}, "The upstream refused the request."),
        (CHAT, question(**{WORDS: 1}), "does not support"),
        (CHAT, question(model=WORDS, specllm={"route": "local"}), "model"),
        ("/v1/responses", {"input": [{"role": WORDS, "content": ""}]}, "not valid"),
    ],
)
def test_a_request_that_fails_has_one_row_with_the_cause_and_no_words(bare, far, path, body, cause):
    far.reply = Whole(400, {"error": f"Cannot read {WORDS}"})
    assert not bare.post(CHAT, question(temperature=-1)).ok
    before, totals = newest_row(bare), bare.status()["totals"]
    assert not bare.post(path, body).ok
    *_, earlier, row = bare.get("/api/requests").json()["requests"]
    assert earlier == before and bare.status()["totals"] == totals
    assert row["finish_reason"] == "error" and cause in row["error"]
    assert WORDS not in json.dumps(row)
    assert 'finish_reason="error"' in bare.get("/metrics").text


def test_a_failure_that_the_local_model_makes_good_is_one_reply(home, far):
    far.reply = Whole(500)
    first, second = home.chat()["specllm"], home.chat()["specllm"]
    assert home.get("/api/requests").json()["requests"][-2:] == [first, second]
    assert second["error"] is None


def test_a_local_reply_that_is_cut_inside_a_character_ends_cleanly(home):
    tail = {"specllm": {"route": "local", "trace": True}, "max_tokens": 3}
    schema = {"type": "json_schema", "json_schema": {"schema": {"const": "𓀀𓀁𓀂"}}}
    reply = home.chat(response_format=schema, **tail)
    assert (content(reply), reply["choices"][0]["finish_reason"]) == ('"', "length")
    pieces = list(stream(home, response_format=schema, **tail))
    assert words(pieces) == '"' and "ufffd" not in json.dumps(pieces)
