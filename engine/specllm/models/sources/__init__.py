"""Readers of the files that a model is published in."""
