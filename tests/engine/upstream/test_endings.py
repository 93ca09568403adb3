"""Replies that are cut, garbled or spent on reasoning never pass for good ones."""

import json

import pytest

from harness.serving import CHAT, chunks, content, question, refusal
from specllm.errors import RequestError
from specllm.upstream import reading
from specllm.upstream.reply_text import InlineThought
from specllm.upstream.translation import Outgoing
from tests.engine.upstream.pretender import Whole, calls, delta, says
from tests.engine.upstream.steps import DOOR, first_words, last_row, side, stream, words

THOUGHT = delta(reasoning="Let me see.")


@pytest.mark.parametrize("ending", ["abort", "error", "content_filter", "repetition", None])
def test_a_reply_that_the_server_cut_is_not_called_whole(home, bare, far, ending):
    far.reply = [delta(content="Do unlock"), delta(ending)]
    assert side(home.chat()) == "local"
    assert bare.post(CHAT, question()).status_code in (502, 503)
    far.reply.insert(1, far.thaw)
    pieces = stream(bare)
    request_id = next(pieces)["id"]
    assert first_words(pieces) == "Do unlock"
    far.thaw.set()
    assert [list(piece) for piece in pieces] == [["error"]]
    row = last_row(bare, request_id)
    assert (row["finish_reason"], row["output_tokens"]) == ("error", 1)


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        (["a\ud83d", "\ude00b"], "a😀b"),
        (["a\ud83d", "b\ude00"], "ab"),
        (["a", "\ud83d"], "a"),
        (["灯\ufffd", "\ufffd"], "灯"),
        (["a\ufffd", "b"], "a\ufffdb"),
    ],
    ids=ascii,
)
def test_text_has_only_whole_characters(bare, far, pieces, text):
    far.reply = says(*pieces)
    assert content(bare.chat()) == words(stream(bare)) == text


def test_half_a_character_reaches_no_client_by_another_way(bare, far):
    far.reply = calls("unlock", {"door": "\ud83d"})
    refusal(bare.post(CHAT, question(tools=[DOOR | {"function": {"name": "unlock"}}])), 422)
    far.reply = says(json.dumps({"door": "\ud83d"}))
    refusal(bare.post(CHAT, question(response_format={"type": "json_object"})), 422)
    far.reply = says("a\ud83d")
    far.reply[0]["choices"][0]["logprobs"] = {"content": [{"token": "a\ud83d", "logprob": -1}]}
    assert content(bare.chat(logprobs=True)) == "a"
    far.routes["/v1/models"] = Whole(200, {"data": [{"id": "big\ud83d"}]})
    assert bare.post("/api/upstream/test", {"upstream": far.url}).json()["models"] == ["big"]


def test_reasoning_is_passed_on_only_when_it_was_asked_for(bare, far):
    far.reply = [THOUGHT, *says("Yes.")]
    assert "reasoning_content" not in bare.chat()["choices"][0]["message"]
    assert bare.chat(think=True)["choices"][0]["message"]["reasoning_content"] == "Let me see."
    far.reply = says("<th", "ink>Say no?</thi", "nk>\n\n", "Yes.")
    assert content(bare.chat()) == "Yes."


@pytest.mark.parametrize(
    ("text", "kept"),
    [("\n<think>a < b</think>\n\nYes <think>", "Yes <think>"), ("<b>Yes", "<b>Yes"), (" <", " <")],
)
def test_an_inline_thought_is_found_however_it_is_cut(text, kept):
    for size in range(1, len(text) + 1):
        inline = InlineThought()
        passed = [inline.feed(text[at : at + size]) for at in range(0, len(text), size)]
        assert "".join(passed) + inline.held == kept


def test_the_local_model_answers_while_the_upstream_reasons(home, far):
    far.reply = [THOUGHT, far.thaw]
    figures = list(stream(home))[-1]["specllm"]
    assert figures["route_text"] == "The upstream began by reasoning."
    assert figures["served_by"] == "local"


@pytest.mark.parametrize("rest", [[], calls("unlock", {})[:1]], ids=["nothing", "half a call"])
def test_tokens_spent_on_reasoning_are_an_error_and_no_empty_answer(bare, far, rest):
    far.reply = [THOUGHT, *rest, delta("length")]
    error = refusal(bare.post(CHAT, question(tools=[DOOR], tool_choice="required")), 502)
    assert "reasoning" in error["message"]


def test_only_a_voice_gives_up_on_long_reasoning(monkeypatch):
    monkeypatch.setattr(reading, "VOICE_REASONING_SECONDS", -1)

    def feed(is_voice):
        outgoing = Outgoing("", b"", hides_thoughts=True, is_voice=is_voice)
        return reading.ChunkReader(outgoing, trace=False).feed(THOUGHT)

    assert feed(False) == []
    with pytest.raises(RequestError, match="too long for a spoken answer"):
        feed(True)


@pytest.mark.parametrize(
    ("far", "token", "status"),
    [
        ("vllm", {"logprob": -9999.0}, 502),
        ("vllm", {"logprob": 0.0}, 200),
        ("llamacpp", {"logprob": 0.0, "top_logprobs": []}, 502),
        ("llamacpp", {"logprob": 0.0, "top_logprobs": [{"token": "Yes", "logprob": 0.0}]}, 200),
    ],
    indirect=["far"],
)
def test_placeholder_odds_are_not_taken_for_real_ones(bare, far, token, status):
    far.reply = says("Yes")
    far.reply[0]["choices"][0]["logprobs"] = {"content": [{"token": "Yes", **token}]}
    response = bare.post(CHAT, question(logprobs=True))
    assert response.status_code == status
    if response.ok:
        assert response.json()["choices"][0]["logprobs"]["content"][0]["top_logprobs"] == []


def test_an_error_inside_a_responses_stream_names_that_routes_fields(bare, far):
    far.reply = [delta(content="From "), far.thaw, {"error": "max_tokens is too large"}]
    events = chunks(bare.post("/v1/responses", {"input": "Hi", "stream": True}, stream=True))
    next(events)
    far.thaw.set()
    (error,) = (event for event in events if event["type"] == "error")
    assert "max_output_tokens is too large" in error["message"]
