"""Looks after the agents and AI Tasks that subentries describe, and the models that they name."""
