"""Benchmarks, each run by `scripts/bench NAME`."""
