"""Builds the reader's data, trains it, calibrates it and exports it."""
