"""The Responses API, as the official client sees it."""

import json
from typing import Literal

import openai
import pytest
from openai.types.responses import Response, ResponseStreamEvent
from pydantic import BaseModel, TypeAdapter

USUAL = {"model": "default", "temperature": 0, "max_output_tokens": 24}
LAMP = {
    "type": "function",
    "name": "turn_on",
    "strict": True,
    "parameters": {
        "type": "object",
        "properties": {"name": {"type": "string", "enum": ["Desk Lamp", "Küche"]}},
        "required": ["name"],
        "additionalProperties": False,
    },
}
FORCED = USUAL | {"tools": [LAMP], "tool_choice": {"type": "function", "name": "turn_on"}}
FORCED |= {"max_output_tokens": 200, "parallel_tool_calls": False}


class Verdict(BaseModel):
    room: Literal["hall", "attic"]
    is_lit: bool


def test_a_response_says_what_the_same_chat_would(client):
    response = client.responses.create(instructions="Be brief.", input="Hello", store=True, **USUAL)
    Response.model_validate(response.to_dict())
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hello"}]
    chat = client.chat.completions.create(
        model="default", messages=messages, temperature=0, max_tokens=24
    )
    assert response.output_text == chat.choices[0].message.content
    assert response.usage.total_tokens == chat.usage.total_tokens
    assert response.incomplete_details.reason == "max_output_tokens"


@pytest.mark.parametrize("fields", [USUAL, FORCED], ids=["text", "call"])
def test_a_streams_events_are_valid_and_add_up_to_the_whole(client, fields):
    whole = client.responses.create(input="Hello", **fields)
    with client.responses.stream(input="Hello", **fields) as stream:
        assert list(stream)  # The client builds its snapshots, and raises if it cannot.
    events = list(client.responses.create(input="Hello", stream=True, **fields))
    for event in events:
        TypeAdapter(ResponseStreamEvent).validate_python(event.to_dict())
    assert [event.sequence_number for event in events] == list(range(len(events)))
    deltas = "".join(event.delta for event in events if event.type.endswith(".delta"))
    assert deltas == (whole.output_text or whole.output[0].arguments)
    assert events[-1].type == f"response.{whole.status}"


def test_a_calls_result_can_be_sent_back(client):
    first = client.responses.create(input="Lamp on", **FORCED)
    (call,) = first.output
    assert json.loads(call.arguments)["name"] in ("Desk Lamp", "Küche")
    result = {"type": "function_call_output", "call_id": call.call_id, "output": "done"}
    asked = {"role": "user", "content": [{"type": "input_text", "text": "Lamp on"}]}
    second = client.responses.create(input=[asked, call, result], tools=[LAMP], **USUAL)
    assert second.usage.input_tokens > first.usage.input_tokens


def test_structured_output_is_parsed(client):
    fields = USUAL | {"max_output_tokens": 200}
    response = client.responses.parse(input="Hello", text_format=Verdict, **fields)
    assert isinstance(response.output_parsed, Verdict)


NO_TEXT, NO_URL = {"type": "input_text"}, {"type": "input_image"}


@pytest.mark.parametrize(
    ("fields", "param"),
    [
        ({"previous_response_id": "resp_1"}, "previous_response_id"),
        ({"background": True}, "background"),
        ({"tools": [{"type": "web_search", "name": "web"}]}, "tools[0].type"),
        ({"input": [{"role": "owner", "content": "Hi"}]}, "input[0].role"),
        ({"input": [{"type": "item_reference", "id": "msg_1"}]}, "input[0].type"),
        ({"text": {"format": {"type": "xml"}}}, "text.format.type"),
        (
            {"input": [{"type": "function_call_output", "call_id": "1", "output": [NO_TEXT]}]},
            "input[0].output[0].text",
        ),
        ({"input": [{"role": "user", "content": [NO_URL]}]}, "input[0].content[0].image_url"),
        (
            {"tool_choice": {"type": "allowed_tools", "tools": [{"type": "function", "name": ""}]}},
            "tool_choice.tools[0].name",
        ),
    ],
)
def test_a_refusal_names_the_field_as_it_was_sent(client, fields, param):
    with pytest.raises(openai.BadRequestError) as refused:
        client.responses.create(**USUAL | {"input": "Hello", "instructions": "Hi"} | fields)
    assert refused.value.param == param and param in refused.value.body["message"]
