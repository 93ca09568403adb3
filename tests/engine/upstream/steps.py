"""What the tests of the upstream do again and again."""

from harness.serving import CHAT, chunks, question, wait_for

LAMP = {
    "type": "function",
    "function": {
        "name": "turn_on",
        "description": "Turns a device on",
        "x-short-name": "on",
        "parameters": {
            "type": "object",
            "properties": {"name": {"enum": ["Desk Lamp", "Küche"], "x-suggestions": ["Küche"]}},
            "required": ["name"],
            "additionalProperties": False,
        },
    },
}
DOOR = {"type": "function", "function": {"name": "unlock", "parameters": {"type": "object"}}}


def change(server, **settings):
    response = server.request("PATCH", "/api/settings", settings)
    assert response.ok, response.text
    return response.json()


def wait_until(server, state):
    wait_for(lambda: server.status()["upstream"]["state"] == state, f"the upstream to be {state}")


def connect(server, url, **settings):
    change(server, **{"upstream": url, "upstream_model": None, "upstream_use": "all"} | settings)
    wait_until(server, "up")


def stream(server, text="Hello", **fields):
    return chunks(server.post(CHAT, question(text, stream=True, **fields), stream=True))


def words(pieces):
    return "".join(c["delta"].get("content") or "" for p in pieces for c in p.get("choices", ()))


def first_words(pieces):
    return next(text for piece in pieces if (text := words([piece])))


def side(reply):
    return reply["specllm"]["served_by"]


def last_row(server, request_id):
    def found():
        rows = server.get("/api/requests").json()["requests"]
        return [row for row in rows if request_id.endswith(row["id"])]

    (row,) = wait_for(found, "the request's row")
    return row


def newest_row(server):
    return server.get("/api/requests").json()["requests"][-1]
