"""A small trained tokenizer, templates with the faults of real ones, and ways to play a reply."""

import json

from tokenizers import AddedToken, Tokenizer, decoders, models, pre_tokenizers, trainers

from specllm.chat.codec import Codec
from specllm.chat.events import Call, Content, Reasoning
from specllm.chat.request import ChatRequest

SPECIAL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
TAGS = ["<think>", "</think>", "<tool_call>", "</tool_call>", "<code>"]
CORPUS = [
    'turn_on(name="Desk Lamp")\nturn_off(area="Kitchen", domain=["light"])\n',
    'light_set(name="Floor Lamp", brightness=30)\nstart_timer(minutes=5)',
    'add_item(item="oat milk") {"name": "a", "arguments": {"name": "b"}}\n\n',
    "Sure. The light is on.\nTurn on the lamp, please. user assistant system",
]
# It has a date, reads switches in the system text, thinks by default, drops calls and later system
# messages, lists tools after the system text, and closes that turn only if there are tools.
AWKWARD = """<|im_start|>system
Today is {{ strftime_now("%d %B") }}.
{% set first = messages[0].content if messages[0].role == "system" else "" %}
{% set think = enable_thinking | default(true) or "/think" in first %}
Mode: {{ "deep" if think else "quick" }}
{{ first.replace("/think", "") }}
{% if tools %}
{% for tool in tools %}{{ tool | tojson }}
{% endfor %}
Write <tool_call>{"name": ..., "arguments": ...}</tool_call><|im_end|>
{% endif %}
{% for m in messages if m.role != "system" %}
<|im_start|>{{ "assistant" if m.role == "assistant" else "user" }}
{% if m.role == "assistant" and not think %}<think></think>
{% endif %}
{% generation %}{{ m.content }}{% endgeneration %}<|im_end|>
{% endfor %}
<|im_start|>assistant
{% if not think %}<think></think>
{% endif %}"""


def train(sentencepiece=False, tags=TAGS):
    if sentencepiece:
        tokenizer = Tokenizer(models.BPE(byte_fallback=True))
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first")
        tokenizer.decoder = decoders.Sequence([decoders.Metaspace(), decoders.ByteFallback()])
        alphabet = []
    else:
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        tokenizer.decoder = decoders.ByteLevel()
        alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        special_tokens=SPECIAL, initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator(
        [word for text in CORPUS for word in text.split()] if sentencepiece else CORPUS, trainer
    )
    if sentencepiece:
        layout = json.loads(tokenizer.to_str())
        vocab = layout["model"]["vocab"]
        vocab |= {f"<0x{byte:02X}>": len(vocab) + byte for byte in range(256)}
        tokenizer = Tokenizer.from_str(json.dumps(layout))
    tokenizer.add_tokens([AddedToken(tag, normalized=True) for tag in tags])
    return tokenizer


class Bench:
    """A codec, beside an untouched tokenizer to check it against."""

    def __init__(self, folder, template=AWKWARD, tokenizer=None):
        self.tokenizer = tokenizer or train()
        self.tokenizer.save(str(folder / "tokenizer.json"))
        settings = {"eos_token": "<|im_end|>", "chat_template": template}
        (folder / "tokenizer_config.json").write_text(json.dumps(settings))
        self.codec = Codec(folder, self.tokenizer.get_vocab_size() + 5)
        self.end = self.tokenizer.token_to_id("<|im_end|>")

    def prepare(self, messages="Hello", tools=(), **options):
        messages = [user(messages)] if isinstance(messages, str) else messages
        return self.codec.prepare(ChatRequest(messages, tools, **options))

    def prompt(self, *args, **options):
        return self.tokenizer.decode(self.prepare(*args, **options).prompt, False)

    def tokens(self, text):
        return self.tokenizer.encode(text).ids

    def allows(self, reply, *args, **options):
        """Whether the grammar lets a model write all of `reply`, in its usual tokens, and end."""
        constraint = self.prepare(*args, **options).constraint
        for token in self.tokens(reply):
            if not constraint.mask()[token]:
                return False
            constraint.advance(token)
        return bool(constraint.mask()[self.end])

    def read(self, reply, *args, **options):
        return read(self.prepare(*args, **options).parser, self.tokens(reply))


def read(reader, tokens):
    """The content, the reasoning and the calls."""
    events = [event for token in tokens for event in reader.feed(token)] + reader.finish()
    return (
        "".join(event.text for event in events if isinstance(event, Content)),
        "".join(event.text for event in events if isinstance(event, Reasoning)),
        [(event.name, json.loads(event.arguments)) for event in events if isinstance(event, Call)],
    )


def user(text):
    return {"role": "user", "content": text}


def system(text):
    return {"role": "system", "content": text}


def assistant(text=None, *calls):
    written = [
        {"id": f"c{i}", "function": {"name": name, "arguments": json.dumps(arguments)}}
        for i, (name, arguments) in enumerate(calls)
    ]
    return {"role": "assistant", "content": text, "tool_calls": written}


def result(text, call_id="c0"):
    return {"role": "tool", "content": text, "tool_call_id": call_id}


def tool(name, properties=None, description="", **schema):
    parameters = {"type": "object", "properties": properties or {}, **schema}
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


TEXT = {"type": "string"}
COUNT = {"type": "integer", "minimum": 0, "maximum": 100}
NAMES = ["Desk Lamp", "Floor Lamp", "Küche", "客厅灯", 'Bob\'s "big", lamp\n2']
TARGET = {
    "name": {"type": "string", "x-suggestions": NAMES},
    "area": {"enum": ["Kitchen", "Office"], "x-unlisted": True},
    "domain": {"type": "array", "items": {"enum": ["light", "fan"]}, "maxItems": 2},
}
ON, OFF, SET = "intent__HassTurnOn", "intent__HassTurnOff", "light__HassLightSet"
TOOLS = [
    tool(ON, TARGET, "Turns on a device"),
    tool(OFF, TARGET, "Turns off a device"),
    tool(SET, {"name": {"enum": NAMES}, "brightness": COUNT}, "Dims a light", required=["name"]),
    tool(
        "intent__HassStartTimer",
        {"hours": COUNT, "minutes": COUNT, "name": {"type": "string", "format": "strip"}},
        anyOf=[{"required": ["hours"]}, {"required": ["minutes"]}],
    ),
    tool("todo__add_item", {"item": TEXT}, "Adds to a list", required=["item"]),
    tool("llm__GetDateTime"),
]
