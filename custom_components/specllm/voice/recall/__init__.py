"""Recall: finds the entities and places that a sentence may be about. It decides nothing."""
