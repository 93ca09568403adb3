"""Labelled sentences and homes, from the patterns and from public sets."""
