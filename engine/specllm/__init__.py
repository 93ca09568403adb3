"""SpecLLM: a local language model engine with exact speculative decoding."""

__version__ = "0.1.0"
