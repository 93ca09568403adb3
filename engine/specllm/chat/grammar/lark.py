"""Writes the grammar of a reply, in llguidance's dialect of Lark."""

import json
from collections.abc import Callable, Mapping

from specllm.chat.checkpoints import checkpoint
from specllm.chat.form import Form
from specllm.chat.formats.base import (
    CLOSE_CALL,
    CLOSE_THOUGHT,
    IDENTIFIER,
    OPEN_CALL,
    OPEN_THOUGHT,
    SEPARATOR,
    literal,
)
from specllm.chat.schema import is_endless, rewrite, standalone
from specllm.chat.tools import Tool
from specllm.validation import limits
from specllm.validation.subschemas import Schema

# One spelling for each value: no room to pad, and a past call renders as it was written.
_JSON_OPTIONS = {
    "whitespace_flexible": False,
    "item_separator": SEPARATOR,
    "key_separator": ": ",
    "coerce_one_of": True,
    "lenient": True,
}
_NOTES = ("description", "title", "default", "examples", "x-suggestions", "x-unlisted")
# A rule's parameter has 64 bits. The last says that an argument has been written.
_STARTED = 63


def json_rule(schema: Schema) -> str:
    bare = rewrite(schema, lambda node: {k: v for k, v in node.items() if k not in _NOTES})
    return "%json " + json.dumps(bare | {"x-guidance": _JSON_OPTIONS}, ensure_ascii=False)


def write_grammar(
    form: Form, controls: Mapping[str, int], adjust: Callable[[Schema], Schema] = lambda s: s
) -> str:
    """The grammar of `form`. `adjust` may replace the schema of each argument."""
    return _Writer(form, controls, adjust).write()


class _Writer:
    def __init__(
        self, form: Form, controls: Mapping[str, int], adjust: Callable[[Schema], Schema]
    ) -> None:
        self._form, self._controls, self._adjust = form, controls, adjust
        self._rules = [r"ANY: /(?s:.*)/"]
        self._values: dict[str, str] = {}  # Tools share their long enums.
        self._size = 0  # Of the arguments' schemas so far.

    def write(self) -> str:
        form, options = self._form, []
        if form.tools:
            self._prose()
        if form.choice.tools:
            self._calls()
            options.append("calls")
        if form.json and not form.choice.must_call:
            self._rules.append(f"json: {json_rule(json.loads(form.json.schema))}")
            options.append("json")
        elif not form.choice.must_call:
            options.append("prose?")
            if form.choice.tools:
                options.append(r'prose "\n" calls | "\n" calls')
            if form.choice.tools and OPEN_CALL in self._controls:
                options.append("prose tagged more")
        start = f"start: {self._thought()} ({' | '.join(options)})"
        values = (f"{name}: {rule}" for rule, name in self._values.items())
        return "\n".join([start, *self._rules, *values])

    def _tag(self, text: str) -> str:
        return f"<[{self._controls[text]}]>" if text in self._controls else literal(text)

    def _thought(self) -> str:
        if not self._form.may_think or CLOSE_THOUGHT not in self._controls:
            return ""
        rest = rf'ANY {self._tag(CLOSE_THOUGHT)} "\n"~0..2'
        return rest if self._form.in_thought else f"({self._tag(OPEN_THOUGHT)} {rest})?"

    def _prose(self) -> None:
        """Any lines that do not start as a call does, so that the model's choice is its own."""
        heads = [*self._form.heads, *([] if OPEN_CALL in self._controls else [OPEN_CALL])]
        self._rules += [
            rf"LINE: /[^\n]+/ & ~(({' | '.join(map(literal, heads))}) ANY)",
            "FIRST: LINE" + (" & ~(/ *[a-z]/ ANY)" if self._form.lowercase_is_call else ""),
            r'prose: (FIRST | "\n" LINE?) ("\n" LINE?)*',
        ]

    def _calls(self) -> None:
        form, bodies = self._form, []
        for i, tool in enumerate(form.choice.tools):
            heads = " | ".join(literal(head) for head, each in form.heads.items() if each is tool)
            bodies.append(f"({heads}) {self._arguments(f'arguments{i}', tool)}")
        # After a line break the model may have meant to talk. Denying that would force another
        # call out of it, so the text is allowed, and the parser ends the reply there.
        more = r'("\n"~1..2 (tagged | bare))* ("\n"~1..2 FIRST?)?' if form.parallel else '""'
        self._rules += [
            f"bare: ({' | '.join(bodies)}) {literal(form.syntax.close)}",
            rf'tagged: {self._tag(OPEN_CALL)} "\n"? bare ("\n"? {self._tag(CLOSE_CALL)})?',
            "calls: (tagged | bare) more",
            f"more: {more}",
            f'comma::_: "" %if bit_clear({_STARTED}) | "{SEPARATOR}" %if bit_set({_STARTED})',
        ]

    def _arguments(self, rule: str, tool: Tool) -> str:
        """Arguments in any order. A bit for each says that it has been written."""
        rules: dict[str, str] = {}  # By a schema's text, so that equal ones are worked out once.

        def value(node: object) -> str:
            if (text := json.dumps(node)) not in rules:
                rules[text] = self._value(node, tool)
            return rules[text]

        syntax, needed = self._form.syntax, frozenset.union(*tool.required)
        keys = sorted(tool.parameters, key=lambda key: key not in needed)
        bits = {key: bit for bit, key in enumerate(keys[:_STARTED])}
        options = []
        for required in dict.fromkeys(tool.required):
            tests = [f"bit_set({bit})" for key, bit in bits.items() if key in required]
            options.append(f'"" %if {_all(tests)}' if tests else '""')
        for key, node in tool.parameters.items():
            mark = 1 << _STARTED | 1 << bits.get(key, _STARTED)
            pair = f"{literal(syntax.key(key))} {value(node)}"
            unused = f" %if bit_clear({bits[key]})" if key in bits else ""
            options.append(f"comma::_ {pair} {rule}::bit_or({mark:#x}){unused}")
        if tool.extra is not None:
            word = f"/{IDENTIFIER}/" if syntax.bare_keys else f'/"{IDENTIFIER}"/'
            taken = "".join(f" & ~{literal(syntax.key(key))}" for key in keys)
            self._rules.append(f"{rule.upper()}_KEY: ({word} {literal(syntax.assign)}){taken}")
            pair = f"{rule.upper()}_KEY {value(tool.extra)}"
            options.append(f"comma::_ {pair} {rule}::set_bit({_STARTED})")
        if not keys and tool.extra is None:
            return ""
        self._rules.append(f"{rule}::_: " + "\n  | ".join(options))
        return f"{rule}::0x0"

    def _value(self, node: object, tool: Tool) -> str:
        checkpoint()
        schema = standalone(node, tool.schema)
        rule = json_rule(schema)
        if rule not in self._values:  # Refuse as soon as it is certain, before the rest is made.
            self._size += len(rule)
            limits.check(self._size, limits.GRAMMAR_CHARACTERS, "characters of grammar", "tools")
        usable = {} if is_endless(schema) else self._adjust(schema)
        rule = rule if usable is schema else json_rule(usable)
        return self._values.setdefault(rule, f"value{len(self._values)}")


def _all(tests: list[str]) -> str:
    half = len(tests) // 2
    return f"and({_all(tests[:half])}, {_all(tests[half:])})" if half else tests[0]
