"""Errands: each kind of request, turned into checked steps or into readings."""
