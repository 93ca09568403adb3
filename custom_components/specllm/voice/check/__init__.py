"""Check: the only gate. It lets each step through, asks, or refuses."""
