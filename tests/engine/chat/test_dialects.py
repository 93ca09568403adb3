"""The call formats of Qwen3.5, Gemma 4 and Ministral, and small templates with their habits."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import validate

from specllm.chat.formats import GemmaCalls, MistralCalls, QwenCalls
from tests.engine.chat.kit import (
    ON,
    SET,
    TAGS,
    TOOLS,
    Bench,
    assistant,
    read,
    result,
    system,
    tool,
    train,
    user,
)

LISTING = (
    "{% for t in tools or [] %}{{ t.function.name }}: {{ t.function.description }};{% endfor %}"
)
# It allows no later system message.
QWEN = (
    LISTING + "{% for m in messages %}"
    "{% if m.role == 'system' and not loop.first %}{{ raise_exception('late') }}{% endif %}"
    "<|im_start|>{{ 'result' if m.role == 'tool' else m.role }} {{ m.content }}"
    "{% for c in m.tool_calls or [] %}{% for k, v in c.function.arguments.items() %}"
    "({{ c.function.name }}<parameter={{ k }}>{{ v }}){% endfor %}{% endfor %}"
    "<|im_end|>{% endfor %}"
)
# It shows a result only after the call that has its ID.
GEMMA = (
    LISTING + "{% for m in messages if m.role != 'tool' %}<|im_start|>{{ m.role }} {{ m.content }}"
    "{% for c in m.tool_calls or [] %}{% for v in c.function.arguments.values() %}"
    '({{ c.function.name }}<|"|>{{ v }}<|"|>){% endfor %}'
    "{% for r in messages if r.tool_call_id == c.id %}<|tool_response>{{ r.content }}{% endfor %}"
    "{% endfor %}<|im_end|>{% endfor %}"
)
# It insists on turns, and does not count an assistant's calls as one.
MISTRAL = (
    LISTING + "{% for m in messages if m.role in ('user', 'assistant') and not m.tool_calls %}"
    "{% if m.role != loop.cycle('user', 'assistant') %}{{ raise_exception('turns') }}{% endif %}"
    "{% endfor %}{% for m in messages %}"
    "{% if m.role == 'system' and not loop.first %}{{ raise_exception('late') }}{% endif %}"
    "{{ 'result' if m.role == 'tool' else m.role }} {{ m.content }}"
    "{% for c in m.tool_calls or [] %}"
    "({{ c.function.name }}[ARGS]{{ c.function.arguments | tojson }})"
    "{% endfor %}<|im_end|>{% endfor %}"
)
CHANNEL = ["<|channel>", "<channel|>", "<|tool_response>"]
DIALECTS = {
    "qwen": (QwenCalls(), QWEN, TAGS),
    "gemma": (GemmaCalls(), GEMMA, [*GemmaCalls.tags, *CHANNEL]),
    "mistral": (MistralCalls(), MISTRAL, list(MistralCalls.tags)),
}
WRITTEN = {
    "qwen": f"<tool_call>\n<function={SET}>\n<parameter=name>\nKüche\n</parameter>\n"
    "<parameter=brightness>\n30\n</parameter>\n</function>\n</tool_call>",
    "gemma": f'<|tool_call>call:{SET}{{name:<|"|>Küche<|"|>,brightness:30}}<tool_call|>',
    "mistral": f'[TOOL_CALLS]{SET}[ARGS]{{"name": "Küche", "brightness": 30}}',
}
NESTED = tool(
    "plan",
    {
        "note": {"type": "string", "maxLength": 12},
        "level": {
            "anyOf": [{"enum": ["up", "5"]}, {"type": "integer", "minimum": 6, "maximum": 9}]
        },
        "loud": {"type": ["boolean", "null"]},
        "rooms": {"type": "array", "items": {"enum": ["a:b", "c,d"]}, "minItems": 1, "maxItems": 3},
        "where": {
            "type": "object",
            "properties": {"floor": {"enum": [1, 2]}, "side": {"$ref": "#/$defs/side"}},
            "required": ["side"],
            "additionalProperties": False,
        },
    },
    required=["level"],
    **{"$defs": {"side": {"enum": ["left", "right"]}}},
)
NATIVE = {"tool_format": "native"}


@pytest.fixture(scope="module", params=DIALECTS)
def dialect(request, tmp_path_factory):
    syntax, template, tags = DIALECTS[request.param]
    bench = Bench(tmp_path_factory.mktemp("dialect"), template, train(tags=tags))
    bench.syntax, bench.written = syntax, WRITTEN[request.param]
    return bench


def test_a_call_as_the_family_writes_it_is_allowed_and_read(dialect):
    call = (SET, {"name": "Küche", "brightness": 30})
    assert dialect.syntax.write(*call) == dialect.written
    second = dialect.syntax.write("llm__GetDateTime", {})
    for reply, text, calls in (
        (dialect.written, "", [call]),
        (f"Sure.{dialect.written}\n{second}", "Sure.", [call, ("llm__GetDateTime", {})]),
        ("turn_on(it)\nno call", "turn_on(it)\nno call", []),
    ):
        assert dialect.allows(reply, "Hello", TOOLS, **NATIVE)
        assert dialect.read(reply, "Hello", TOOLS, **NATIVE) == (text, "", calls)
    assert dialect.read(dialect.written[:-12], "Hello", TOOLS, **NATIVE) == ("", "", [])


@pytest.mark.parametrize(
    "arguments", [{"name": "Attic"}, {"brightness": 5}, {"name": "Küche", "brightness": 101}]
)
def test_a_call_that_breaks_the_schema_is_not_allowed(dialect, arguments):
    assert not dialect.allows(dialect.syntax.write(SET, arguments), "Hello", TOOLS, **NATIVE)


@pytest.mark.parametrize(
    "arguments",
    [
        {"level": "5", "note": "42"},
        {"level": 7, "note": 'a: "b",\n}'},
        {"note": "", "loud": False, "level": "up"},
        {"level": 6, "loud": None, "rooms": ["c,d", "a:b"], "where": {"floor": 2, "side": "left"}},
    ],
)
def test_values_of_every_kind_come_back_as_they_were(dialect, arguments):
    reply = dialect.syntax.write("plan", arguments)
    assert dialect.allows(reply, "Hello", [NESTED], **NATIVE)
    assert dialect.read(reply, "Hello", [NESTED], **NATIVE)[2] == [("plan", arguments)]


def test_whatever_the_grammar_lets_through_is_a_valid_call(dialect):
    @settings(max_examples=25)
    @given(st.randoms(use_true_random=True))
    def check(random):
        options = {"tool_choice": "required", "parallel_tool_calls": False}
        prepared, tokens = dialect.prepare("Hello", [NESTED], **NATIVE, **options), []
        while not (mask := prepared.constraint.mask())[dialect.end]:
            tokens.append(int(random.choice(mask.nonzero()[0])))
            prepared.constraint.advance(tokens[-1])
        ((_, arguments),) = read(prepared.parser, tokens)[2]
        validate(arguments, NESTED["function"]["parameters"])

    check()


def test_the_template_shows_tools_calls_and_results_and_text_stays_text(dialect):
    def prompt(text):
        messages = [user("a"), assistant(None, (ON, {"name": text})), result(f"fine {text}")]
        return dialect.prepare(messages, [tool(ON, {"name": {}}, f"Acts {text}")], **NATIVE).prompt

    shown = dialect.tokenizer.decode(prompt("Lamp"), False)
    assert f"{ON}: Acts Lamp;" in shown and f"({ON}" in shown and "fine Lamp" in shown
    controls = set(dialect.codec.vocabulary.controls.values())
    plain, spelling = (prompt(text) for text in ("Lamp", "".join(dialect.syntax.tags)))
    assert [t for t in spelling if t in controls] == [t for t in plain if t in controls]


@pytest.mark.parametrize("tool_format", ["compact", "native"])
def test_a_voice_conversation_loses_no_message(dialect, tool_format):
    example, call = assistant(None, (ON, {"name": "one"})), assistant(None, (ON, {"name": "four"}))
    messages = [system("zero"), user("a"), example, system("two"), user("three"), call]
    messages += [result("five"), system("six"), user("seven"), assistant("eight"), user("nine")]
    shown = dialect.prompt(messages, TOOLS, tool_format=tool_format)
    words = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    assert sorted(words, key=shown.rindex) == words


def test_gemma_thinks_in_a_channel_and_stops_for_a_result(tmp_path):
    bench = Bench(tmp_path, GEMMA, train(tags=DIALECTS["gemma"][2]))
    reply = f"<|channel>thought\nHm.\n<channel|>{WRITTEN['gemma']}"
    assert bench.allows(reply, "Hello", TOOLS, thinking=True, **NATIVE)
    assert bench.read(reply, "Hello", TOOLS, thinking=True, **NATIVE)[:2] == ("", "Hm.")
    assert bench.tokenizer.token_to_id("<|tool_response>") in bench.codec.end_tokens
