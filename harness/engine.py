"""A SpecLLM engine in a child process."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from harness.process import ROOT, HarnessError, Server

FIRST_START_SECONDS = 4 * 3600  # It may have to download and convert the model.
VOICE_MODEL = "HuggingFaceTB/SmolLM3-3B"


def voice_flags(flags: Sequence[str]) -> list[str]:
    """`flags`, with the smallest model that is good at control as the default."""
    given = {flag.partition("=")[0] for flag in flags}
    model = [] if given & {"--model", "--config"} else ["--model", VOICE_MODEL]
    return [*model, *([] if "--config" in given else ["--quant", "int4"]), *flags]


def is_loading(status: Any) -> bool:
    """Whether the model or the reader is still on its way."""
    states = {status["state"], status.get("reader", {}).get("state")}
    return bool(states & {"downloading", "converting", "loading"})


class Engine(Server):
    """`specllm serve FLAGS`, with its data and log in `folder`."""

    def __init__(
        self,
        folder: Path,
        flags: Sequence[str],
        port: int | None = None,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(folder / "engine.log", port)
        self.flags = ["--data-dir", str(folder / "data"), *flags, "--port", str(self.port)]
        self.token = os.environ.get("SPECLLM_TOKEN")
        # Converted weights outlive the throwaway data folder.
        weights = {"SPECLLM_WEIGHTS_DIR": str(ROOT / ".cache/weights")}
        self.environment = {**weights, **os.environ, **(variables or {})}

    def start(self) -> None:
        """Start, and wait until the reader and the model, if one is wanted, are loaded."""
        self.spawn([sys.executable, "-m", "specllm", "serve", *self.flags], self.environment)
        status = self.wait_for("the engine", self._settled, FIRST_START_SECONDS)
        if status["state"] != "ready":
            raise HarnessError(f"The engine could not load its model: {status['error']}")
        if not status.get("model_wanted", True) and status["reader"]["error"]:
            raise HarnessError(status["reader"]["error"])

    def status(self) -> Any:
        """What `/api/status` says."""
        return self.request("GET", "/api/status")

    def replies(self) -> Any:
        """The figures of the latest replies, oldest first."""
        return self.request("GET", "/api/requests")["requests"]

    def _settled(self) -> Any:
        status = self.status()
        return None if is_loading(status) else status
