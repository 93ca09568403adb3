"""The containers' entry point: the Home Assistant app, and the standalone image."""
