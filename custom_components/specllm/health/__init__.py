"""Tells Home Assistant how an engine and its agents are: readiness, repairs and its device."""
