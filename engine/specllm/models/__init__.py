"""Checkpoints, quantised weights, the two back ends and their caches."""
