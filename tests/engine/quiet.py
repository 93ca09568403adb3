"""`specllm` on a host where nothing else seems to run, so that tests can run side by side."""

import sys

from specllm.__main__ import main
from specllm.governor.host import HostMeter


def quieten():
    """The meter sees no other process's CPU time, no stall and no swapping."""
    HostMeter._counters = lambda self, cpus: (0.0, 0.0, 0.0)


if __name__ == "__main__":
    quieten()
    sys.exit(main())
