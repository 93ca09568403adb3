"""Starts the engine and a throwaway Home Assistant with a demo home, ready to talk to.

Flags that are not listed here go to `specllm serve`.
"""

import argparse
import signal
import socket
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from harness.engine import Engine, is_loading, voice_flags
from harness.homes import demo_home
from harness.instance import HomeAssistant
from harness.process import HarnessError

WELCOME = """
Ready. Open {url} and log in as `{username}` with the password `{password}`.
Press A for Assist, and try:

    Turn off the kitchen lights and lock the back door
    Is the office warmer than the bedroom?
    Put eggs, flour and tea on the groceries list
    I need the car, so open up the garage   ...yes
    Wake me in one minute in the bedroom    ...snooze   ...stop
    Tell everyone dinner is ready           Tell Sam I'm running late
    When I say good night, lock up, turn everything off downstairs and set the heating to 17
    Every weekday at 7 open the bedroom curtains
    Whenever the coffee maker turns off, tell me
    Play it everywhere                      I bought the milk

What the satellites and the phone would say comes as notifications. Voice corrections, in the
sidebar, has the recent turns.

The engine's figures are under Settings > Devices & services > SpecLLM, and its panel is at
{engine}. The agent is {agent}. For the REST API, use the token in
{token_file}. Ctrl-C stops everything and deletes this Home Assistant."""


def main() -> None:
    parser = argparse.ArgumentParser("scripts/demo", description=__doc__, allow_abbrev=False)
    parser.add_argument("--ha-port", type=int, help="default: 8123, or else a free one")
    parser.add_argument("--port", type=int, help="the engine's; default: 8765, or else a free one")
    options, flags = parser.parse_known_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="specllm-demo-") as name:
        folder = Path(name)
        engine = Engine(folder, voice_flags(flags), options.port or _if_free(8765))
        ha = HomeAssistant(folder / "ha", port=options.ha_port or _if_free(8123))
        print(f"Starting Home Assistant, then the engine. The logs are in {folder}.", flush=True)
        threading.Thread(target=_show_progress, args=(engine,), daemon=True).start()
        with ha, engine:
            ha.load_home(demo_home())
            agent = ha.add_engine(engine)  # This makes the preferred Assist pipeline, too.
            print("The agent is reading the home.", flush=True)
            ha.wait_until_warm(agent)
            (folder / "token").write_text(ha.token or "")
            details = {"engine": engine.url, "agent": agent, "token_file": folder / "token"}
            print(WELCOME.format(**vars(ha), username=ha.username, **details), flush=True)
            signal.pause()


def _if_free(port: int) -> int | None:
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return port
    return None


def _show_progress(engine: Engine) -> None:
    """The first start downloads and converts the model, which takes minutes."""
    shown = ""
    while True:
        with suppress(OSError, HarnessError):
            status = engine.status()
            if not is_loading(status):
                return
            for job in status["jobs"][-1:]:
                line = f"{job['model']}: {job['stage']} {round(job['progress'] or 0, 1):.0%}"
                if line != shown:
                    print(shown := line, flush=True)
        time.sleep(1)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        pass
    except HarnessError as error:
        sys.exit(str(error))
