"""The rules that JSON Schema cannot state. A body that gets here has its schema's shape."""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any

from specllm.errors import RequestError
from specllm.validation import limits
from specllm.validation.subschemas import check_schema, without_unused
from specllm.validation.values import check_values

Body = dict[str, Any]


def _missing(param: str) -> RequestError:
    return RequestError(f"'{param}' is required.", param, "missing_required_parameter")


def _check_parts(content: object, param: str) -> None:
    """Each part keeps its text under the name of its type."""
    for index, part in enumerate(content if isinstance(content, list) else ()):
        if part["type"] == "image_url" and "image_url" not in part:
            where = f"{param}[{index}].type"
            message = f"'{where}' promises an image, but the part has no 'image_url'."
            raise RequestError(f"{message} Without an upstream, the engine reads text only.", where)
        if part["type"] not in part:
            raise _missing(f"{param}[{index}].{part['type']}")


def _check_arguments(arguments: object, param: str) -> None:
    if not arguments or not isinstance(arguments, str):
        return
    try:
        parsed = json.loads(arguments)
        check_values(parsed)
    except (ValueError, RecursionError, RequestError):
        parsed = None
    if not isinstance(parsed, dict):
        raise RequestError(f"`{param}` must be a JSON object, as a string.", param)


def _messages(body: Body) -> None:
    for index, message in enumerate(body["messages"]):
        param, is_assistant = f"messages[{index}]", message["role"] == "assistant"
        if message.get("content") is None and not is_assistant:
            raise _missing(f"{param}.content")
        _check_parts(message.get("content"), f"{param}.content")
        for at, call in enumerate((is_assistant and message.get("tool_calls")) or ()):
            where = f"{param}.tool_calls[{at}].function.arguments"
            _check_arguments(call["function"].get("arguments"), where)
    _check_parts((body.get("prediction") or {}).get("content"), "prediction.content")


def _checked_size(holder: object, param: str) -> int:
    text = json.dumps(holder, ensure_ascii=False)
    if len(text.encode()) > limits.SCHEMA_BYTES:
        message = f"'{param}' is over the limit of {limits.SCHEMA_BYTES >> 10} KiB for a schema."
        raise RequestError(message, param, "limit_exceeded")
    return len(text)


def _tools(body: Body) -> None:
    names, size = set(), 0
    for index, tool in enumerate(body.get("tools") or ()):
        used = without_unused(tool["function"].get("parameters") or {})
        size += _checked_size(tool["function"] | {"parameters": used}, f"tools[{index}]")
        limits.check(size, limits.TOOLS_CHARACTERS, "characters", "tools")
        name, param = tool["function"]["name"], f"tools[{index}].function"
        limits.check(len(name), limits.NAME_CHARACTERS, "characters", f"{param}.name")
        if not name.isprintable():
            raise RequestError(f"`{param}.name` must be printable text.", f"{param}.name")
        if name in names:
            raise RequestError(f"Two tools are named {name!r}.", f"{param}.name")
        names.add(name)
        check_schema(tool["function"].get("parameters") or {}, f"{param}.parameters")


def _tool_choice(body: Body) -> None:
    choice, tools = body.get("tool_choice"), body.get("tools") or []
    chosen, must_call = tools, choice == "required"
    if isinstance(choice, dict):
        key = choice.get("type", "function")
        if key not in choice:
            raise _missing(f"tool_choice.{key}")
        chosen = [choice] if key == "function" else choice[key]["tools"]
        must_call = key == "function" or choice[key].get("mode") == "required"
    known, named = ({each["function"]["name"] for each in some} for some in (tools, chosen))
    if unknown := named - known:
        raise RequestError(f"`tool_choice` names {min(unknown)!r}, not in `tools`.", "tool_choice")
    if must_call and not named:
        raise RequestError("`tool_choice` asks for a call, but there is no tool.", "tool_choice")


def _response_format(body: Body) -> None:
    wanted = body.get("response_format")
    if wanted and wanted["type"] == "json_schema":
        _checked_size(without_unused(wanted["json_schema"]["schema"]), "response_format")
        check_schema(wanted["json_schema"]["schema"], "response_format.json_schema.schema")


def _logprobs(body: Body) -> None:
    if body.get("top_logprobs") and not body.get("logprobs"):
        raise RequestError("'top_logprobs' needs 'logprobs' to be true.", "top_logprobs")


def _home(body: Body) -> None:
    if not isinstance(home := body.get("home"), dict):
        return
    entities, areas, floors = (home.get(key, []) for key in ("entities", "areas", "floors"))
    names = sum(1 + len(each.get("aliases") or ()) for each in (*entities, *areas, *floors))
    limits.check(names, limits.HOME_NAMES, "names and aliases", "home")
    for items in (entities, [*areas, *floors]):
        if twice := [
            key for key, count in Counter(each["id"] for each in items).items() if count > 1
        ]:
            raise RequestError(f"'home' has the ID {twice[0]!r} twice.", "home")
    for items, key, known in ((entities, "area", areas), (areas, "floor", floors)):
        if unknown := {each.get(key) or "" for each in items} - {
            "",
            *(each["id"] for each in known),
        }:
            raise RequestError(
                f"'home' names the {key} {min(unknown)!r}, but does not list it.", "home"
            )


_CHAT = (_messages, _tools, _tool_choice, _response_format)
RULES: dict[str, tuple[Callable[[Body], None], ...]] = {
    "ChatRequest": (*_CHAT, _logprobs),
    "PinRequest": _CHAT,
    "ReadRequest": (_home,),
}
