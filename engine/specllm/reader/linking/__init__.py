"""Finds the entities and places that words mean, by sound and by meaning."""
