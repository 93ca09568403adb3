"""The pieces of a scripted reply, and the rules that the real engine's grammar would hold it to."""

from dataclasses import dataclass

from jsonschema import Draft202012Validator


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict


def call(function, /, **arguments):
    return Call(function, arguments)


def objections(request, pieces):
    """Why the real engine could not give this reply to this request; nothing if it could."""
    tools = {each["function"]["name"]: each["function"] for each in request.get("tools", ())}
    choice = request.get("tool_choice", "auto")
    allowed, must_call = set() if choice == "none" else set(tools), choice == "required"
    if isinstance(choice, dict):
        listed = choice.get("allowed_tools", {"tools": [choice], "mode": "required"})
        allowed = {each["function"]["name"] for each in listed["tools"]}
        must_call = listed["mode"] == "required"
    found = []
    for piece in pieces:
        if isinstance(piece, str) and must_call:
            found.append(f"{piece!r} is no call")
        elif isinstance(piece, Call) and piece.name not in allowed:
            found.append(f"{piece.name} is not allowed")
        elif isinstance(piece, Call):
            schema = tools[piece.name]["parameters"]
            closed = {"additionalProperties": False} if schema.get("properties") else {}
            errors = Draft202012Validator(closed | schema).iter_errors(piece.arguments)
            found += (f"{piece.name}: {error.message[:80]}" for error in errors)
    return found
