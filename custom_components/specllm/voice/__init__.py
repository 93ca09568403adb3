"""From a spoken sentence to actions and speech. `turn.py` is the place to start reading."""
