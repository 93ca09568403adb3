import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from specllm.chat.events import Content
from specllm.chat.formats import FORMATS
from specllm.chat.request import TextRequest
from tests.engine.chat import kit
from tests.engine.chat.kit import OFF, ON, TOOLS, Bench

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
PIECES = ["turn_on(", "name=", '"', ")", ", ", "\n", "1", "[", "\\", "NaN", "é", *kit.TAGS]


@given(st.text(st.sampled_from("Küche Спальня 客厅 👩‍🍳\n")))
def test_the_stream_joined_is_the_reply(bench, text):
    assert bench.read(text)[0] == bench.read(text, tools=TOOLS)[0] == text


@given(st.lists(st.integers(0, 258)))
def test_any_tokens_stream_as_they_decode(bench, tokens):
    parser = bench.codec.prepare(TextRequest("a")).parser
    assert kit.read(parser, tokens)[0] == bench.codec.decode(tokens)


@given(st.text("ab é\n"), st.lists(st.text("ab é\n", min_size=1, max_size=3), max_size=3))
def test_the_reply_ends_before_the_first_stop_string(bench, text, stops):
    ends = [(text.find(stop) + len(stop), text.find(stop)) for stop in stops if stop in text]
    parser = bench.prepare(stop=stops).parser
    assert kit.read(parser, bench.tokens(text))[0] == (text[: min(ends)[1]] if ends else text)
    assert parser.stopped == bool(ends)


def test_text_is_not_held_back_needlessly(bench):
    parser = bench.prepare(tools=TOOLS, stop=["END"]).parser
    assert parser.feed(*bench.tokens("Sure")) == [Content("Sure")]


@pytest.mark.parametrize("tags", [kit.TAGS, []])
def test_reasoning_comes_apart(tmp_path, tags):
    bench = Bench(tmp_path, tokenizer=kit.train(tags=tags))
    reply = "<think>\nturn_off()\n\nor on?\n</think>\n\nYes.\nturn_on()"
    assert bench.read(reply, tools=TOOLS, thinking=True, stop=["or"]) == (
        "Yes.",
        "turn_off()\n\nor on?",
        [(ON, {})],
    )
    assert bench.read("<think>cut off", thinking=True) == ("", "cut off", [])


def test_a_template_that_always_opens_a_thought(tmp_path):
    bench = Bench(tmp_path, "{% for m in messages %}{{ m.content }}{% endfor %}<think>\n")
    assert bench.prompt().endswith("</think>\n\n")
    assert bench.read("Hm</think>Yes", thinking=True) == ("Yes", "Hm", [])


def test_a_cut_call_is_dropped_wherever_it_is_cut(bench):
    tokens = bench.tokens('turn_on()\nturn_off(name="a)", domain=["fan"])')
    for size in range(len(bench.tokens("turn_on()")), len(tokens)):
        assert kit.read(bench.prepare(tools=TOOLS).parser, tokens[:size]) == ("", "", [(ON, {})])


def test_repeats_and_talk_after_calls_end_the_reply(bench):
    for tail in ("turn_on()\nturn_on()", "Done"):
        parser = bench.prepare(tools=TOOLS).parser
        tokens = bench.tokens(f"turn_on()\nturn_off()\n{tail}")
        assert kit.read(parser, tokens) == ("", "", [(ON, {}), (OFF, {})])
        assert parser.stopped


def test_a_spelled_tag_is_content(bench):
    text = "<think>Use <tool_call> for calls"
    parser = bench.prepare(tools=TOOLS).parser
    assert kit.read(parser, bench.codec.encode(text)) == (text, "", [])


@given(st.sampled_from(list(FORMATS.values())), st.dictionaries(st.text(), values, max_size=4))
def test_a_call_reads_back_as_written_and_only_when_whole(syntax, arguments):
    text = syntax.write("f", arguments).removeprefix(syntax.head("f"))
    assert json.loads(syntax.parse(text).to_json()) == arguments
    assert not any(syntax.parse(text[:size]).closed for size in range(len(text)))


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_the_reader_survives_text_that_no_grammar_held(bench, text):
    content, reasoning, calls = bench.read("turn_on(" * (len(text) % 2) + text, tools=TOOLS)
    json.dumps([content, reasoning, calls], ensure_ascii=False, allow_nan=False).encode()
