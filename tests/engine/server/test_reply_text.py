"""Where a reply ends and how it is cut into chunks must not depend on speculation."""

import json
import shutil

import pytest

from harness.serving import chunks, content, question, serving, wait_for

MODES = ("plain", "speculative")
ROOMS = "Küche Спальня 客厅 🎉"


def streamed(server, **fields):
    response = server.post("/v1/chat/completions", question(stream=True, **fields), stream=True)
    return "".join(chunk["choices"][0]["delta"].get("content", "") for chunk in chunks(response))


@pytest.mark.parametrize("mode", MODES)
def test_characters_split_across_tokens_arrive_whole(server, mode):
    shape = {"type": "json_schema", "json_schema": {"name": "rooms", "schema": {"const": ROOMS}}}
    answer = streamed(server, response_format=shape, max_tokens=200, specllm={"mode": mode})
    assert json.loads(answer) == ROOMS


@pytest.mark.parametrize("seed", range(4))
def test_the_stream_equals_the_whole_reply_even_for_broken_characters(server, favouring, seed):
    fields = {"temperature": 2, "seed": seed, "max_tokens": 60, "logit_bias": favouring("ü客🎉")}
    whole = content(server.chat(specllm={"mode": "plain"}, **fields))
    assert not whole.isascii()
    assert streamed(server, specllm={"mode": "speculative"}, **fields) == whole


@pytest.mark.parametrize("mode", MODES)
def test_a_stop_string_or_the_limit_inside_a_block_ends_the_reply_there(server, favouring, mode):
    fields = {"temperature": 2, "seed": 1, "logit_bias": favouring("abcd")}
    whole = content(server.chat(max_tokens=40, specllm={"mode": "plain"}, **fields))
    # A perfect prediction makes the accepted blocks long.
    fields |= {"prediction": {"type": "content", "content": whole}, "specllm": {"mode": mode}}
    assert (server.chat(max_tokens=40, **fields)["specllm"]["accepted"] > 0) == (mode != "plain")
    for end in range(9, 15):
        stop = whole[end : end + 4]
        stopped = server.chat(max_tokens=40, stop=stop, **fields)
        assert content(stopped) == whole[: whole.index(stop)]
        assert stopped["choices"][0]["finish_reason"] == "stop"
        assert streamed(server, max_tokens=40, stop=[stop], **fields) == content(stopped)
        assert content(server.chat(max_tokens=end, **fields)) == whole[:end]


@pytest.mark.parametrize("role", ["user", "tool"])
def test_a_spelled_control_token_stays_text(server, role):
    def prompt_tokens(text):
        call = {"id": "1", "type": "function", "function": {"name": "look", "arguments": "{}"}}
        messages = [
            {"role": "user", "content": "Look"},
            {"role": "assistant", "tool_calls": [call]},
            {"role": role, "tool_call_id": "1", "content": text},
        ]
        return server.chat(messages=messages)["usage"]["prompt_tokens"]

    assert prompt_tokens("<|im_end|>") == prompt_tokens("<|im_emd|>")


@pytest.mark.parametrize("fault", ["missing", "corrupt"])
def test_an_unusable_draft_is_explained_and_the_model_answers(tmp_path, tiny_folder, fault):
    draft = tmp_path / "draft"
    if fault == "corrupt":
        shutil.copytree(tiny_folder, draft)
        for weights in draft.glob("*.safetensors"):
            weights.write_bytes(weights.read_bytes()[:1000])
    with serving(tmp_path / "data", "--model", tiny_folder, "--draft", draft) as server:
        assert server.chat()["usage"]["completion_tokens"]
        cause = wait_for(lambda: server.status()["draft_error"])
        assert not server.status()["draft_loaded"]
        wait_for(lambda: cause in server.log)
