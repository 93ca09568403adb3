"""The reader alone: how right it is, and what it costs."""
