"""Who answers, and what a client sees when the upstream fails."""

import re

import pytest

from harness.serving import CHAT, content, question, refusal, wait_for
from specllm.upstream.policy.sides import LONG_CHARACTERS
from tests.engine.upstream.pretender import DROP, Pretender, Whole, delta, says
from tests.engine.upstream.steps import (
    change,
    first_words,
    last_row,
    side,
    stream,
    wait_until,
    words,
)

IMAGE = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "A" * 3_000_000}}
LOOK = [{"role": "user", "content": [{"type": "text", "text": "Who is there?"}, IMAGE]}]


def local_text(home):
    return content(home.chat(specllm={"route": "local"}))


def test_the_upstream_answers_and_the_figures_say_so(home, far):
    reply = home.chat()
    assert (content(reply), reply["model"], side(reply)) == ("From afar.", "big", "upstream")
    assert reply["usage"]["total_tokens"] == 13
    assert last_row(home, reply["id"])["tokens_per_second"] > 0
    assert words(stream(home)) == "From afar."


@pytest.mark.parametrize(
    ("use", "extras", "expected"),
    [
        ("all", {"route": "local"}, "local"),
        ("heavy", {}, "local"),
        ("heavy", {"heavy": True}, "upstream"),
        ("heavy", {"route": "upstream"}, "upstream"),
        ("none", {"heavy": True}, "local"),
        ("none", {"route": "upstream"}, "upstream"),
    ],
)
def test_words_leave_only_as_chosen(home, far, use, extras, expected):
    change(home, upstream_use=use)
    assert side(home.chat(specllm=extras)) == expected
    assert len(far.asked) == (expected == "upstream")


def test_a_long_request_is_heavy_unless_it_is_a_voices(bare, far):
    change(bare, upstream_use="heavy")
    long = "x" * (LONG_CHARACTERS + 1)
    assert side(bare.chat(long)) == "upstream"
    assert not bare.post(CHAT, question(long, specllm={"priority": "voice"})).ok
    assert len(far.asked) == 1


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize(
    "reply",
    [
        Whole(503, {"error": {"message": "Loading model"}}),
        Whole(429),
        Whole(500, "<html>"),
        Whole(400, {"error": "too long"}),
        [DROP],
        [],
        [delta("abort")],
        [delta(reasoning="Hmm"), delta("length")],
        [b"not JSON"],
        [{"error": {"message": "out of memory"}}],
        "silent",
    ],
    ids=str,
)
def test_the_local_model_answers_for_an_upstream_that_does_not(home, far, reply, streamed):
    far.reply = [far.thaw] if reply == "silent" else reply
    pieces = list(stream(home)) if streamed else [home.chat()]
    text = words(pieces) if streamed else content(pieces[0])
    assert (text, side(pieces[-1])) == (local_text(home), "local")
    assert last_row(home, pieces[-1]["id"])["route_text"].startswith("The upstream ")


def test_requests_do_not_queue_behind_a_slow_start_which_is_left_to_finish(home, far):
    far.reply = [far.thaw, *says("Awake.")]
    assert [side(home.chat()) for _ in range(2)] == ["local", "local"]
    assert len(far.asked) == 1
    far.thaw.set()
    wait_for(lambda: content(home.chat()) == "Awake.", "the upstream to be used again")


def test_a_stream_that_breaks_ends_in_an_error_and_is_not_spliced(home, far):
    far.reply = [delta(content="From "), far.thaw, DROP]
    pieces = stream(home)
    assert first_words(pieces) == "From "
    far.thaw.set()
    assert [piece["error"]["code"] for piece in pieces] == ["upstream_unavailable"]
    assert len(far.asked) == 1


def test_a_whole_reply_that_breaks_is_all_the_local_models(home, far):
    far.reply = [delta(content="From "), DROP]
    assert content(home.chat()) == local_text(home)


