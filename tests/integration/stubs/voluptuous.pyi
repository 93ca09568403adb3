# Since 2026.9, Home Assistant installs probatio under this name when it is imported.
from probatio import *  # noqa: F403
