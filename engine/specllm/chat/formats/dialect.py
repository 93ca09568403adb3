"""What the call formats of particular model families share.

A dialect takes the place of `native` for a model whose template writes it. That template lists the
tools, and shows past calls and their results.
"""

from collections.abc import Callable, Container, Iterator, Sequence

from specllm.chat.formats.base import Rules, ToolFormat, literal
from specllm.chat.schema import alternatives, flatten, standalone
from specllm.chat.tools import Tool
from specllm.validation.subschemas import Schema

_TYPES = ("string", "number", "boolean", "null", "array", "object")
_MOST_VARIANTS = 64


class Dialect(ToolFormat):
    signature: str  # Text that only a template which writes this dialect has.
    ends: tuple[str, ...] = ()  # Control tokens with which the model waits for a call's result.

    def is_written_by(self, template: str, controls: Container[str]) -> bool:
        return self.signature in template and all(tag in controls for tag in self.tags)

    def describe(self, tools: Sequence[Tool], escape: Callable[[str], str]) -> str:
        return ""


def variants(node: object, root: Schema) -> list[Schema]:
    """The alternatives of a schema, each with either an `enum` or a single `type`."""
    found: list[Schema] = []
    open_nodes = [node]
    for _ in range(_MOST_VARIANTS):  # References may lead in a circle.
        if not open_nodes:
            break
        flat = flatten(open_nodes.pop(), root)
        if choices := alternatives(flat):
            rest = {key: value for key, value in flat.items() if key not in ("anyOf", "oneOf")}
            open_nodes += [rest | flatten(choice, root) for choice in choices]
        else:
            found += _typed(flat)
    return found + list(_typed({})) if open_nodes else found


def _typed(flat: Schema) -> Iterator[Schema]:
    if "const" in flat or "enum" in flat:
        yield {"enum": flat.get("enum") or [flat.get("const")]}
        return
    given = flat.get("type") or ("object" if "properties" in flat else _TYPES)
    yield from (flat | {"type": name} for name in ([given] if isinstance(given, str) else given))


def free_text(variant: Schema) -> str:
    """A lexeme's body for any string that has the schema's length."""
    return f"/(?s:.{{{variant.get('minLength', 0)},{variant.get('maxLength', '')}}})/"


def one_of(texts: Sequence[str], rules: Rules) -> str:
    return rules.lexeme(" | ".join(map(literal, texts)))


def json_of(variant: Schema, root: Schema, rules: Rules) -> str:
    return rules.json(standalone(variant, root))
