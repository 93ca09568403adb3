"""Talks to an engine over HTTP."""