def test_an_upstream_that_is_down_is_not_asked_until_it_returns(home, far):
    listed, far.routes["/v1/models"] = far.routes["/v1/models"], Whole(503)
    change(home, upstream_use="all")  # A change has it probed at once.
    wait_until(home, "down")
    assert home.chat()["specllm"]["route_text"] == "The upstream is down." and not far.asked
    far.routes["/v1/models"] = listed
    wait_until(home, "up")
    assert side(home.chat()) == "upstream"


def test_with_no_local_model_the_upstreams_failure_is_the_answer(bare, far):
    assert content(bare.chat()) == "From afar."
    far.reply = Whole(400, {"error": {"message": "The prompt is too long."}})
    assert "The prompt is too long" in refusal(bare.post(CHAT, question()), 400)["message"]
    assert "too long" in bare.status()["upstream"]["error"]
    with Pretender() as gone:
        pass
    change(bare, upstream=gone.url)
    assert "is off" in refusal(bare.post(CHAT, question()), 503)["message"]


@pytest.mark.parametrize("route", ["local", "upstream"])
def test_a_request_that_is_not_counted_is_served_and_leaves_no_record(home, far, route):
    last_row(home, home.chat(specllm={"route": route})["id"])
    before = home.status()["totals"]["requests"]
    uncounted = home.chat(specllm={"route": route, "counted": False})
    assert side(uncounted) == route and content(uncounted)
    assert home.status()["last_reply"]["id"] != uncounted["id"]
    last_row(home, home.chat(specllm={"route": route, "counted": None})["id"])
    assert home.status()["totals"]["requests"] == before + 1
    assert uncounted["id"] not in home.get("/api/requests").text
    # The metrics are counted from the reply events.
    replies = re.findall(r"^specllm_replies_total\S* (\S+)", home.get("/metrics").text, re.M)
    assert sum(map(float, replies)) == before + 1


def test_a_client_that_leaves_is_listed_as_abandoned(bare, far):
    far.reply = [delta(content="From "), far.thaw]
    pieces = stream(bare)
    request_id = next(pieces)["id"]
    pieces.close()
    row = last_row(bare, request_id)
    assert (row["finish_reason"], row["served_by"]) == ("abandoned", "upstream")


def test_an_image_goes_to_the_upstream_or_the_error_says_why_not(home, far):
    change(home, upstream_use="heavy")
    assert side(home.chat(messages=LOOK)) == "upstream"
    assert far.asked[0].body["messages"] == LOOK
    small = [{"role": "user", "content": [IMAGE | {"image_url": {"url": "data:,"}}]}]
    for settings, cause in ({"upstream_use": "none"}, "nothing"), ({"upstream": None}, "none is"):
        change(home, **settings)
        error = refusal(home.post(CHAT, question(messages=small)), 400)
        assert error["code"] == "needs_upstream" and cause in error["message"]
    assert "upstream" in home.post(CHAT, question(messages=LOOK)).json()["error"]["message"]


def test_both_sides_models_are_listed_and_can_be_named(home, far, tiny_folder):
    cards = home.get("/v1/models").json()["data"]
    assert [card["id"] for card in cards] == [str(tiny_folder), "big"]
    assert [card["max_model_len"] for card in cards] == [home.status()["context"], 32768]
    change(home, upstream_use="heavy")
    assert [side(home.chat(model=card["id"])) for card in cards] == ["local", "upstream"]


def test_an_engine_that_is_its_own_upstream_says_so(home):
    change(home, upstream=home.url, upstream_use="all")
    wait_until(home, "down")
    assert "leads back" in home.status()["upstream"]["error"]
    assert side(home.chat()) == "local"


def test_vllms_counters_give_each_reply_its_acceptance_rate(bare, far):
    rates = []
    for drafted, accepted in (100, 50), (110, 59):
        lines = (
            f'vllm:spec_decode_num_{kind}_tokens_total{{engine="0",model_name="big"}} {count}.0'
            for kind, count in (("draft", drafted), ("accepted", accepted))
        )
        far.routes["/metrics"] = Whole(200, "\n".join(lines))
        rates.append(last_row(bare, bare.chat()["id"])["acceptance_rate"])
    assert rates == [0.5, 0.9]
