"""The soak's requests: a seeded mix of what a household and its stray clients send."""

import random
from collections.abc import Callable
from typing import Any

from harness.serving import CHAT, Server, question

_ROOMS = ("Kitchen", "Hall", "Study", "Attic", "Porch", "Garage", "Küche", "客厅")
_WORDS = (
    "lamp window heater warm cold open closed morning evening garden rain quiet music door "
    "water light floor table blue green early late north south"
)


def prose(rng: random.Random, words: int) -> str:
    return " ".join(rng.choices(_WORDS.split(), k=words))


def home(rng: random.Random, entities: int) -> dict[str, Any]:
    """A command with a tool that names every entity."""
    names = [f"{rng.choice(_ROOMS)} {prose(rng, 1)} {number}" for number in range(entities)]
    parameters = {"type": "object", "properties": {"name": {"enum": names}}, "required": ["name"]}
    tool = {"type": "function", "function": {"name": "turn_on", "parameters": parameters}}
    fields = {"tools": [tool], "tool_choice": "required", "parallel_tool_calls": False}
    return question(f"Turn on {names[0]}", max_tokens=24, **fields)


def history(rng: random.Random, turns: int) -> dict[str, Any]:
    roles = ["user", "assistant"] * turns + ["user"]
    return question(messages=[{"role": role, "content": prose(rng, 15)} for role in roles])


def long_prompt(rng: random.Random, words: int) -> dict[str, Any]:
    return question(prose(rng, words), max_tokens=4)


class Traffic:
    """Each method sends one request, and returns whether the engine did the right thing."""

    def __init__(self, server: Server, seed: int) -> None:
        self._server = server
        self._rng = random.Random(seed)

    def send_one(self) -> tuple[str, bool]:
        """The kind of request that was sent, and whether it went well."""
        shares: dict[Callable[[], bool], int] = {
            self.chat: 24,
            self.stream: 18,
            self.text: 10,
            self.command: 8,
            self.structured: 5,
            self.hang_up: 8,
            self.refused: 8,
            self.report: 8,
            self.long_prompt: 5,
            self.listen: 2,
            self.pin: 2,
            self.settings: 2,
        }
        (send,) = self._rng.choices(list(shares), list(shares.values()))
        return send.__name__, send()

    def _question(self, **fields: Any) -> dict[str, Any]:
        extras = {
            "mode": self._rng.choice(["auto", "plain", "speculative"]),
            "priority": self._rng.choice(["voice", "normal", "background"]),
        }
        temperature = self._rng.choice([0, 0.7])
        text = prose(self._rng, 5)
        return question(text, specllm=extras, temperature=temperature, max_tokens=6) | fields

    def _answered(self, path: str, body: object) -> bool:
        return self._server.post(path, body).ok

    def chat(self) -> bool:
        return self._answered(CHAT, self._question())

    def stream(self) -> bool:
        return '"usage"' in self._server.post(CHAT, self._question(stream=True)).text

    def text(self) -> bool:
        return self._answered("/v1/completions", {"prompt": prose(self._rng, 8), "max_tokens": 6})

    def command(self) -> bool:
        usual_home = home(random.Random(self._rng.randrange(3)), 5)
        return self._answered(CHAT, usual_home)

    def structured(self) -> bool:
        schema = {"type": "integer", "minimum": 0, "maximum": self._rng.randrange(1, 10**5)}
        shape = {"type": "json_schema", "json_schema": {"name": "count", "schema": schema}}
        return self._answered(CHAT, self._question(response_format=shape))

    def long_prompt(self) -> bool:
        return self._answered(CHAT, long_prompt(self._rng, 300))

    def hang_up(self) -> bool:
        body = self._question(stream=True, max_tokens=500)
        with self._server.post(CHAT, body, stream=True) as response:
            return response.ok

    def listen(self) -> bool:
        with self._server.get("/api/events", stream=True) as response:
            return response.ok

    def refused(self) -> bool:
        faults: list[dict[str, Any]] = [{"n": 2}, {"messages": []}, {"model": prose(self._rng, 3)}]
        response = self._server.post(CHAT, self._question(**self._rng.choice(faults)))
        return response.status_code in (400, 404)

    def report(self) -> bool:
        path = self._rng.choice(["/health", "/metrics", "/api/status", "/api/requests", "/"])
        return self._server.get(path).ok

    def pin(self) -> bool:
        name = f"agent {self._rng.randrange(3)}"
        return self._answered("/api/prefixes", question(prose(self._rng, 60), name=name))

    def settings(self) -> bool:
        change = {"give_way_to": [prose(self._rng, 2)]}
        return self._server.request("PATCH", "/api/settings", change).ok
