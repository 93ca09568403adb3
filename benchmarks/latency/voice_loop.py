"""How long the agent holds Home Assistant's event loop, in which nothing else can run."""

from harness.instance import HomeAssistant

SENTENCES = {
    "a template": "Turn on the hall light",
    "an order": "Could you get the desk lamp going",
    "a question": "Which lights are on?",
    "talk": "Who wrote Hamlet?",
    "every light": "Switch every single light in the house on",
    "20,000 characters": "lamp on " * 2500,
}


def longest_holds(ha: HomeAssistant, agent: str) -> dict[str, float]:
    """In milliseconds, for each kind of turn, and for one that follows a change to the home."""

    def held() -> float:
        return float(ha.call("synthetic_home.heartbeat", response=True)["longest_ms"])

    holds = {}
    for name, sentence in SENTENCES.items():
        held()
        ha.say(agent, sentence)
        holds[name] = held()
    ha.command("config/entity_registry/update", entity_id="light.desk_lamp", name="Lava Lamp")
    held()
    ha.say(agent, "Switch the lava lamp off for me")
    return holds | {"after a renaming": held()}
