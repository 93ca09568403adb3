"""The pieces of a scripted reply, and the rules that the real engine's grammar would hold it to."""

import json
import math
from dataclasses import dataclass, field, replace

from jsonschema import Draft202012Validator


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict
    odds: dict = field(default_factory=dict)

    def unsure(self, **odds):
        """Give the rivals of `head`, or of an argument's value, each with its probability.

        `joint` is the probability that the reply went on to this call, and `close` has the rivals
        of the quote that ends the value of `to`.
        """
        return replace(self, odds=odds)


@dataclass(frozen=True)
class Opinion:
    """The one token of an answer to a yes-or-no question."""

    yes: float

    def __str__(self):
        return "yes" if self.yes >= 0.5 else "no"


@dataclass(frozen=True)
class Label:
    """The one token that begins a label, with the probability of each that it might have been."""

    odds: dict

    def __str__(self):
        return max(self.odds, key=self.odds.get)


def call(function, /, **arguments):
    """An argument that is a keyword in Python takes an underscore at its end."""
    return Call(function, {key.rstrip("_"): value for key, value in arguments.items()})


def order(name, to=None, **arguments):
    place = {"area": arguments.pop("area")} if "area" in arguments else {}
    return call("set", name=name, **place, **({"to": to} if to else {}), **arguments)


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


def rated(piece, follows):
    """A piece's tokens with their log probabilities, as the compact tool format spells it."""
    if isinstance(piece, Opinion):
        return [_token(str(piece), {"yes": piece.yes, "no": 1 - piece.yes})]
    if isinstance(piece, Label):
        return [_token(str(piece), piece.odds)]
    if not isinstance(piece, Call):
        return [_token(piece)]
    tokens = [_token("\n", {"\n": piece.odds.get("joint", 1)})] * follows
    tokens += [_token(piece.name, piece.odds.get("head")), _token("(")]
    for at, (key, value) in enumerate(piece.arguments.items()):
        quote, spelled = '"' * isinstance(value, str), json.dumps(value, ensure_ascii=False)
        close = piece.odds.get("close") if key == "to" else None
        tokens.append(_token(f"{', ' * bool(at)}{key}={quote}"))
        tokens += [
            _token(spelled[1:-1] if quote else spelled, piece.odds.get(key)),
            _token(quote, close),
        ]
    return [token for token in (*tokens, _token(")")) if token["token"]]


def _token(text, rivals=None):
    def entry(text, probability):
        logprob = math.log(max(probability, 1e-9))
        return {"token": text, "logprob": logprob, "bytes": list(text.encode())}

    rivals = rivals or {text: 1}
    return entry(text, rivals[text]) | {"top_logprobs": [entry(*each) for each in rivals.items()]}
