"""Turns the parts that the reader found into numbers, times and lengths."""
