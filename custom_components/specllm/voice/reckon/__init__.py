"""Reckon: sums, units, towns and feasts, read from a sentence's words. None needs the home."""
