"""Log probabilities are the model's own, whatever drafted the tokens."""

import math

import openai
import pytest
import torch
from transformers import AutoModelForCausalLM

HELLO = [{"role": "user", "content": "Hello hello hello"}]
SWITCH = {
    "type": "function",
    "function": {
        "name": "switch",
        "parameters": {"properties": {"to": {"enum": ["on", "off"]}}, "required": ["to"]},
    },
}


def rated(client, mode="auto", **fields):
    fields = {"max_tokens": 24, "temperature": 0, "logprobs": True, "top_logprobs": 3, **fields}
    return client.chat.completions.create(
        model="default", messages=HELLO, extra_body={"specllm": {"mode": mode}}, **fields
    )


@pytest.mark.parametrize(
    "fields",
    [{}, {"temperature": 1, "seed": 5}, {"tools": [SWITCH], "tool_choice": "required"}],
    ids=["greedy", "seeded", "grammar"],
)
def test_they_are_the_same_with_and_without_speculation(client, fields):
    plain, drafted = (rated(client, mode, **fields) for mode in ("plain", "speculative"))
    assert drafted.specllm["drafted"] and not plain.specllm["drafted"]
    assert plain.choices[0].logprobs.content
    assert plain.choices[0].logprobs == drafted.choices[0].logprobs


def test_a_stream_gives_the_same_and_the_bytes_spell_the_reply(client):
    whole = rated(client).choices[0]
    chunks = [chunk.choices[0].logprobs for chunk in rated(client, stream=True)]
    assert [token for each in chunks if each for token in each.content] == whole.logprobs.content
    spelled = b"".join(bytes(token.bytes) for token in whole.logprobs.content)
    assert spelled.decode(errors="replace") == whole.message.content
    for token in whole.logprobs.content:
        values = [rival.logprob for rival in token.top_logprobs]
        assert len(values) == 3 and values == sorted(values, reverse=True)
        assert values[0] == token.logprob


def test_a_grammar_shares_all_the_probability_among_what_it_allows(client):
    reply = rated(client, tools=[SWITCH], tool_choice="required", top_logprobs=20)
    first = reply.choices[0].logprobs.content[0]
    assert sum(math.exp(rival.logprob) for rival in first.top_logprobs) == pytest.approx(1)


def test_completions_agree_with_transformers(client, tiny_folder):
    prompt = [11, 12, 13, 14]
    with torch.no_grad():
        logits = AutoModelForCausalLM.from_pretrained(tiny_folder)(torch.tensor([prompt])).logits
    expected = logits[0, -1].float().log_softmax(-1).max().item()
    choice = client.completions.create(
        model="default", prompt=prompt, max_tokens=3, temperature=0, logprobs=1
    ).choices[0]
    given = choice.logprobs
    # The engine's weights are rounded to 8 bits.
    assert given.token_logprobs[0] == pytest.approx(expected, abs=0.1)
    assert given.top_logprobs[0] == {given.tokens[0]: given.token_logprobs[0]}
    assert given.text_offset[:2] == [0, len(given.tokens[0])]


def test_they_come_only_when_asked_for(client):
    assert rated(client, logprobs=False, top_logprobs=None).choices[0].logprobs is None
    assert rated(client, top_logprobs=None).choices[0].logprobs.content[0].top_logprobs == []
    for fields in ({"logprobs": False}, {"top_logprobs": 21}):
        with pytest.raises(openai.BadRequestError) as refused:
            rated(client, **fields)
        assert refused.value.param == "top_logprobs"
