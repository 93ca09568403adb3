"""A little of everything that makes an engine store something."""

import json
import socket

from harness.serving import CHAT, question

SYSTEM = {"role": "system", "content": "You look after a house by the sea. " * 8}
NO_END = {"2": -100}  # A `logit_bias` against the tiny tokenizer's end token.


def ask(server):
    return server.chat(messages=[SYSTEM, *question()["messages"]], max_tokens=24)


def sent(server, body, share=1):
    """A connection on which some or all of a request has been sent."""
    raw = json.dumps(body).encode()
    head = f"POST {CHAT} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(raw)}\r\n\r\n"
    link = socket.create_connection(("127.0.0.1", server.port))
    link.sendall(head.encode() + raw[: int(len(raw) * share)])
    return link


def pin(server):
    return server.post("/api/prefixes", {"name": "home", "messages": [SYSTEM]})


def give_way_to(server, name):
    return server.request("PATCH", "/api/settings", {"give_way_to": [name]})


def giving_way_to(server):
    return server.get("/api/settings").json()["give_way_to"]


def live_in(server):
    """Store a setting and a prefix, and return a reply that `lookup` has learned."""
    give_way_to(server, "recorder").raise_for_status()
    pin(server).raise_for_status()
    return ask(server)["choices"]


def stored_files(data):
    return sorted(path for path in data.rglob("*") if path.is_file() and path.suffix != ".lock")
