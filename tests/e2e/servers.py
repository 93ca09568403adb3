"""The real engine as these tests run it, and checks that they share."""

import re
import sys

from harness.engine import Engine

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TOKEN = "e2e-token"


class SmallEngine(Engine):
    """On one thread, with a token, and with no reader unless one is asked for."""

    def __init__(self, folder, *flags, reader=False):
        super().__init__(folder, [*flags, "--threads", "1", *["--reader", "none"] * (not reader)])
        self.token = TOKEN

    def spawn(self, command, env=None):
        super().spawn(["env", f"SPECLLM_TOKEN={self.token}", *command], env)

    def start(self):
        """An engine with no model has started once it answers."""
        self.spawn([sys.executable, "-m", "specllm", "serve", *self.flags], self.environment)
        self.wait_for("the engine", self._settled, 1800)


def complaints(ha):
    """What Home Assistant logged against us: errors, blocked event loops, deprecated calls."""
    entries = re.split(r"\n(?=\S*\d{4}-\d\d-\d\d )", ha.log.read_text(errors="replace"))
    return [
        entry
        for entry in entries
        if re.search(r"WARNING|ERROR", entry)
        and "specllm" in entry
        and "has not been tested by Home Assistant" not in entry
    ]


def wait_for_state(ha, entity_id, state):
    path = f"/api/states/{entity_id}"
    ha.wait_for(f"{entity_id} to be {state}", lambda: ha.request("GET", path)["state"] == state, 60)
