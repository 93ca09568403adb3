"""Check my home: how well a model understands commands for this home, in its language."""
