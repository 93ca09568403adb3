"""`specllm` with faults that a test switches on by creating files in the folder RIG.

hold: each pass waits while it exists, and creates `held`.   slow: each pass takes 5 ms more.
fail-step, fail-lookup: that part raises.   `passes` grows by a byte for each pass.
endless-tools: preparing a request with tools never ends, and creates `preparing`.
With KILL_AT=N, the process is killed at its Nth change to a file below KILL_BELOW.
"""

import itertools
import os
import runpy
import signal
import sys
import time
from pathlib import Path

from specllm.__main__ import main
from specllm.chat import tools
from specllm.chat.checkpoints import checkpoint
from specllm.decoding.drafters.lookup import LookupDrafter
from specllm.decoding.passes import Pass
from specllm.runtime import preparation, scheduler

RIG = Path(os.environ["RIG"])


def rig_passes():
    run = Pass.run

    def rigged_run(self):
        while (RIG / "hold").exists():
            (RIG / "held").touch()
            time.sleep(0.01)
        if (RIG / "slow").exists():
            time.sleep(0.005)
        if (RIG / "fail-step").exists():
            raise ValueError((RIG / "fail-step").read_text())
        with (RIG / "passes").open("ab") as passes:
            passes.write(b".")
        return run(self)

    Pass.run = rigged_run


def rig_lookup():
    propose = LookupDrafter.propose

    def rigged_propose(self, context):
        if (RIG / "fail-lookup").exists():
            raise ValueError("rigged")
        return propose(self, context)

    LookupDrafter.propose = rigged_propose


def rig_tools():
    canonical = tools.canonical

    def rigged_canonical(schema):
        while (RIG / "endless-tools").exists():
            (RIG / "preparing").touch()
            checkpoint()
        return canonical(schema)

    tools.canonical = rigged_canonical


def rig_kill(at, below):
    changes = itertools.count(1)

    def audit(event, details):
        writing = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        changing = writing or event in ("os.rename", "os.remove", "os.mkdir", "os.symlink")
        if changing and any(str(d).startswith(below) for d in details[:2]) and next(changes) == at:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(audit)


if __name__ == "__main__":
    runpy.run_path(str(Path(__file__).parents[1] / "quiet.py"))["quieten"]()
    rig_passes()
    rig_lookup()
    rig_tools()
    scheduler.STUCK_SECONDS = float(os.environ.get("STUCK_SECONDS", scheduler.STUCK_SECONDS))
    if "PREPARATION_SECONDS" in os.environ:
        preparation.LIMIT_SECONDS = float(os.environ["PREPARATION_SECONDS"])
    if "KILL_AT" in os.environ:
        rig_kill(int(os.environ["KILL_AT"]), os.environ["KILL_BELOW"])
    # Python ignores this signal. By default it kills a process in the middle of a write.
    if "KILL_ON_FILE_LIMIT" in os.environ:
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    sys.exit(main())
