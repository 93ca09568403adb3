import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from specllm.bench.prompts import read_prompts
from specllm.errors import RequestError

PROMPTS = ["Wie warm ist die Küche?", '客厅の "lamp", please']
LINES = [json.dumps({"prompt": prompt}, ensure_ascii=False) for prompt in PROMPTS]


@pytest.fixture
def read(tmp_path):
    def texts(content, name="prompts.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return [messages[-1]["content"] for messages in read_prompts(tmp_path / name)]

    return texts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("gap", ["\n", "\r\n", "\r", "  \r\n\t\r\n"])
@pytest.mark.parametrize("lines", [PROMPTS, LINES])
def test_encodings_and_line_ends_read_the_same(read, encoding, gap, lines):
    assert read((gap + gap.join(lines)).encode(encoding)) == PROMPTS


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(PROMPTS),
        json.dumps([{"Question": prompt} for prompt in PROMPTS], indent=2),
        "\n".join(json.dumps({"turns": [prompt, "And then?"]}, indent=1) for prompt in PROMPTS),
        "# exported\n" + ",\n".join(LINES) + ",\n// end",
        "".join(f"\ufeff{line}\n" for line in LINES),
        "\n".join(["```json", *LINES, "```"]),
    ],
)
def test_json_as_people_save_it(read, content):
    assert read(content, "prompts.jsonl") == PROMPTS


def test_a_saved_chat_keeps_its_instructions_and_loses_its_reply(tmp_path):
    messages = [{"role": role, "content": "x"} for role in ("system", "user", "assistant")]
    (tmp_path / "chat").write_text(json.dumps({"messages": messages}))
    assert read_prompts(tmp_path / "chat") == [messages[:2]]


def test_text_that_only_resembles_json_or_a_comment_is_a_prompt(read):
    lines = ["[urgent] is the gate shut?", "# of windows open?", "one\u2028line"]
    assert read("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f'{LINES[0]}\n\n{{"prompt": "cut\n{LINES[1]}', "line 3: the record is not valid JSON"),
        (f'{LINES[0]}\n{{"id": 2}}', "line 2: the record has no prompt"),
        ("fine\nKüche".encode("cp1252"), "line 2: this is not UTF-8"),
        ("plain".encode("utf-16-le"), "line 1: this is not UTF-8"),
        ("\n \n", "holds no prompts"),
    ],
)
def test_an_error_names_the_line(read, content, message):
    with pytest.raises(RequestError, match=message):
        read(content)


_KEYS = st.sampled_from(["messages", "turns", "prompt", "role", "content"])
_VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=3),
)


@given(content=st.binary(max_size=40) | _VALUES.map(lambda value: json.dumps(value).encode()))
def test_any_file_gives_conversations_or_an_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzzed.jsonl"
    path.write_bytes(content)
    try:
        prompts = read_prompts(path)
    except RequestError:
        return
    assert all(messages and "role" in messages[0] for messages in prompts)
