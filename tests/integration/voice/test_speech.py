"""Only speech is spoken, however the reply is cut into chunks."""

import asyncio
from itertools import pairwise

import pytest
from homeassistant.components import conversation
from homeassistant.helpers import chat_session
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.specllm.voice.say.speech import SpeechFilter
from tests.integration.helpers import until

SEEDED = settings(derandomize=True, deadline=None, max_examples=200, database=None)
WORDS = ["Küche", "Спальня", "客厅", "-3.5", "°C", "50%", "it's", "light(s)", "a_b", "3*4", "<5"]
NOISE = [
    "<think>a plan\n</think>",
    '<tool_call>{"name": "x"}</tool_call>',
    'turn_on(name="A (big) \\"lamp)")',
    'open(name="Gate")',
    '{"name": "open", "arguments": {"name": "}"}}',
    "</think>",
    "<|im_end|>",
    "**",
    "```json",
    "👍🏽",
    "👨‍👩‍👧",
    "☀️",
]


def spoken(*chunks):
    speech = SpeechFilter(["open"])
    return "".join(map(speech.feed, chunks)) + speech.finish()


def cut(text, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=12)))
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


@pytest.mark.parametrize(
    ("reply", "speech"),
    [
        ("-3.5 °C", "-3.5 °C"),
        ("## Now\n- **Hall**: on\n* Porch: -2\n\n> _cold_ 🥶!", "Now. Hall: on. Porch: -2. cold!"),
        ("See [the list](http://x.invalid/a_b) or `this`.", "See the list or this."),
        ("3 * 4 - 2", "3 * 4 - 2"),
        ("はい。**点灯**しました。", "はい。点灯しました。"),
        ("Fine. <think>never closed", "Fine."),
        ('Sure. turn_on(name="cut', "Sure."),
    ],
)
def test_examples(reply, speech):
    assert spoken(reply) == spoken(*reply) == speech


@SEEDED
@given(st.lists(st.sampled_from(WORDS + NOISE)), st.data())
def test_words_stay_and_noise_goes(pieces, data):
    assert spoken(*cut(" ".join(pieces), data)) == " ".join(p for p in pieces if p in WORDS)


@SEEDED
@given(st.lists(st.sampled_from(WORDS + NOISE) | st.text(max_size=6)).map("".join), st.data())
def test_chunking_never_matters(text, data):
    assert spoken(*cut(text, data)) == spoken(text)


async def test_speech_reaches_the_pipeline_before_the_reply_ends(voice):
    heard, rest = [], asyncio.Event()

    async def release():
        await until(lambda: "".join(heard) == "It is -3.5")
        rest.set()

    def listen(_, delta):
        heard.append(delta.get("content") or "")

    releasing = asyncio.create_task(release())
    with (
        chat_session.async_get_chat_session(voice.hass) as session,
        conversation.async_get_chat_log(voice.hass, session, chat_log_delta_listener=listen),
    ):
        voice.conversation_id = session.conversation_id
        said = await voice.say(
            "Hi", speech=["<thi", "nk>hm</think>It is *", "*-3.5** ", rest, "°C."]
        )
    await releasing
    assert said == "".join(heard) == "It is -3.5 °C."
