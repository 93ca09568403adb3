"""From a spoken sentence to actions and speech. `agent.py` is the place to start reading."""
