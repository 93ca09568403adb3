"""A throwaway real Home Assistant and an engine, for the demo, benchmarks and tests."""
