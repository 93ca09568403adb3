"""Times commands through this checkout's integration and an earlier one, on the same engine."""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.common import note, settle
from harness import release
from harness.engine import Engine
from harness.homes import sized_home
from harness.instance import COMPONENTS, HomeAssistant

INTEGRATION = "custom_components/specllm"
# Each side says each one once. Some are said in a room, as a satellite's are.
COMMANDS = (
    ("Switch the hall light on", None),
    ("Could you get the desk lamp on for me", None),
    ("Lights off in here please", "kitchen"),
    ("Make sure the back door is locked", None),
    ("Shut the living room blinds", None),
    ("I want the thermostat at 21", None),
    ("Pause the music for a moment", "kitchen"),
    ("The coffee maker can go off now", None),
    ("Bedroom fan up to 75 percent", "bedroom"),
    ("Put butter on the groceries list", None),
    ("Make the kitchen light a bit brighter", None),
    ("Open up the curtains", "bedroom"),
    ("Kill the extractor", None),
    ("Let's have the floor lamp on", None),
    ("Send Dusty out to clean", None),
    ("Dim the desk lamp to 30 percent", "study"),
)


def against_release(
    ha: HomeAssistant, agent: str, engine: Engine, commit: str
) -> tuple[float, float, float]:
    """The ratio of our median seconds to the release's, and both medians."""
    note(f"Starting a Home Assistant with the integration of {commit}.")
    with tempfile.TemporaryDirectory(prefix="specllm-release-") as name:
        folder = Path(name)
        components = (release.checkout(commit) / INTEGRATION, *COMPONENTS[1:])
        with HomeAssistant(folder / "ha", components=components) as old:
            homes = [each.load_home(sized_home(30)) for each in (ha, old)]
            sides = [(ha, agent, homes[0]), (old, old.add_engine(engine), homes[1])]
            for side, its_agent, _ in sides:
                side.wait_until_warm(its_agent)
            times: list[list[float]] = [[], []]
            for at, (sentence, room) in enumerate(COMMANDS):
                for which in (0, 1)[:: -1 if at % 2 else 1]:
                    side, its_agent, devices = sides[which]
                    fields = {"device_id": devices[f"{room}_satellite"]} if room else {}
                    settle()
                    start = time.perf_counter()
                    side.say(its_agent, sentence, **fields)
                    times[which].append(time.perf_counter() - start)
                note(f"{times[0][-1]:.2f} s against {times[1][-1]:.2f} s: {sentence}")
    ours, theirs = (statistics.median(each[1:]) for each in times)
    return ours / theirs, ours, theirs
