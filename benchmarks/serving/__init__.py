"""A whole running engine: its start, its memory, its neighbours and its upstream."""
