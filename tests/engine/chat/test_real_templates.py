"""Qwen3.5 and Gemma 4 with their makers' chat templates, against what transformers renders."""

import json
import subprocess
import sys
import tempfile
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from transformers.utils.chat_template_utils import render_jinja_template

from harness.process import ROOT
from specllm.chat.codec import Codec
from specllm.chat.request import ChatRequest
from tests.engine.chat.kit import (
    COUNT,
    ON,
    SET,
    TAGS,
    TEXT,
    TOOLS,
    Bench,
    assistant,
    result,
    system,
    tool,
    train,
    user,
)

QWEN_TAGS = [*TAGS, "<tool_response>", "</tool_response>"]
PAIRS = ("turn", "channel", "tool", "tool_call", "tool_response")
GEMMA_TAGS = ["<bos>", "<|think|>", '<|"|>', *(t for n in PAIRS for t in (f"<|{n}>", f"<{n}|>"))]
# Gemma's are the first and the latest for E2B and E4B, and the latest for the larger ones.
TEMPLATES = ["qwen3_5_think", "qwen3_5_nothink", "gemma4_v2", "gemma4_v5", "gemma4_v10"]
NATIVE = {"tool_format": "native"}
WHERE = {"type": "object", "properties": {"floor": COUNT, "side": TEXT}}
PROPERTIES = {"brightness": COUNT, "fade": {"type": "boolean"}, "name": TEXT}
PROPERTIES |= {"rooms": {"type": "array", "items": TEXT}, "where": WHERE}
DIM = tool(SET, PROPERTIES, "Dims a light", required=["name"])
ARGUMENTS = {"brightness": 30, "fade": True, "name": 'Küche "2"', "rooms": ["a", "b, c"]}
ARGUMENTS |= {"where": {"floor": 1, "side": "left"}}
ASKED = [system("Be brief."), user("Dim it.")]
CALLED = [*ASKED, assistant("", (SET, ARGUMENTS)), result("done")]
TALKED = [*ASKED, assistant("Which one?"), user("The lamp.")]


@pytest.fixture(scope="module")
def templates():
    """The trl package is installed apart and never imported, so it needs no pandas or pyarrow."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    (wanted,) = project["dependency-groups"]["templates"]
    folder = ROOT / ".cache" / wanted.replace("==", "-")
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile"]
            subprocess.run([*pip, "--target", f"{scratch}/new", wanted], check=True)
            with suppress(OSError):  # Another worker was first.
                Path(scratch, "new").rename(folder)
    return folder / "trl/chat_templates"


@pytest.fixture(scope="module", params=TEMPLATES)
def real(request, templates, tmp_path_factory):
    source, folder = (
        (templates / f"{request.param}.jinja").read_text(),
        tmp_path_factory.mktemp("t"),
    )
    is_qwen = request.param.startswith("qwen")
    bench = Bench(folder, source, train(tags=QWEN_TAGS if is_qwen else GEMMA_TAGS))
    named = {"eos_token": "<|endoftext|>"} | ({} if is_qwen else {"bos_token": "<bos>"})
    (folder / "tokenizer_config.json").write_text(json.dumps(named | {"chat_template": source}))
    bench.codec = Codec(folder, bench.tokenizer.get_vocab_size())
    bench.turn_end = "<|im_end|>" if is_qwen else "<turn|>"
    bench.end = bench.tokenizer.token_to_id(bench.turn_end)
    bench.call_tags = (
        ("<tool_call>", "</tool_call>") if is_qwen else ("<|tool_call>", "<tool_call|>")
    )

    def reference(messages, tools=None, thinking=False):
        messages = json.loads(json.dumps(messages))
        for call in (call for each in messages for call in each.get("tool_calls", ())):
            call["function"]["arguments"] = json.loads(call["function"]["arguments"])
        options = named | {"add_generation_prompt": True, "enable_thinking": thinking}
        return render_jinja_template([messages], tools, chat_template=source, **options)[0][0]

    bench.reference = reference
    return bench


@pytest.mark.parametrize("thinking", [False, True])
def test_the_prompt_is_the_one_that_the_model_was_trained_on(real, thinking):
    assert real.prompt(TALKED, thinking=thinking) == real.reference(TALKED, None, thinking)
    for messages in (ASKED, ASKED[1:], CALLED, [*CALLED, assistant("Done."), user("Thanks.")]):
        ours = real.prompt(messages, [DIM], thinking=thinking, **NATIVE)
        assert ours == real.reference(messages, [DIM], thinking)


def test_a_call_as_the_template_writes_it_is_allowed_and_read(real):
    (opening, closing), shown = real.call_tags, real.reference(CALLED)
    reply = shown[shown.index(opening) : shown.index(closing) + len(closing)]
    assert real.allows(reply, ASKED, [DIM], **NATIVE)
    assert real.read(reply, ASKED, [DIM], **NATIVE) == ("", "", [(SET, ARGUMENTS)])


def test_a_reply_ends_where_the_template_ends_a_turn(real):
    assert real.codec.turn_end == real.end


@pytest.mark.parametrize("messages", [ASKED, CALLED])
def test_thoughts_are_kept_out_of_the_reply(real, messages):
    options = NATIVE | {"thinking": True}
    is_qwen = real.turn_end == "<|im_end|>"
    opening, closing = (
        ("<think>\n", "</think>") if is_qwen else ("<|channel>thought\n", "<channel|>")
    )
    is_open = real.prompt(messages, [DIM], **options).endswith(opening)
    reply = f"{'' if is_open else opening}Hm.\n{closing}Done."
    assert real.allows(reply, messages, [DIM], **options)
    assert real.read(reply, messages, [DIM], **options) == ("Done.", "Hm.", [])


@pytest.mark.parametrize("tool_format", ["compact", "native"])
def test_a_voice_conversation_loses_no_message_and_keeps_its_prefix(real, tool_format):
    said = [f"word{i}" for i in range(10)]
    example, call = (assistant(None, (ON, {"name": said[i]})) for i in (1, 4))
    start = [system(said[0]), user("a"), example]
    messages = [*start, system(said[2]), user(said[3]), call, result(said[5]), system(said[6])]
    messages += [user(said[7]), assistant(said[8]), user(said[9])]
    shown = real.prompt(messages, TOOLS, tool_format=tool_format)
    assert sorted(said, key=shown.rindex) == said and "Dims a light" in shown
    prefix = real.codec.prefix(ChatRequest(start, TOOLS, tool_format=tool_format))
    assert said[1] in real.tokenizer.decode(prefix)
    assert real.prepare(messages, TOOLS, tool_format=tool_format).prompt[: len(prefix)] == prefix


@pytest.mark.parametrize("tool_format", ["compact", "native"])
def test_any_tool_can_be_listed_and_text_stays_text(real, tool_format):
    odd = {"a": {}, "b": {"type": ["string", "null"]}, "c": {"anyOf": [TEXT, COUNT]}}
    odd |= {"d": {"type": "array"}, "e": {"type": "object"}, "type": {"enum": [1, 2]}, "f": True}
    controls = real.codec.vocabulary.controls

    def control_tokens(text):
        messages = [user(text), assistant(None, (ON, {"a": text})), result(text)]
        tools = [tool(ON, odd, text), {"type": "function", "function": {"name": "bare"}}]
        prompt = real.prepare(messages, tools, tool_format=tool_format).prompt
        return [token for token in prompt if token in controls.values()]

    assert control_tokens("".join(controls)) == control_tokens("Lamp")
